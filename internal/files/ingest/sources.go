package ingest

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// StdinName is what messages and results call standard input.
const StdinName = "stdin"

// Sources are the files and folders that a user named, with "-" for Stdin.
type Sources struct {
	Paths []string
	Stdin io.Reader
	// Output, if set, is a file that is being written, which folders leave out.
	Output fs.FileInfo
}

// A File is a file named by the user or found in a folder.
type File struct {
	Path string
	Name string      // the path within the folder; for a named file, its base
	Info fs.FileInfo // nil for standard input, and if Err is set
	Err  error
	// Skipped marks a file in a folder that is no kind of document.
	Skipped bool
}

// NeedsOCR reports whether the file is an image that was skipped for want of tesseract.
func (f File) NeedsOCR() bool { return f.Skipped && formatByName(f.Name) == "image" }

// Files lists the files in order: as named, and within a folder by name.
// Hidden files in folders are passed over.
func (s *Sources) Files() iter.Seq[File] {
	return func(yield func(File) bool) {
		annotated := annotatedTexts(s.Paths)
		for _, path := range s.Paths {
			if annotated[path] {
				continue
			}
			if path == "-" {
				if !yield(File{Path: path, Name: StdinName}) {
					return
				}
				continue
			}
			info, err := os.Stat(path)
			if err == nil && info.IsDir() {
				if !s.walk(path, "", yield) {
					return
				}
			} else if !yield(File{Path: path, Name: filepath.Base(path), Info: info, Err: err}) {
				return
			}
		}
	}
}

func (s *Sources) walk(root, within string, yield func(File) bool) bool {
	dir := filepath.Join(root, within)
	entries, err := os.ReadDir(dir)
	if err != nil {
		return yield(File{Path: dir, Name: within, Err: err})
	}
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	annotated := annotatedTexts(names)
	isSlackExport := slices.Contains(names, "channels.json") && slices.Contains(names, "users.json")
	for _, entry := range entries {
		name := filepath.Join(within, entry.Name())
		switch {
		case annotated[entry.Name()] || hasAnyPrefix(entry.Name(), ".", "~$", "__MACOSX"):
		case isSlackExport && extension(name) == ".json": // Its lists hold no messages.
		case entry.IsDir():
			if !s.walk(root, name, yield) {
				return false
			}
		default:
			f := File{Path: filepath.Join(root, name), Name: name}
			f.Info, f.Err = os.Stat(f.Path)
			// A link to a folder may loop, and a pipe may never end.
			f.Skipped = !IsDocumentName(name) || f.Err == nil && !f.Info.Mode().IsRegular()
			if !os.SameFile(f.Info, s.Output) && !yield(f) {
				return false
			}
		}
	}
	return true
}

// annotatedTexts returns the paths of the texts that belong to the brat files
// among paths, so that each pair is read once.
func annotatedTexts(paths []string) map[string]bool {
	texts := map[string]bool{}
	for _, path := range paths {
		if stem, ok := bratStem(path); ok {
			texts[stem+".txt"], texts[stem+".TXT"] = true, true
		}
	}
	return texts
}

func bratStem(path string) (string, bool) {
	ext := filepath.Ext(path)
	return strings.TrimSuffix(path, ext), strings.EqualFold(ext, ".ann")
}

// BratText returns the path of the text that goes with a brat .ann file.
func BratText(path string) (string, bool) {
	stem, ok := bratStem(path)
	if !ok {
		return "", false
	}
	for _, text := range []string{stem + ".txt", stem + ".TXT"} {
		if _, err := os.Stat(text); err == nil {
			return text, true
		}
	}
	return stem + ".txt", true
}

// Inputs gives every document in order, holding one at a time. A file or record
// that cannot be read gives an Input whose Read says why.
func (s *Sources) Inputs(ctx context.Context, opts Options) iter.Seq[Input] {
	return func(yield func(Input) bool) {
		var consumed int64
		for found := range s.Files() {
			if found.Skipped {
				continue
			}
			f := &file{path: found.Path, name: found.Name, opts: &opts, yield: yield, consumed: &consumed}
			err := s.read(ctx, f, found)
			if err != nil && !errors.Is(err, errStopped) && ctx.Err() == nil {
				err = f.fail(0, err)
			}
			if err != nil {
				return
			}
		}
	}
}

func (s *Sources) read(ctx context.Context, f *file, found File) error {
	if found.Err != nil {
		return found.Err
	}
	if found.Path == "-" {
		f.path = StdinName
		return f.read(meteredReader{ctx, s.Stdin, f.consumed})
	}
	opened, err := os.Open(found.Path)
	if err != nil {
		return err
	}
	defer func() { _ = opened.Close() }()
	f.size = Size(found.Info.Size())
	return f.read(meteredReader{ctx, opened, f.consumed})
}

// A meteredReader counts bytes, and stops when its context ends.
type meteredReader struct {
	ctx   context.Context
	r     io.Reader
	count *int64
}

func (m meteredReader) Read(p []byte) (int, error) {
	if err := m.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := m.r.Read(p)
	*m.count += int64(n)
	return n, err
}

func hasAnyPrefix(s string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(s, prefix) })
}
