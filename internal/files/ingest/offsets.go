package ingest

import (
	"fmt"
	"unicode/utf8"

	"thence/document"
)

// offsets holds the byte offset of each code point of a text, and of its end.
type offsets []int

func newOffsets(text string) offsets {
	o := make(offsets, 0, utf8.RuneCountInString(text)+1)
	for at := range text {
		o = append(o, at)
	}
	return append(o, len(text))
}

func (o offsets) span(start, end int) (document.Span, error) {
	if start >= end {
		return document.Span{}, fmt.Errorf("start %d is not before end %d", start, end)
	}
	if start < 0 || end >= len(o) {
		return document.Span{}, fmt.Errorf("offsets %d to %d are not within the text's %d characters", start, end, len(o)-1)
	}
	return document.Span{Start: o[start], End: o[end]}, nil
}

func mismatch(found, claimed string) error {
	return fmt.Errorf("the offsets cover %.40q, not %.40q (they count Unicode code points)", found, claimed)
}
