package mcp

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"thence/internal/files/ingest"
)

// folders are those that may be read, as absolute paths without links.
type folders []string

func newFolders(paths []string) (roots folders, err error) {
	for _, path := range paths {
		root, err := filepath.Abs(path)
		if err == nil {
			root, err = filepath.EvalSymlinks(root)
		}
		if info, _ := os.Stat(root); err != nil || info == nil || !info.IsDir() {
			return nil, fmt.Errorf("%s: there is no such folder", path)
		}
		roots = append(roots, root)
	}
	return roots, nil
}

func (f folders) String() string { return strings.Join(f, ", ") }

// resolve follows the links in path, and reports whether that leads to something
// in a folder that is not hidden there.
func (f folders) resolve(path string) (string, bool) {
	path, err := filepath.EvalSymlinks(path)
	return path, err == nil && slices.ContainsFunc(f, func(root string) bool {
		within, err := filepath.Rel(root, path)
		return err == nil && (within == "." || filepath.IsLocal(within) && !strings.Contains("/"+filepath.ToSlash(within), "/."))
	})
}

// find returns what the assistant means by a path. Its error does not tell whether something outside exists.
func (f folders) find(path string) (found []string, err error) {
	for _, root := range f {
		candidate := filepath.Clean(path)
		if !filepath.IsAbs(path) {
			candidate = filepath.Join(root, path)
		}
		// On Windows, merely looking at a path on another volume may reach another machine.
		if !strings.EqualFold(filepath.VolumeName(candidate), filepath.VolumeName(root)) {
			continue
		}
		if resolved, ok := f.resolve(candidate); ok && !slices.Contains(found, resolved) {
			found = append(found, resolved)
		}
	}
	if len(found) == 0 {
		return nil, fmt.Errorf("%q is not in the folders that may be read: %s", path, f)
	}
	return found, nil
}

// documents returns, once each, the documents at or under the paths, and the names of the other files there.
func (f folders) documents(ctx context.Context, paths []string) (files []ingest.File, skipped []string, err error) {
	var sources ingest.Sources
	if len(paths) == 0 {
		paths = []string{"."}
	}
	for _, path := range paths {
		found, err := f.find(path)
		if err != nil {
			return nil, nil, err
		}
		sources.Paths = append(sources.Paths, found...)
	}
	seen := map[string]bool{}
	for file := range sources.Files() {
		if ctx.Err() != nil {
			return nil, nil, ctx.Err()
		}
		switch resolved, ok := f.readable(file); {
		case !ok:
			skipped = append(skipped, f.name(file.Path))
		case !seen[resolved]:
			seen[resolved], files = true, append(files, file)
		}
	}
	return files, skipped, nil
}

// readable reports whether a file is a document, all of which lies in the folders.
func (f folders) readable(file ingest.File) (resolved string, ok bool) {
	resolved, ok = f.resolve(file.Path)
	if text, isBrat := ingest.BratText(file.Path); ok && isBrat {
		_, ok = f.resolve(text)
	}
	return resolved, ok && file.Err == nil && file.Info.Mode().IsRegular() && ingest.IsDocumentName(file.Path)
}

// name spells a path, or what starts with one, as briefly as it can be named.
func (f folders) name(path string) string {
	if len(f) > 1 {
		return path
	}
	return strings.TrimPrefix(path, f[0]+string(filepath.Separator))
}

type listInput struct {
	Folder string `json:"folder,omitempty" doc:"List only this subfolder."`
	Offset int    `json:"offset,omitempty" minimum:"0"`
}

func (s *session) listFiles(ctx context.Context, in listInput) (string, error) {
	files, _, err := s.folders.documents(ctx, []string{in.Folder})
	return page("Files", len(files), in.Offset, func(i int) string {
		return fmt.Sprintf("%q, %d bytes", s.folders.name(files[i].Path), files[i].Info.Size())
	}), err
}
