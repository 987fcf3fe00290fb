package main

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func TestNoticesCoverWhatIsShippedAndNoMore(t *testing.T) {
	var out strings.Builder
	if err := write(&out); err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]bool{
		"The PDFium Authors": true, "PDFium: freetype": true, "The Go Authors": true, "github.com/tetratelabs/wazero v": true,
		"github.com/inconshreveable/mousetrap v": true,  // only on Windows
		"github.com/chromedp/chromedp v":         false, // only in tests
	} {
		if strings.Contains(out.String(), text) != want {
			t.Errorf("whether the notices have %q is not %v", text, want)
		}
	}
	if !utf8.ValidString(out.String()) {
		t.Error("the notices are not UTF-8")
	}
}
