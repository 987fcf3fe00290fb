// Package ingest reads the files that people have and gives the text, date and
// annotations of each document in them.
//
// It opens only the files that it is given: never the network, and nothing that
// a document names.
package ingest

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"thence/document"
	"thence/internal/read/timex"
)

// A Document is a text, ready to be analysed.
type Document struct {
	ID        string
	File      string // that it was read from
	NumericID bool   // the id was a JSON number
	Text      string // valid UTF-8
	Date      string // ISO 8601, or empty if unknown
	Pages     []int  // the byte offset at which each page starts, if there are pages

	Blocks []document.Block // the layout, if the file shows it

	// Events and Times are the annotations that came with the text. They are
	// nil, not empty, if they are to be found.
	Events []document.Event
	Times  []document.Time
	// Relations name them by their ids, and the date of writing as "t0".
	Relations []document.Relation
	Pins      []document.Pin // a record's own, then those of Options
	Explain   bool           // reasons are asked for

	Warnings []document.Warning

	metaDate string // what the file's metadata says, as it spells it
	ownPins  []Pin

	assumedCharset bool // nothing said which it is

	questions []byte // as JSON
}

func (d *Document) warn(code, format string, args ...any) {
	d.Warnings = append(d.Warnings, document.Warning{Code: code, Message: fmt.Sprintf(format, args...)})
}

// Options say how to read. Only Limits must be set.
type Options struct {
	Date      string // ISO 8601; for documents other than records with their own
	DateOrder timex.DateOrder
	Format    string // one of Formats; if empty, names and contents decide
	Encoding  string // the charset of text files; if empty, they are Unicode or Windows-1252, or declare one

	// The headers of a table's columns; if empty, the usual ones are tried.
	TextColumn, DateColumn, IDColumn string

	Pins    []Pin // for the documents that they name, or else for all
	Explain bool  // for every document
	Limits  Limits
}

// An Input is one document that has been fetched but not yet parsed, so that
// the costly part can run on many cores or be skipped.
type Input struct {
	File string
	Line int    // where a record starts; 0 if the whole file is the document
	Name string // the file's path within the folder that was given
	// Progress is about how many bytes of all the files lie before its end.
	Progress int64

	raw   [][]byte
	parse func(context.Context) (Document, error)
	opts  *Options
}

// Place names the file and, for a record, its line.
func (in Input) Place() string {
	if in.Line == 0 {
		return in.File
	}
	return fmt.Sprintf("%s:%d", in.File, in.Line)
}

// Digest identifies the input's place and contents.
func (in Input) Digest() string {
	h := sha256.New()
	_, _ = fmt.Fprintf(h, "%q", in.Place()) // A hash cannot fail.
	for _, part := range in.raw {
		_, _ = fmt.Fprintf(h, "%d:", len(part))
		h.Write(part)
	}
	return fmt.Sprintf("%x", h.Sum(nil)[:16])
}

// Read parses the document. An error starts with Place, and comes with a
// Document that has only its ID.
func (in Input) Read(ctx context.Context) (Document, error) {
	doc, err := in.parseSafely(ctx)
	doc.ID, doc.File = cmp.Or(doc.ID, in.Place()), in.File
	if err == nil {
		err = in.opts.Limits.check(doc)
	}
	if err == nil {
		err = doc.checkText()
	}
	if err == nil {
		annotated := doc.Pins
		doc.Pins, err = LocatePins(slices.Concat(doc.ownPins, in.pinsFor(doc.ID)), doc.Text)
		doc.Pins = append(doc.Pins, slices.DeleteFunc(annotated, func(old document.Pin) bool { // A new date overrules the file's.
			return slices.ContainsFunc(doc.Pins, func(p document.Pin) bool { return p.Date != "" && p.Event.Overlaps(old.Event) })
		})...)
	}
	if err != nil {
		return Document{ID: doc.ID, NumericID: doc.NumericID}, placed(in.Place(), err)
	}
	doc.Explain = doc.Explain || in.opts.Explain
	in.opts.settleDate(&doc)
	if strings.TrimSpace(doc.Text) == "" && in.Line == 0 && slices.ContainsFunc(in.raw, isFilled) {
		doc.warn("no_text", "the file is not empty, but no text was found in it")
	}
	return doc, nil
}

func isFilled(data []byte) bool { return len(bytes.Trim(data, byteOrderMark+" \t\r\n")) > 0 }

// parseSafely keeps a fault in a format's library from ending a whole batch.
func (in Input) parseSafely(ctx context.Context) (doc Document, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the file could not be parsed: %v", cause)
		}
	}()
	return in.parse(ctx)
}

// placed puts place before err, in place of the path that the system gives.
func placed(place string, err error) error {
	if pathErr, ok := err.(*fs.PathError); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("%s: %w", place, err)
}
