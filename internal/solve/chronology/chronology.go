// Package chronology turns a document's events into the short list of lines
// that a person reads, and merges the lists of several documents.
package chronology

import (
	"slices"
	"sort"
	"strings"

	"thence/document"
	"thence/internal/english/segment"
	"thence/internal/read/timex"
)

// A Line is one event as a reader sees it.
type Line struct {
	When When
	// Until is when the event ends, if the text says so and When does not.
	Until        When
	Summary      string
	Status       document.Status
	AttributedTo string
	// Reports are where the event is told: one place, or more after Merge.
	Reports []Report

	offTopic, outOfRange bool // as a Filter has found
}

// A Report is the place in a document that tells of an event.
type Report struct {
	Document int // its index in the list given to Merge
	Event    document.Event
	Sentence document.Span
}

// IsReal reports whether the event has happened, is happening or is to come.
func (l Line) IsReal() bool {
	return l.Status != document.Negated && l.Status != document.Hypothetical
}

// Lines returns the chronology of doc: the real events in order, then those
// that did not happen, then the hypothetical ones. Unless all is set, an event
// that would only repeat another's line has none of its own.
func Lines(doc *document.Document, all bool) []Line {
	items := newItems(doc)
	if !all {
		fold(items)
	}
	slices.SortStableFunc(items, func(a, b *item) int { return a.rank - b.rank })
	var lines []Line
	for _, it := range items {
		if !it.folded {
			lines = append(lines, it.Line)
		}
	}
	sortSections(lines)
	return lines
}

func sortSections(lines []Line) {
	section := func(l Line) int {
		return slices.Index([]document.Status{document.Negated, document.Hypothetical}, l.Status)
	}
	slices.SortStableFunc(lines, func(a, b Line) int { return section(a) - section(b) })
}

// An item is a line that may yet be folded.
type item struct {
	Line
	Report
	words  []string // of the summary
	rank   int      // of its group in the timeline
	folded bool

	lead          string // the last few words before the event's
	isAsked       bool   // its sentence is a question
	isDatedInText bool   // its sentence gives its date
}

// newItems returns an item for each event, in text order.
func newItems(doc *document.Document) []*item {
	if len(doc.Events) == 0 {
		return nil
	}
	ranks := map[string]int{}
	for rank, group := range doc.Timeline {
		for _, id := range group {
			ranks[id] = rank
		}
	}
	sentences := segment.Split(doc.Text)
	items := make([]*item, len(doc.Events))
	for i, e := range doc.Events {
		report := Report{Event: e, Sentence: e.Span}
		if s := sort.Search(len(sentences), func(s int) bool { return sentences[s].Span().End > e.Start }); s < len(sentences) {
			report.Sentence = sentences[s].Span()
		}
		line := Line{When: newWhen(e, doc.Date), Until: newUntil(e), Summary: e.Summary, Status: e.Status, AttributedTo: e.AttributedTo, Reports: []Report{report}}
		if line.Summary == "" {
			line.Summary = e.Text
		}
		items[i] = &item{Line: line, Report: report, words: splitWords(line.Summary), rank: ranks[e.ID]}
		items[i].readSentence(doc)
	}
	return items
}

func (it *item) readSentence(doc *document.Document) {
	const leadBytes = 80
	it.lead = doc.Text[max(0, it.Event.Start-leadBytes):it.Event.Start]
	it.isAsked = strings.HasSuffix(strings.TrimRight(doc.Text[it.Sentence.Start:it.Sentence.End], `"”’')`), "?")
	first := sort.Search(len(doc.Times), func(i int) bool { return doc.Times[i].End > it.Sentence.Start })
	it.isDatedInText = it.When.Unit != NoUnit && slices.ContainsFunc(doc.Times[first:min(len(doc.Times), first+reach)], func(t document.Time) bool {
		bounds, ok := timex.Bounds(t.Value)
		return ok && t.Overlaps(it.Sentence) && bounds.Start.Equal(it.When.Start)
	})
}
