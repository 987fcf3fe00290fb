// Package atomicfile writes files that appear whole or not at all.
package atomicfile

import (
	"bufio"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Write replaces the file at path with whatever write produces. The writer is
// buffered. If anything fails the old file is untouched and no temporary file
// remains; an error from write is returned as it is.
//
// A replaced file keeps its permissions, and a link to a file is followed. A
// device or a pipe, which cannot be replaced, is written in place.
func Write(path string, write func(io.Writer) error) error {
	old, err := os.Stat(path)
	if err != nil {
		return replace(path, nil, write)
	}
	if !old.Mode().IsRegular() {
		return writeInPlace(path, write)
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	return replace(path, old, write)
}

func replace(path string, old fs.FileInfo, write func(io.Writer) error) error {
	f, err := newTemp(filepath.Dir(path))
	if err != nil {
		return failure(path, err)
	}
	defer f.discard()
	if old != nil {
		_ = f.Chmod(old.Mode().Perm()) // Some file systems have no permissions.
	}
	if err := fill(f.File, path, write); err != nil {
		return err
	}
	return failure(path, f.keepAs(path))
}

func writeInPlace(path string, write func(io.Writer) error) error {
	f, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return failure(path, err)
	}
	if err := fill(f, path, write); err != nil {
		_ = f.Close()
		return err
	}
	return failure(path, f.Close())
}

func fill(f *os.File, path string, write func(io.Writer) error) error {
	w := bufio.NewWriterSize(namedWriter{f, path}, 64<<10)
	if err := write(w); err != nil {
		return err
	}
	return w.Flush()
}

// namedWriter reports errors under the name that the user knows.
type namedWriter struct {
	file *os.File
	path string
}

func (w namedWriter) Write(p []byte) (int, error) {
	n, err := w.file.Write(p)
	return n, failure(w.path, err)
}

// failure restates err about path rather than about the temporary file.
func failure(path string, err error) error {
	if err == nil {
		return nil
	}
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return &fs.PathError{Op: "write", Path: path, Err: err}
}

// WriteBytes is Write for content that is already in memory.
func WriteBytes(path string, data []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}
