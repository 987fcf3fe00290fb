package builtin

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"testing"
)

func TestIdentityIsThatOfTheFilesAndNotTheFolder(t *testing.T) {
	files := slices.Concat(manifest, weights, tokenizer, adapter, chronicler, finder, forms, joiner)
	for _, dir := range []string{"", "files"} {
		got, err := Identify(dir)
		if err != nil || got.SHA256 != fmt.Sprintf("%x", sha256.Sum256(files)) || got.Bytes != len(files) || got.Base == "" {
			t.Errorf("%q: got %+v and the error %v", dir, got, err)
		}
	}
}
