package export

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"thence/document"
	"thence/internal/solve/chronology"
)

// A view is a chronology that is ready to show: all its text is Plain.
type view struct {
	title  string // the document's name; empty if merged
	date   string // of writing, if known
	merged bool
	rows   []row
}

// A row is a line and the places that tell of it.
type row struct {
	chronology.Line
	places []place
}

// A place says where in its document an event is told.
type place struct {
	document   string
	event      document.Event
	start, end int // in code points
	page, line int // page is 0 in a text without pages
	sentence   string
	reasons    []string
	conflicts  []string // the warnings that the text contradicts itself here
}

func (p place) String() string {
	if p.page > 0 {
		return fmt.Sprintf("%s p. %d", p.document, p.page)
	}
	return fmt.Sprintf("%s:%d", p.document, p.line)
}

func (r row) sources() string {
	return strings.Join(mapped(r.places, place.String), ", ")
}

// notes says how far the line can be taken as a past fact.
func (r row) notes() []string {
	var notes []string
	switch r.Status {
	case document.Future:
		notes = append(notes, "planned")
	case document.Ongoing:
		notes = append(notes, "ongoing")
	}
	if until := r.Until.Label; until != "" {
		if day, clock, ok := strings.Cut(until, " "); ok && r.Until.Unit > chronology.Day && strings.HasPrefix(r.When.Label, day+" ") {
			until = clock
		}
		word := "until "
		if strings.Contains(until, " to ") {
			word = "ends "
		}
		notes = append(notes, word+until)
	}
	if slices.ContainsFunc(r.places, func(p place) bool { return p.conflicts != nil }) {
		notes = append(notes, "the text conflicts")
	}
	switch source := r.AttributedTo; source {
	case "":
	case "he", "she", "they", "it":
		notes = append(notes, source+" said")
	default:
		notes = append(notes, "according to "+source)
	}
	return notes
}

// section returns the heading under which a line that is not real goes.
func (r row) section() string {
	switch r.Status {
	case document.Negated:
		return "did not happen"
	case document.Hypothetical:
		return "hypothetical"
	}
	return ""
}

// name returns what a reader knows the entry by.
func (e Entry) name() string { return Plain(cmp.Or(e.id(), e.Source.File)) }

// A collection gathers the lines of documents, and keeps none of their text
// beyond the sentences that the lines cite.
type collection struct {
	parts  []chronology.Part
	places []map[string]place // for each part, by event id
}

func (c *collection) add(entry Entry, opts Options) {
	lines := chronology.Lines(entry.Doc, opts.All)
	opts.Filter.Mark(entry.Doc, lines)
	finder := newPlaceFinder(entry)
	places := map[string]place{}
	for i := range lines {
		l := &lines[i]
		l.Summary, l.AttributedTo, l.When.Label = Plain(l.Summary), Plain(l.AttributedTo), Plain(l.When.Label)
		l.Reports[0].Event.Text = Plain(l.Reports[0].Event.Text)
		places[l.Reports[0].Event.ID] = finder.find(l.Reports[0])
	}
	c.parts = append(c.parts, chronology.Part{Lines: lines, Date: entry.Doc.Date})
	c.places = append(c.places, places)
}

func (c *collection) rows(lines []chronology.Line) []row {
	return mapped(chronology.Narrow(lines), func(line chronology.Line) row {
		return row{line, mapped(line.Reports, func(r chronology.Report) place { return c.places[r.Document][r.Event.ID] })}
	})
}

func (c *collection) merged() view {
	return view{merged: true, rows: c.rows(chronology.Merge(c.parts))}
}

func newView(entry Entry, opts Options) view {
	var c collection
	c.add(entry, opts)
	return view{title: entry.name(), date: entry.Doc.Date, rows: c.rows(c.parts[0].Lines)}
}

type placeFinder struct {
	Entry
	points         codePoints
	newlines       []int
	events         map[string]document.Span
	contradictions []document.Warning
}

