package atomicfile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func text(s string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, s)
		return err
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// wantOnly checks that path holds content and has no neighbours.
func wantOnly(t *testing.T, path, content string) {
	t.Helper()
	if got, err := os.ReadFile(path); string(got) != content {
		t.Errorf("the file holds %.20q (%v), want %q", got, err, content)
	}
	if entries, _ := os.ReadDir(filepath.Dir(path)); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}
}

func mode(t *testing.T, path string) fs.FileMode {
	t.Helper()
	info, err := os.Stat(path)
	must(t, err)
	return info.Mode()
}

func TestNewFileHasOrdinaryPermissions(t *testing.T) {
	path, plain := filepath.Join(t.TempDir(), "out"), filepath.Join(t.TempDir(), "plain")
	must(t, Write(path, text("new")))
	must(t, os.WriteFile(plain, nil, 0o666))
	wantOnly(t, path, "new")
	if got, want := mode(t, path), mode(t, plain); got != want {
		t.Errorf("mode %v, want %v", got, want)
	}
}

func TestReplacingKeepsLinkAndPermissions(t *testing.T) {
	path, link := filepath.Join(t.TempDir(), "out"), filepath.Join(t.TempDir(), "link")
	must(t, os.WriteFile(path, []byte("old"), 0o600))
	if err := os.Symlink(path, link); err != nil {
		t.Skip("no symbolic links:", err)
	}
	want := mode(t, path)
	must(t, Write(link, text("new")))
	wantOnly(t, path, "new")
	if got := mode(t, path); got != want {
		t.Errorf("mode %v, want %v", got, want)
	}
}

func TestFailureKeepsTheOldFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out")
	must(t, Write(path, text("old")))
	failed := errors.New("failed")
	err := Write(path, func(w io.Writer) error {
		must(t, text(strings.Repeat("x", 1<<20))(w))
		return failed
	})
	if !errors.Is(err, failed) {
		t.Errorf("got error %v", err)
	}
	wantOnly(t, path, "old")
}

func TestErrorsNameThePath(t *testing.T) {
	dir := t.TempDir()
	for _, path := range []string{dir, filepath.Join(dir, "missing", "out")} {
		if err := Write(path, text("new")); err == nil || !strings.HasPrefix(err.Error(), "write "+path+": ") {
			t.Errorf("%s: got error %v", path, err)
		}
	}
}

func TestAKillInMidWriteWouldLeaveNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out")
	probe, err := openUnnamed(filepath.Dir(path))
	if err != nil {
		t.Skip("no files without a name here:", err)
	}
	must(t, probe.Close())
	must(t, Write(path, text("old")))
	must(t, Write(path, func(w io.Writer) error {
		defer wantOnly(t, path, "old")
		return text(strings.Repeat("x", 1<<20))(w)
	}))
}

func TestOnlyAbandonedFilesAreSwept(t *testing.T) {
	dir := t.TempDir()
	abandoned, live := tempName(dir), tempName(dir)
	must(t, errors.Join(os.WriteFile(abandoned, nil, 0o666), os.WriteFile(live, nil, 0o666)))
	must(t, os.Chtimes(abandoned, time.Time{}, time.Now().Add(-2*abandonedAfter)))
	must(t, WriteBytes(filepath.Join(dir, "out"), []byte("new")))
	must(t, os.Remove(live))
	wantOnly(t, filepath.Join(dir, "out"), "new")
}
