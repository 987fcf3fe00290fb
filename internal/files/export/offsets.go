package export

import (
	"sort"
	"unicode/utf8"
)

// codePoints converts between a text's byte offsets and its code point
// offsets. It stores only the characters that take more than one byte.
type codePoints []wideChar

// A wideChar gives the offsets just past a multi-byte character.
type wideChar struct{ bytes, points int }

func newCodePoints(text string) codePoints {
	var c codePoints
	for at, points := 0, 1; at < len(text); points++ {
		_, size := utf8.DecodeRuneInString(text[at:])
		at += size
		if size > 1 {
			c = append(c, wideChar{at, points})
		}
	}
	return c
}

func (c codePoints) fromByte(offset int) int {
	n := sort.Search(len(c), func(i int) bool { return c[i].bytes > offset })
	if n == 0 {
		return offset
	}
	return c[n-1].points + offset - c[n-1].bytes
}

func (c codePoints) toByte(offset int) int {
	n := sort.Search(len(c), func(i int) bool { return c[i].points > offset })
	if n == 0 {
		return offset
	}
	return c[n-1].bytes + offset - c[n-1].points
}