func newPlaceFinder(entry Entry) placeFinder {
	f := placeFinder{Entry: entry, points: newCodePoints(entry.Doc.Text), events: map[string]document.Span{}}
	for _, e := range entry.Doc.Events {
		f.events[e.ID] = e.Span
	}
	for _, w := range entry.Doc.Warnings {
		if strings.HasPrefix(w.Code, "conflicting_") {
			f.contradictions = append(f.contradictions, w)
		}
	}
	for i, b := range []byte(entry.Doc.Text) {
		if b == '\n' {
			f.newlines = append(f.newlines, i)
		}
	}
	return f
}

func (f placeFinder) find(r chronology.Report) place {
	return place{
		document:  f.name(),
		event:     r.Event,
		start:     f.points.fromByte(r.Event.Start),
		end:       f.points.fromByte(r.Event.End),
		page:      sort.SearchInts(f.Source.Pages, r.Event.Start+1),
		line:      sort.SearchInts(f.newlines, r.Event.Start) + 1,
		sentence:  excerpt(f.Doc.Text, r.Sentence, r.Event.Span),
		reasons:   f.reasons(r.Event),
		conflicts: f.conflicts(r.Event),
	}
}

// excerpt returns the sentence, cut down around the event if it is very long.
func excerpt(text string, sentence, event document.Span) string {
	return excerptWithin(text, sentence, event, 400)
}

// excerptWithin keeps at most margin bytes on each side of the event.
func excerptWithin(text string, sentence, event document.Span, margin int) string {
	start, end := max(sentence.Start, event.Start-margin), min(sentence.End, event.Start+margin)
	if start >= end {
		return ""
	}
	quote := text[start:end]
	if start > sentence.Start {
		quote = "…" + quote
	}
	if end < sentence.End {
		quote += "…"
	}
	if !utf8.ValidString(quote) {
		quote = strings.ToValidUTF8(quote, "")
	}
	return strings.Clone(Plain(quote))
}

// A renderer draws one view. isFirst is false if the output already has one.
type renderer func(buf *bytes.Buffer, v view, opts Options, isFirst bool) error

// viewWriter writes the formats that show a chronology: a view for each
// document, or with Merge one view at the end.
type viewWriter struct {
	w       io.Writer
	opts    Options
	render  renderer
	started bool
	merging collection
}

func viewsBy(render renderer) func(io.Writer, Options) Writer {
	return func(w io.Writer, opts Options) Writer {
		return &viewWriter{w: w, opts: opts, render: render}
	}
}

func (v *viewWriter) Write(entry Entry) error {
	switch {
	case entry.Err != nil:
		return nil
	case v.opts.Merge:
		v.merging.add(entry, v.opts)
		return nil
	}
	return v.show(newView(entry, v.opts))
}

func (v *viewWriter) Close() error {
	if !v.opts.Merge {
		return nil
	}
	return v.show(v.merging.merged())
}

func (v *viewWriter) show(shown view) error {
	var buf bytes.Buffer
	if err := v.render(&buf, shown, v.opts, !v.started); err != nil {
		return err
	}
	v.started = true
	_, err := v.w.Write(buf.Bytes())
	return err
}

// documentWriter writes the formats that annotate one document.
type documentWriter struct {
	w      io.Writer
	opts   Options
	render func(*bytes.Buffer, Entry, Options)
}

func documentsBy(render func(*bytes.Buffer, Entry, Options)) func(io.Writer, Options) Writer {
	return func(w io.Writer, opts Options) Writer { return documentWriter{w, opts, render} }
}

func (d documentWriter) Write(entry Entry) error {
	if entry.Err != nil {
		return nil
	}
	var buf bytes.Buffer
	d.render(&buf, entry, d.opts)
	_, err := d.w.Write(buf.Bytes())
	return err
}

func (documentWriter) Close() error { return nil }
