// Package syntax finds, joins and cuts the words of parsed sentences.
package syntax

import (
	"sort"

	"thence/document"
)

// A Range is the words [First, End) of one sentence.
type Range struct {
	Sentence, First, End int
}

// Locate returns the words that span overlaps, within the first sentence that
// it touches. A span that holds no word gets the next word, or else the last.
// There must be at least one sentence.
func Locate(sentences []document.Sentence, span document.Span) Range {
	i := sort.Search(len(sentences)-1, func(i int) bool { return sentences[i].Span().End > span.Start })
	s := sentences[i]
	first := sort.Search(len(s)-1, func(w int) bool { return s[w].End > span.Start })
	end := first + 1
	for end < len(s) && s[end].Start < span.End {
		end++
	}
	return Range{Sentence: i, First: first, End: end}
}

// Head returns the first word of r, in its sentence s, that depends on no other word of r.
func (r Range) Head(s document.Sentence) int {
	for i := r.First; i < r.End; i++ {
		if s[i].Head < r.First || s[i].Head >= r.End {
			return i
		}
	}
	return r.First
}

// Starts returns how many words come before each sentence and, last, how many
// there are in all.
func Starts(sentences []document.Sentence) []int {
	starts := make([]int, len(sentences)+1)
	for i, s := range sentences {
		starts[i+1] = starts[i] + len(s)
	}
	return starts
}
