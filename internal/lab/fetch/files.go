package fetch

import (
	"bytes"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"thence/internal/files/atomicfile"
	"thence/internal/lab/corpus"
)

// files holds a corpus by its paths in the data folder. The largest is 27 MB,
// so it can be checked as a whole before anything is written.
type files map[string][]byte

// A pin identifies a set of files.
type pin struct {
	files, bytes int
	// digest is the SHA-256 of what sha256sum prints for the files, when it is
	// run in the data folder and given their paths in byte order.
	digest string
}

func (f files) paths() []string { return slices.Sorted(maps.Keys(f)) }

func (f files) pin() pin {
	sums, size := sha256.New(), 0
	for _, name := range f.paths() {
		_, _ = fmt.Fprintf(sums, "%x  %s\n", sha256.Sum256(f[name]), name) // A hash takes any write.
		size += len(f[name])
	}
	return pin{len(f), size, fmt.Sprintf("%x", sums.Sum(nil))}
}

// present returns the files in dir that the reader of s would read.
func (s source) present(dir string) (files, error) {
	found := files{}
	for _, p := range s.parts {
		pattern := path.Join(p.folder, path.Base(p.pattern))
		names, read := []string{pattern}, os.ReadFile
		if s.needsArchive() {
			names, _ = fs.Glob(os.DirFS(dir), pattern) // The patterns are well formed.
		}
		if s.gzipped {
			copies, _ := fs.Glob(os.DirFS(dir), pattern+".gz")
			for _, name := range copies {
				names = append(names, strings.TrimSuffix(name, ".gz"))
			}
			read = corpus.ReadPlainOrGzipped
		}
		for _, name := range slices.DeleteFunc(names, isHidden) {
			data, err := read(filepath.Join(dir, name))
			if err == nil {
				found[name] = data
			} else if !errors.Is(err, fs.ErrNotExist) {
				return nil, err
			}
		}
	}
	return found, nil
}

// install adds to root the files that are not yet present. It replaces
// nothing, since a file that differs may be somebody's work.
func install(root *os.Root, wanted, present files) error {
	strangers := slices.DeleteFunc(present.paths(), func(name string) bool {
		data, ok := wanted[name]
		return ok && bytes.Equal(data, present[name])
	})
	if len(strangers) > 0 {
		what := filepath.Join(root.Name(), strangers[0])
		if len(strangers) > 1 {
			what += fmt.Sprintf(" and %d more", len(strangers)-1)
		}
		return fmt.Errorf("changed, or not of this corpus: %s (move such files away, or name another folder with --data)", what)
	}
	byFolder := map[string]files{}
	for name, data := range wanted {
		if _, ok := present[name]; ok {
			continue
		}
		folder := filepath.FromSlash(path.Dir(name))
		if byFolder[folder] == nil {
			byFolder[folder] = files{}
		}
		byFolder[folder][path.Base(name)] = data
	}
	for _, folder := range slices.Sorted(maps.Keys(byFolder)) {
		if err := fillFolder(root, folder, byFolder[folder]); err != nil {
			return fmt.Errorf("cannot write in %s: %w", root.Name(), err)
		}
	}
	return nil
}

// fillFolder makes a new folder appear whole, since a reader would take a part
// of one for the corpus. To one that exists it adds a file at a time.
func fillFolder(root *os.Root, folder string, content files) error {
	write := func(dir string) error {
		for _, name := range content.paths() {
			if err := atomicfile.WriteBytes(filepath.Join(root.Name(), dir, name), content[name]); err != nil {
				return err
			}
		}
		return nil
	}
	if _, err := root.Stat(folder); err == nil {
		return write(folder)
	} else if !errors.Is(err, fs.ErrNotExist) {
		return err // as for a link that leads out of root
	}
	staging := filepath.Join(filepath.Dir(folder), ".thence-"+rand.Text()+".tmp")
	if err := root.MkdirAll(staging, 0o777); err != nil {
		return err
	}
	defer func() { _ = root.RemoveAll(staging) }() // Harmless after success.
	if err := write(staging); err != nil {
		return err
	}
	return root.Rename(staging, folder)
}
