package chronology

import (
	"sort"

	"thence/document"
)

// Places tell where a person finds a part of a document's text.
type Places struct {
	pages, newlines []int
}

// NewPlaces returns the places of doc.
func NewPlaces(doc *document.Document) Places {
	p := Places{pages: doc.Pages}
	for i, b := range []byte(doc.Text) {
		if b == '\n' {
			p.newlines = append(p.newlines, i)
		}
	}
	return p
}

// At returns the page and the line of a byte, from 1. The page is 0 in a text without pages.
func (p Places) At(offset int) (page, line int) {
	return sort.SearchInts(p.pages, offset+1), sort.SearchInts(p.newlines, offset) + 1
}
