package builtin

import (
	"os"
	"path/filepath"
	"testing"

	"thence/internal/model"
)

func TestStampFollowsTheManifestAndNotTheFolder(t *testing.T) {
	stamp := func(dir string) string {
		s, err := Stamp(dir)
		if err != nil {
			t.Fatal(err)
		}
		return s
	}
	other := t.TempDir()
	if err := os.WriteFile(filepath.Join(other, model.ManifestFile), []byte("{}"), 0o666); err != nil {
		t.Fatal(err)
	}
	if stamp("") != stamp("files") || stamp("") == stamp(other) {
		t.Errorf("built in: %s; its folder: %s; another model: %s", stamp(""), stamp("files"), stamp(other))
	}
}
