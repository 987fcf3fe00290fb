package thence

import (
	"cmp"
	"io"

	"thence/document"
	"thence/internal/files/export"
	"thence/internal/read/timex"
	"thence/internal/solve/chronology"
)

// A View narrows a chronology, and changes no date or order. The zero value
// leaves out only the minor lines.
type View struct {
	// Worth is the least worth of a line that is shown: [document.Key] shows only
	// the key lines, and [document.Minor] shows all.
	Worth document.Worth
	// About keeps the lines that concern any of these people or things.
	About []string
	// From and To keep the lines that may lie in that time. Each is a year, a
	// month, a day or a moment, such as "July 2024", and is included.
	From, To string
	// DateOrder applies to From and To.
	DateOrder DateOrder
}

func (v View) filter() (chronology.Filter, error) {
	if err := v.DateOrder.check(); err != nil {
		return chronology.Filter{}, err
	}
	filter, err := chronology.NewFilter(v.Worth, v.About, v.From, v.To, timex.DateOrder(v.DateOrder))
	return filter, inGoTerms(err)
}

// Lines returns the lines of doc that the view shows.
func Lines(view View, doc *document.Document) ([]document.Line, error) {
	filter, err := view.filter()
	if err != nil {
		return nil, err
	}
	return filter.View(chronology.Whole(doc)).Lines, nil
}

// Merge returns one chronology of all the documents. A happening that several of
// them tell, in whatever words, has one line with all their Sources, and with
// Conflicts where they disagree on its date or order.
func Merge(view View, docs ...*document.Document) ([]document.Line, error) {
	filter, err := view.filter()
	if err != nil {
		return nil, err
	}
	merger := chronology.Merger{Filter: filter}
	for _, doc := range docs {
		merger.Add(chronology.Whole(doc))
	}
	return merger.View().Lines, nil
}

// WriteOptions say what to write. The zero value gives each document's
// chronology as text.
type WriteOptions struct {
	// Format is one of [Formats].
	Format string
	// View applies to the formats that show a chronology. Those that annotate a
	// document, such as JSON and TimeML, hold every event.
	View View
	// Merge gives one chronology across the documents.
	Merge bool
	// Answers shows each document's Answers instead, as text, JSON or JSONL.
	Answers bool
}

// Formats returns the names of the formats that Write knows.
func Formats() []string { return export.Formats() }

// Write writes documents as "thence timeline" does. A format that holds one
// document, such as SVG, takes several only if they are merged.
func Write(w io.Writer, opts WriteOptions, docs ...*document.Document) error {
	filter, err := opts.View.filter()
	if err != nil {
		return err
	}
	out, err := export.New(cmp.Or(opts.Format, "text"), w, export.Options{Filter: filter, Merge: opts.Merge, Many: len(docs) != 1, Answers: opts.Answers})
	if err != nil {
		return err
	}
	for _, doc := range docs {
		if err := out.Write(export.Entry{Doc: chronology.Whole(doc)}); err != nil {
			return err
		}
	}
	return out.Close()
}
