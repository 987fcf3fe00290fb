// Package chronology makes the lines that a person reads from a document's
// events, and narrows and merges them.
package chronology

import (
	"cmp"
	"slices"
	"sort"

	"thence/document"
	"thence/internal/schema"
)

// Lines returns a line for each event of doc that has a Worth: the real events
// in order, then those that did not happen, then the hypothetical ones.
func Lines(doc *document.Document) []document.Line {
	lines := []document.Line{}
	places, points := NewPlaces(doc), schema.NewCodePoints(doc.Text)
	for _, e := range doc.Events {
		if e.Worth == "" {
			continue
		}
		source := document.Source{
			Document: doc.ID, Event: e, Sentence: doc.Quote(sentenceOf(doc, e), e.Span, document.QuoteMargin),
			Characters: document.Span{Start: points.FromByte(e.Start), End: points.FromByte(e.End)},
		}
		source.Place = places.At(e.Start)
		block := doc.BlockAt(e.Start)
		if source.Author, source.Date = block.Speaker, block.Date; block.Date == "" && !block.Quoted {
			source.Date = doc.Date
		}
		line := newLine(doc, e)
		line.Sources = []document.Source{source}
		lines = append(lines, line)
	}
	ranks := ranksOf(doc)
	slices.SortStableFunc(lines, func(a, b document.Line) int {
		return cmp.Or(section(a)-section(b), ranks[eventID(a)]-ranks[eventID(b)])
	})
	markGuesses(doc, lines, ranks)
	document.InOneZone(lines)
	return lines
}

func newLine(doc *document.Document, e document.Event) document.Line {
	when := doc.When(e)
	line := document.Line{
		When: when, Until: e.Until(), Starts: e.Starts, Earliest: e.Earliest, Latest: e.Latest, Offset: e.Offset, Inferred: e.Inferred && when.Label != "",
		Summary: cmp.Or(e.Summary, e.Text), Status: e.Status, Worth: e.Worth, AttributedTo: e.AttributedTo,
	}
	if line.IsRelative() {
		line.SetStarts(document.Window{})
		line.Inferred = false
	}
	return line
}

// section numbers the parts of a chronology, from that of the real events.
func section(l document.Line) int {
	return slices.Index([]document.Status{document.Negated, document.Hypothetical}, l.Status) + 1
}

func eventID(l document.Line) string { return l.Sources[0].Event.ID }

// ranksOf returns the number of each event's group in the timeline.
func ranksOf(doc *document.Document) map[string]int {
	ranks := make(map[string]int, len(doc.Events))
	for rank, group := range doc.Timeline {
		for _, id := range group {
			ranks[id] = rank
		}
	}
	return ranks
}

func sentenceOf(doc *document.Document, e document.Event) document.Span {
	s := sort.Search(len(doc.Sentences), func(s int) bool { return doc.Sentences[s].Span().End > e.Start })
	if s == len(doc.Sentences) {
		return e.Span
	}
	return doc.Sentences[s].Span()
}
