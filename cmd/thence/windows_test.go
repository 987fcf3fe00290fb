package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
	"testing/fstest"
)

func TestWindowsClosedPipe(t *testing.T) {
	err := &fs.PathError{Op: "write", Err: syscall.Errno(232)}
	if !isClosedPipe("windows", err) || isClosedPipe("linux", err) {
		t.Error("error 232 must be a closed pipe on Windows, and only there")
	}
}

func TestWindowsWildcards(t *testing.T) {
	t.Chdir(t.TempDir())
	files := fstest.MapFS{"a.txt": {}, "B.TXT": {}, "c.md": {}, "._a.txt": {}, "~$a.txt": {}, "case [1]/d.txt": {}}
	if err := os.CopyFS(".", files); err != nil {
		t.Fatal(err)
	}
	got := expandWildcards([]string{"*.txt", "-", "case [1]/?.txt", "*.pdf"})
	if want := []string{"B.TXT", "a.txt", "-", filepath.Join("case [1]", "d.txt"), "*.pdf"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
