package thence

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"slices"
	"strings"

	"thence/internal/files/ingest"
	"thence/internal/read/timex"
)

// ReadOptions say how to read files. The zero value suits most.
type ReadOptions struct {
	// Date is the date of writing of each document that is not a record with its
	// own. If it is empty, the file's metadata or a dateline gives it.
	Date string
	// DateOrder applies to every date, and is passed on to each Input.
	DateOrder DateOrder
	// Format is one of [InputFormats]. If it is empty, names and contents decide.
	Format string
	// Encoding is the charset of text files that are not Unicode, such as "windows-1250".
	Encoding string
	// TextColumn, DateColumn and IDColumn are the headers of a table's columns.
	// If they are empty, the usual ones are tried.
	TextColumn, DateColumn, IDColumn string
	// MaxTextBytes limits the text of a document, and MaxFileBytes a file once it
	// is unpacked. Zero means 10 MB and 100 MB.
	MaxTextBytes, MaxFileBytes int64
	// MaxNesting limits the depth of markup and of an e-mail's parts, and MaxEvents
	// the annotations that come with a text. Zero means 500 and 100,000.
	MaxNesting, MaxEvents int

	// Pins go to the documents that they name. With only one document, they need not name it.
	Pins *PinFile
	// Explain sets that of every Input.
	Explain bool
	// Questions takes a record's own "questions" for those of its Input.
	Questions bool

	// Stdin, if set, is what the path "-" reads.
	Stdin io.Reader
	// Except, if set, is a file that folders leave out, such as the one being written.
	Except fs.FileInfo
}

// InputFormats returns the names of the formats that Read knows.
func InputFormats() []string { return ingest.Formats() }

// Read gives each document in the files and folders, in order, and holds one at a
// time. In a folder it passes over hidden files and those of no kind that it knows.
//
// A file or a record that cannot be read gives an error that names it, and the
// others still follow.
func Read(ctx context.Context, opts ReadOptions, paths ...string) iter.Seq2[Input, error] {
	return func(yield func(Input, error) bool) {
		sources, err := Find(ctx, opts, paths...)
		if err != nil {
			yield(Input{}, err)
			return
		}
		for source := range sources {
			if !yield(source.Read(ctx)) {
				return
			}
		}
		if err := ctx.Err(); err != nil {
			yield(Input{}, err)
		}
	}
}

func (o ReadOptions) check() (opts ingest.Options, err error) {
	opts = ingest.Options{
		DateOrder: timex.DateOrder(o.DateOrder), Format: strings.ToLower(o.Format), Encoding: o.Encoding, Limits: ingest.DefaultLimits(),
		TextColumn: o.TextColumn, DateColumn: o.DateColumn, IDColumn: o.IDColumn, Pins: slices.Clone(o.Pins.list()), Explain: o.Explain,
	}
	opts.Limits.Text = cmp.Or(ingest.Size(o.MaxTextBytes), opts.Limits.Text)
	opts.Limits.File = cmp.Or(ingest.Size(o.MaxFileBytes), opts.Limits.File)
	opts.Limits.Nesting, opts.Limits.Events = cmp.Or(o.MaxNesting, opts.Limits.Nesting), cmp.Or(o.MaxEvents, opts.Limits.Events)
	switch {
	case o.DateOrder.check() != nil:
		err = o.DateOrder.check()
	case o.MaxTextBytes < 0 || o.MaxFileBytes < 0 || o.MaxNesting < 0 || o.MaxEvents < 0:
		err = errors.New("a limit on size may not be negative")
	case opts.Format != "" && !slices.Contains(InputFormats(), opts.Format):
		err = fmt.Errorf("unknown input format %q: choose from %s", o.Format, strings.Join(InputFormats(), ", "))
	case o.Date != "":
		opts.Date, err = timex.ParseDate(o.Date, opts.DateOrder)
	}
	return opts, err
}
