package atomicfile

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sync"
	"time"
)

// A temp is a file that is being written. Where the system allows, it has no
// name until it is whole, so that a kill leaves nothing behind.
type temp struct {
	*os.File
	name string // empty while it has none
}

func newTemp(dir string) (*temp, error) {
	if _, done := swept.LoadOrStore(dir, true); !done {
		sweep(dir, abandonedAfter)
	}
	if f, err := openUnnamed(dir); err == nil {
		return &temp{File: f}, nil
	}
	// Unlike os.CreateTemp, this leaves the permissions to the umask.
	name := tempName(dir)
	f, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	return &temp{f, name}, err
}

func tempName(dir string) string {
	return filepath.Join(dir, fmt.Sprintf(".thence-%016x.tmp", rand.Uint64()))
}

// keepAs closes the file and puts it at path.
func (t *temp) keepAs(path string) error {
	if err := t.Sync(); err != nil {
		return err
	}
	if t.name == "" {
		if link(t.File, path) == nil {
			return t.Close()
		}
		// Only a rename can replace a file.
		t.name = tempName(filepath.Dir(path))
		if err := link(t.File, t.name); err != nil {
			return err
		}
	}
	if err := t.Close(); err != nil {
		return err
	}
	return os.Rename(t.name, path)
}

// discard is harmless after keepAs.
func (t *temp) discard() {
	_ = t.Close()
	if t.name != "" {
		_ = os.Remove(t.name)
	}
}

// abandonedAfter is how long a temporary file lies untouched before its writer is taken for dead.
const abandonedAfter = time.Hour

// swept holds the folders that this process has swept. Once is enough, and a folder may be large.
var swept sync.Map

// Sweep removes the temporary files that killed writers left in dir. Nothing
// else may be writing there.
func Sweep(dir string) { sweep(dir, 0) }

func sweep(dir string, age time.Duration) {
	entries, _ := os.ReadDir(dir) // What cannot be swept does no harm.
	for _, entry := range entries {
		if left, _ := filepath.Match(".thence-*.tmp", entry.Name()); !left {
			continue
		}
		if info, err := entry.Info(); err == nil && (age == 0 || time.Since(info.ModTime()) > age) {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}
