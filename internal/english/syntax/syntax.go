// Package syntax holds sentences, words and their dependency trees.
// Package segment fills in the spans, and the tagger the rest.
package syntax

import (
	"sort"

	"thence/document"
)

// Root is the Head of the one word in a sentence that depends on no other.
const Root = -1

// A Word is a syntactic word as in Universal Dependencies: "didn't" is two.
type Word struct {
	document.Span
	Text  string
	Lemma string // in lower case
	POS   string // universal part of speech, such as "VERB"
	Tag   string // Penn Treebank tag, such as "VBD"
	Head  int    // index in the sentence, or Root
	Rel   string // relation to the head, with its subtype, such as "nsubj:pass"
}

// A Sentence is one or more words in text order.
type Sentence []Word

// Span returns the bytes from the first word to the last.
func (s Sentence) Span() document.Span {
	return document.Span{Start: s[0].Start, End: s[len(s)-1].End}
}

// A Range is the words [First, End) of one sentence.
type Range struct {
	Sentence, First, End int
}

// Locate returns the words that span overlaps, within the first sentence that
// it touches. A span that holds no word gets the next word, or else the last.
// There must be at least one sentence.
func Locate(sentences []Sentence, span document.Span) Range {
	i := sort.Search(len(sentences)-1, func(i int) bool { return sentences[i].Span().End > span.Start })
	s := sentences[i]
	first := sort.Search(len(s)-1, func(w int) bool { return s[w].End > span.Start })
	end := first + 1
	for end < len(s) && s[end].Start < span.End {
		end++
	}
	return Range{Sentence: i, First: first, End: end}
}

// HeadOf returns the first word of r that does not depend on another word of r.
func (s Sentence) HeadOf(r Range) int {
	for i := r.First; i < r.End; i++ {
		if s[i].Head < r.First || s[i].Head >= r.End {
			return i
		}
	}
	return r.First
}

// Starts returns how many words come before each sentence and, last, how many
// there are in all.
func Starts(sentences []Sentence) []int {
	starts := make([]int, len(sentences)+1)
	for i, s := range sentences {
		starts[i+1] = starts[i] + len(s)
	}
	return starts
}
