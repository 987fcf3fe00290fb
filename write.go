package thence

import (
	"cmp"
	"io"

	"thence/document"
	"thence/internal/files/export"
	"thence/internal/solve/chronology"
)

// WriteOptions say what to write. The zero value gives each document's
// chronology as text.
type WriteOptions struct {
	// Format is one of [Formats].
	Format string
	// View applies to the formats that show a chronology. Those that annotate a
	// document, such as JSON and TimeML, hold every event.
	View View
	// Merge gives one chronology across the documents. Model, if set, does the
	// merging in place of the built-in one.
	Merge bool
	Model *Model
	// Many lays the output out for several documents, though only one may come.
	Many bool
	// Width is that of the terminal to which text is fitted, if any.
	Width int
	// Omitted, if set, is told what a format such as CSV has left out and cannot say itself.
	Omitted func(note string)

	// Answers shows each document's Answers instead, as text, JSON or JSONL. With
	// Merge it shows what Ask gives for all of them, as [Model.AnswerMerged] does.
	Answers bool
	Ask     func([]*document.Document) (document.MergedAnswers, error)
}

// Formats returns the names of the formats that Write knows.
func Formats() []string { return export.Formats() }

// Write writes documents as "thence timeline" does. A format that holds one
// document, such as SVG, takes several only if they are merged.
func Write(w io.Writer, opts WriteOptions, docs ...*document.Document) error {
	opts.Many = opts.Many || len(docs) != 1
	out, err := NewWriter(w, opts)
	if err != nil {
		return err
	}
	for _, doc := range docs {
		if err := out.Write(doc); err != nil {
			return err
		}
	}
	return out.Close()
}

// A Writer is Write for documents that come one by one. It holds them only if
// they are merged, or the format needs them all. Set Many if more than one may come.
type Writer struct{ out export.Writer }

// NewWriter checks the options, and writes nothing yet.
func NewWriter(w io.Writer, opts WriteOptions) (*Writer, error) {
	filter, err := opts.View.filter()
	if err != nil {
		return nil, err
	}
	chosen := export.Options{Filter: filter, Merge: opts.Merge, Many: opts.Many, Width: opts.Width, Tell: opts.Omitted, Answers: opts.Answers, Ask: opts.Ask}
	if opts.Model != nil {
		chosen.Model = opts.Model.network
	}
	out, err := export.New(cmp.Or(opts.Format, "text"), w, chosen)
	if err != nil {
		return nil, err
	}
	return &Writer{out}, nil
}

// Write adds a document.
func (w *Writer) Write(doc *document.Document) error {
	return w.out.Write(export.Entry{Doc: chronology.Whole(doc)})
}

// WriteFailure adds an input that gave no document. JSON records why, and a
// chronology of several names it.
func (w *Writer) WriteFailure(in Input, cause error) error {
	return w.out.Write(export.Entry{ID: in.ID, NumericID: in.NumericID, Err: cause})
}

// Close ends the output. It does not close the underlying writer.
func (w *Writer) Close() error { return w.out.Close() }
