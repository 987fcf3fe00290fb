package chronology

import (
	"slices"
	"sort"
	"strings"

	"thence/document"
	"thence/internal/ansi"
)

// Places tell where a person finds a part of a document's text.
type Places struct {
	pages, newlines []int
	blocks          []document.Block
	starts          []document.Place // of each block
}

// NewPlaces returns the places of doc.
func NewPlaces(doc *document.Document) Places {
	p := Places{pages: doc.Pages, blocks: doc.Blocks}
	for i, b := range []byte(doc.Text) {
		if b == '\n' {
			p.newlines = append(p.newlines, i)
		}
	}
	var section document.Place
	for i, b := range doc.Blocks {
		switch {
		case b.Kind == document.Heading:
			section = document.Place{Heading: shortened(doc.Text[b.Start:b.End])}
		case b.Kind == document.Footnote && (i == 0 || doc.Blocks[i-1].Kind != document.Footnote) && section.Paragraph > 0 && endsInNotes(doc.Blocks[i:]):
			section = document.Place{Heading: "Notes", Paragraph: 1}
		default:
			section.Paragraph++
		}
		if b.Page > 0 || b.Line > 0 {
			p.starts = append(p.starts, document.Place{Page: b.Page, Line: b.Line})
		} else {
			p.starts = append(p.starts, section)
		}
	}
	return p
}

// endsInNotes reports whether only notes are left, which belong to no section.
func endsInNotes(blocks []document.Block) bool {
	for _, b := range blocks {
		if b.Kind != document.Footnote {
			return false
		}
	}
	return true
}

func shortened(heading string) string {
	const mostWords = 6
	words := strings.Fields(ansi.Strip(heading))
	if len(words) > mostWords {
		return strings.Join(words[:mostWords], " ") + "…"
	}
	return strings.Join(words, " ")
}

// Passages returns the sentences of doc that hold the given words, in text order and each once.
func Passages(doc *document.Document, words []document.Span) (passages []document.Span) {
	doc = Whole(doc)
	for _, at := range slices.SortedFunc(slices.Values(words), func(a, b document.Span) int { return a.Start - b.Start }) {
		span := sentenceOf(doc, document.Event{Span: at}).Cover(at)
		if last := len(passages) - 1; last >= 0 && span.Start < passages[last].End {
			passages[last] = passages[last].Cover(span)
		} else {
			passages = append(passages, span)
		}
	}
	return passages
}

// At returns the place of a byte.
func (p Places) At(offset int) document.Place {
	page := func(at int) int { return sort.SearchInts(p.pages, at+1) }
	line := func(at int) int { return sort.SearchInts(p.newlines, at) + 1 }
	i := sort.Search(len(p.blocks), func(i int) bool { return p.blocks[i].Start > offset }) - 1
	if i < 0 || len(p.pages) > 0 && p.blocks[i].Page == 0 {
		return document.Place{Page: page(offset), Line: line(offset)}
	}
	place, start := p.starts[i], p.blocks[i].Start
	if place.Line > 0 {
		place.Line += line(offset) - line(start)
	}
	// A footnote keeps its own page, though its text comes after the last.
	if place.Page == page(start) && page(offset) > place.Page {
		if place.Page = page(offset); line(offset) == line(start) {
			place.Line = 0 // The number was in another page's margin.
		}
	}
	return place
}
