package batch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"thence/internal/files/atomicfile"
	"thence/internal/files/export"
	"thence/internal/files/ingest"
)

// An Output says where and how a job's results are written.
type Output struct {
	Format  export.Format
	Options export.Options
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
	writer, err := export.New(o.Format.Name, w, o.Options)
	if err != nil {
		return err
	}
	if err := results(func(r Result) error { return writer.Write(r.Entry) }); err != nil {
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

// ToFolder runs the job and writes each document to a file of its own.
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
		job.journal = j
		return job.Run(ctx, func(r Result) error {
			var path string
			if r.Err == nil {
				path = filepath.Join(dir, taken.unique(r.Name)+o.Format.Ext)
				r.Err = o.Guard.Check(path)
			}
			if o.Observe(r); r.Err != nil {
				return nil
			}
			if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
				return err
			}
			return o.writeOne(path, r)
		})
	})
}

// writeOne writes a file that holds one document. Brat needs its text beside it.
func (o Output) writeOne(path string, r Result) error {
	if text, ok := ingest.BratText(path); ok && o.Format.Standoff {
		if err := o.writeText(text, r.Doc.Text); err != nil {
			return err
		}
	}
	return atomicfile.Write(path, func(w io.Writer) error {
		return o.write(w, func(emit func(Result) error) error { return emit(r) })
	})
}

func (o Output) writeText(path, text string) error {
	if old, err := os.ReadFile(path); err == nil && string(old) == text {
		return nil
	}
	if err := o.Guard.Check(path); err != nil {
		return err
	}
	return atomicfile.WriteBytes(path, []byte(text))
}

// withJournal removes the journal if run succeeds or has nothing to show.
func (o Output) withJournal(path string, run func(*journal) error) error {
	j, err := openJournal(path, o.Settings, o.Resume)
	if err != nil {
		return err
	}
	j.keepsWords = len(o.Options.Filter.About) > 0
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
