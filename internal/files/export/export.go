// Package export writes documents in the formats that people and programs
// read, and reads our own JSON back.
package export

import (
	"fmt"
	"io"
	"strings"

	"thence/document"
	"thence/internal/model"
	"thence/internal/solve/chronology"
)

// An Entry is the outcome of one input: a document, or why there is none.
type Entry struct {
	Doc *document.Document // nil when Err is set
	Err error
	// ID and NumericID name an input that failed, as a document's own do.
	ID        string
	NumericID bool
}

// Options say what a Writer shows.
type Options struct {
	Merge bool // give one chronology across all documents
	Many  bool // more than one document may come
	Width int  // the terminal's columns, or 0 if the output is no terminal
	// Filter narrows the lines of a chronology, in the formats that have one.
	Filter chronology.Filter

	// Model and Memo are the Merger's.
	Model *model.Model
	Memo  *chronology.Memo

	// Name is that of the case that the merged documents make, if it has one.
	Name string
	// NoReasons leaves out the reasons that the documents have, unless the format is for programs or Explains.
	NoReasons bool
	// Tell, if set, is told what was left out of a format in which no reader would see that.
	Tell func(omission string)

	Answers bool // show each document's answers, in one of AnswerFormats, and not its timeline
	// Ask gives the answers, if they are to be merged. It is called on closing.
	Ask func([]*document.Document) (document.MergedAnswers, error)
}

// showsAll reports whether nothing is to be left out for being minor.
func (o Options) showsAll() bool { return o.Filter.Least == document.Minor }

func (o Options) tell(name string, omissions []string) {
	if o.Tell != nil && len(omissions) > 0 {
		o.Tell(strings.TrimPrefix(name+": "+strings.Join(omissions, " "), ": "))
	}
}

// A Writer writes entries in one format. JSON and JSONL record an entry that
// failed, and a file that holds the chronology of several names it.
type Writer interface {
	// Write adds an entry. Without Merge, it is passed on at once.
	Write(Entry) error
	// Close ends the output. It does not close the underlying writer.
	Close() error
}

// A Format says what one output format can hold.
type Format struct {
	Name   string
	Ext    string // the usual file extension, with its dot
	Many   bool   // one file can hold several documents
	Merges bool   // it can show one chronology across documents
	// Standoff is set if the file points into the document's text, which must
	// be saved beside it with the extension ".txt".
	Standoff bool
	// Whole is set if the format holds every event, whatever the Filter.
	Whole bool
	// Explains is set if the format shows reasons without being asked to.
	Explains bool
	// Binary is set if the format is no text.
	Binary bool

	open func(io.Writer, Options) Writer
}

func formats() []Format {
	return []Format{
		{Name: "text", Ext: ".txt", Many: true, Merges: true, open: viewsBy(renderText)},
		{Name: "json", Ext: ".json", Many: true, Merges: true, Whole: true, open: newJSON},
		{Name: "jsonl", Ext: ".jsonl", Many: true, Whole: true, open: newJSONL},
		{Name: "csv", Ext: ".csv", Many: true, Merges: true, open: viewsBy(renderCSV)},
		{Name: "markdown", Ext: ".md", Many: true, Merges: true, open: viewsBy(renderMarkdown)},
		{Name: "docx", Ext: ".docx", Many: true, Merges: true, Binary: true, open: allViewsBy(renderDOCX)},
		{Name: "xlsx", Ext: ".xlsx", Many: true, Merges: true, Binary: true, open: allViewsBy(renderXLSX)},
		{Name: "timeml", Ext: ".tml", Whole: true, open: documentsBy(renderTimeML)},
		{Name: "tieval", Ext: ".tml", Whole: true, open: documentsBy(renderTieval)},
		{Name: "brat", Ext: ".ann", Standoff: true, Whole: true, open: documentsBy(renderBrat)},
		{Name: "dot", Ext: ".dot", Whole: true, open: documentsBy(renderDOT)},
		{Name: "html", Ext: ".html", Merges: true, Explains: true, open: newHTML},
		{Name: "svg", Ext: ".svg", Merges: true, open: viewsBy(renderSVG)},
		{Name: "ics", Ext: ".ics", Merges: true, open: viewsBy(renderICS)},
		{Name: "timelinejs", Ext: ".json", Merges: true, open: viewsBy(renderTimelineJS)},
	}
}

// Formats returns the names of the formats, the default first.
func Formats() []string {
	return formatNames(func(Format) bool { return true })
}

func formatNames(keep func(Format) bool) []string {
	var names []string
	for _, f := range formats() {
		if keep(f) {
			names = append(names, f.Name)
		}
	}
	return names
}

// Lookup returns the format with the given name.
func Lookup(name string) (Format, error) {
	for _, f := range formats() {
		if strings.EqualFold(f.Name, name) {
			return f, nil
		}
	}
	return Format{}, fmt.Errorf("unknown format %q: choose from %s", name, strings.Join(Formats(), ", "))
}

// New returns a Writer of the named format. It writes nothing itself, so it
// also serves to check that the format and the options go together.
func New(format string, w io.Writer, opts Options) (Writer, error) {
	if opts.Answers {
		return newAnswers(format, w, opts)
	}
	f, err := Lookup(format)
	switch {
	case err != nil:
		return nil, err
	case opts.Merge && !f.Merges:
		names := formatNames(func(f Format) bool { return f.Merges })
		return nil, fmt.Errorf("format %s cannot merge documents: choose from %s", f.Name, strings.Join(names, ", "))
	case opts.Many && !opts.Merge && !f.Many:
		return nil, fmt.Errorf("format %s holds one document a file", f.Name)
	}
	return f.open(w, opts), nil
}

// mapped applies f to each item. The result is never nil, so JSON shows [].
func mapped[From, To any](items []From, f func(From) To) []To {
	out := make([]To, len(items))
	for i, item := range items {
		out[i] = f(item)
	}
	return out
}
