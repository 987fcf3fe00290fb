package schema

import (
	"sort"
	"unicode/utf16"
	"unicode/utf8"
)

// CodePoints converts between a text's byte offsets and its code point
// offsets. It stores only the characters that take more than one byte.
type CodePoints []wideChar

// A wideChar gives the offsets just past a multi-byte character.
type wideChar struct{ bytes, points int }

// NewCodePoints returns the converter for a text.
func NewCodePoints(text string) CodePoints {
	var c CodePoints
	for at, points := 0, 1; at < len(text); points++ {
		_, size := utf8.DecodeRuneInString(text[at:])
		at += size
		if size > 1 {
			c = append(c, wideChar{at, points})
		}
	}
	return c
}

// FromByte converts a byte offset.
func (c CodePoints) FromByte(offset int) int {
	n := sort.Search(len(c), func(i int) bool { return c[i].bytes > offset })
	if n == 0 {
		return offset
	}
	return c[n-1].points + offset - c[n-1].bytes
}

// ToByte converts to a byte offset.
func (c CodePoints) ToByte(offset int) int {
	n := sort.Search(len(c), func(i int) bool { return c[i].points > offset })
	if n == 0 {
		return offset
	}
	return c[n-1].bytes + offset - c[n-1].points
}

// NewCodeUnits is like NewCodePoints, but counts UTF-16 code units.
func NewCodeUnits(text string) CodePoints {
	c := NewCodePoints(text)
	extra := 0
	for i, wide := range c {
		if r, _ := utf8.DecodeLastRuneInString(text[:wide.bytes]); utf16.RuneLen(r) == 2 {
			extra++
		}
		c[i].points += extra
	}
	return c
}
