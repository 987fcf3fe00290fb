package batch

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"thence/internal/files/ingest"
)

// A Guard knows a batch's inputs, so that no output replaces one.
type Guard struct {
	files   map[int64][]fs.FileInfo // by size; those that no folder's path covers
	folders []fs.FileInfo
}

// NewGuard returns a guard for the sources.
func NewGuard(sources *ingest.Sources) *Guard {
	g := &Guard{files: map[int64][]fs.FileInfo{}}
	for _, path := range sources.Paths {
		g.add(os.Stat(path))
		if text, ok := ingest.BratText(path); ok {
			g.add(os.Stat(text))
		}
	}
	if stdin, ok := sources.Stdin.(*os.File); ok && slices.Contains(sources.Paths, "-") {
		g.add(stdin.Stat())
	}
	for file := range sources.Files() {
		if link, err := os.Lstat(file.Path); err == nil && link.Mode()&fs.ModeSymlink != 0 && !file.Skipped {
			g.add(file.Info, file.Err)
		}
	}
	return g
}

func (g *Guard) add(info fs.FileInfo, err error) {
	switch {
	case err != nil || info == nil:
	case info.IsDir():
		g.folders = append(g.folders, info)
	case info.Mode().IsRegular():
		g.files[info.Size()] = append(g.files[info.Size()], info)
	}
}

// IsInput reports whether the file was named as an input, or linked to as one.
func (g *Guard) IsInput(info fs.FileInfo) bool {
	return slices.ContainsFunc(g.files[info.Size()], func(input fs.FileInfo) bool { return os.SameFile(info, input) })
}

// Check fails if writing a file at path would replace an input.
func (g *Guard) Check(path string) error {
	info, err := os.Stat(path)
	if err == nil && (g.IsInput(info) || info.Mode().IsRegular() && ingest.IsDocumentName(path) && g.InFolder(path)) {
		return fmt.Errorf("%s: this is one of the inputs, and will not be replaced: choose another --out", path)
	}
	return nil
}

// InFolder reports whether path, which need not exist, is or lies in an input folder.
func (g *Guard) InFolder(path string) bool {
	path, err := filepath.Abs(path)
	for ; err == nil; path = filepath.Dir(path) {
		if resolved, err := filepath.EvalSymlinks(path); err == nil {
			path = resolved
		}
		info, _ := os.Stat(path)
		if slices.ContainsFunc(g.folders, func(folder fs.FileInfo) bool { return os.SameFile(info, folder) }) {
			return true
		}
		if path == filepath.Dir(path) {
			break
		}
	}
	return false
}
