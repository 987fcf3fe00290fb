package batch

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"thence"
	"thence/internal/files/atomicfile"
	"thence/internal/files/export"
	"thence/internal/files/ingest"
)

// An Output says where and how a job's results are written.
type Output struct {
	Format  export.Format
	Options thence.WriteOptions // but for their Format
	Guard   *Guard

	// Settings and Resume are for the journal that ToFile and ToFolder keep.
	Settings string
	Resume   bool

	// Observe is told of each result as it comes.
	Observe func(Result)
}

// ToWriter runs the job and writes each result to w as soon as the format can.
func (o Output) ToWriter(ctx context.Context, job Job, w io.Writer) error {
	return o.write(w, func(emit func(Result) error) error {
		return job.Run(ctx, func(r Result) error {
			o.Observe(r)
			return emit(r)
		})
	})
}

func (o Output) write(w io.Writer, results func(emit func(Result) error) error) error {
	o.Options.Format = o.Format.Name
	writer, err := thence.NewWriter(w, o.Options)
	if err != nil {
		return err
	}
	err = results(func(r Result) error {
		if r.Err != nil {
			return writer.WriteFailure(thence.Input{ID: r.ID, NumericID: r.NumericID}, r.Err)
		}
		return writer.Write(r.Doc)
	})
	if err != nil {
		return err
	}
	return writer.Close()
}

// ToFile runs the job and then writes all its results to one file. If every
// document fails, a file that is already there stays as it is.
func (o Output) ToFile(ctx context.Context, job Job, path string) error {
	if err := errors.Join(o.Guard.Check(path), o.Guard.Check(path+".partial")); err != nil {
		return err
	}
	return o.withJournal(path+".partial", func(j *journal) error {
		job.journal = j
		var last Result
		count, failed := 0, 0
		err := job.Run(ctx, func(r Result) error {
			o.Observe(r)
			if last, count = r, count+1; r.Err != nil {
				failed++
			}
			return nil
		})
		switch {
		case err != nil || failed > 0 && failed == count && (!o.Options.Many || exists(path)):
			return err
		case count == 1 && !o.Options.Many:
			return o.writeOne(path, last)
		}
		return atomicfile.Write(path, func(w io.Writer) error {
			return o.write(w, func(emit func(Result) error) error { return j.replay(ctx, emit) })
		})
	})
}

// ToFolder runs the job and writes each document to a file of its own. It
// replaces only what Thence wrote there: a document fails if another file is in its way.
func (o Output) ToFolder(ctx context.Context, job Job, dir string) error {
	if o.Guard.InFolder(dir) {
		return fmt.Errorf("%s: results in an input folder would be read as inputs: choose another --out", dir)
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	o.Options.Many = false
	taken := names{}
	return o.withJournal(filepath.Join(dir, ".partial"), func(j *journal) error {
		written, err := readLedger(dir)
		if err != nil {
			return err
		}
		job.journal = j
		return job.Run(ctx, func(r Result) (err error) {
			var files []file
			if r.Err == nil {
				if files, err = o.render(filepath.Join(dir, taken.unique(printable(r.Name))+o.Format.Ext), r); err != nil {
					return err
				}
			}
			for _, f := range files {
				r.Err = cmp.Or(r.Err, o.Guard.Check(f.path), written.check(f))
			}
			if o.Observe(r); r.Err != nil {
				return nil
			}
			for _, f := range files {
				if err := cmp.Or(os.MkdirAll(filepath.Dir(f.path), 0o777), written.add(f)); err != nil {
					return err
				}
				if err := atomicfile.WriteBytes(f.path, f.data); err != nil {
					return err
				}
			}
			return nil
		})
	})
}

// A file is what is to be written at a path.
type file struct {
	path string
	data []byte
}

// holds reports whether f is on the disk already.
func holds(f file) bool {
	if info, err := os.Stat(f.path); err != nil || !info.Mode().IsRegular() || info.Size() != int64(len(f.data)) {
		return false
	}
	old, err := os.ReadFile(f.path)
	return err == nil && bytes.Equal(old, f.data)
}

// render returns the file for one document, after any that must be put beside it: brat needs its text and its configuration.
func (o Output) render(path string, r Result) (files []file, err error) {
	if beside, ok := ingest.BratText(path); ok && o.Format.Standoff {
		if text := (file{beside, []byte(r.Doc.Text)}); !holds(text) {
			files = append(files, text)
		}
		if conf := filepath.Join(filepath.Dir(path), "annotation.conf"); !exists(conf) { // One that is there may be the user's.
			files = append(files, file{conf, export.BratConfiguration})
		}
	}
	var data bytes.Buffer
	err = o.write(&data, func(emit func(Result) error) error { return emit(r) })
	return append(files, file{path, data.Bytes()}), err
}

// writeOne writes one document to the path that the user named. A file beside
// it is replaced only as part of a pair that is there.
func (o Output) writeOne(path string, r Result) error {
	files, err := o.render(path, r)
	if err != nil {
		return err
	}
	for _, f := range files {
		if err := o.Guard.Check(f.path); err != nil {
			return err
		}
		if exists(f.path) && !exists(path) {
			return fmt.Errorf("%s: this file is in the way of the text for %s: move it, or choose another --out", f.path, path)
		}
		if err := atomicfile.WriteBytes(f.path, f.data); err != nil {
			return err
		}
	}
	return nil
}

// withJournal removes the journal if run succeeds or has nothing to show.
func (o Output) withJournal(path string, run func(*journal) error) error {
	j, err := openJournal(path, o.Settings, o.Resume)
	if err != nil {
		return err
	}
	if err := run(j); err != nil {
		if !j.hasResults() {
			return errors.Join(err, j.remove())
		}
		_ = j.file.Close() // Nothing is buffered, and err matters more.
		return fmt.Errorf("%w; the work so far is kept: repeat the command with --resume", err)
	}
	return j.remove()
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
