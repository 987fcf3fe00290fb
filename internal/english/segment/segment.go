// Package segment splits English text into sentences and words.
//
// Words follow the Universal Dependencies English Web Treebank, on which the
// tagger is trained, except that numeric dates and timestamps are never split.
// Sentences end at punctuation and wherever the layout ends one: at blank
// lines, headings, list items, table rows and log lines.
package segment

import (
	"thence/document"
	"thence/internal/ansi"
)

const (
	// MaxWords is the most words that Split leaves in a sentence.
	MaxWords = 150
	// LowestLimit is the least that may take its place.
	LowestLimit = 2 * minPiece
	// HighestLimit is the most: parsing costs the square of a sentence's length.
	HighestLimit = 1000

	// minPiece keeps the cuts in an overlong sentence from leaving scraps.
	minPiece = 20
)

// Split returns the sentences of text, with the Span and Text of each word set.
// Every visible character is in exactly one word; white space, a terminal's codes
// and invisible format marks are in none, save joiners within a word.
// Any bytes are accepted, and the cost is linear in their number.
func Split(text string) []document.Sentence {
	sentences, _ := SplitWithin(text, MaxWords)
	return sentences
}

// SplitWithin is like Split, with another limit on the words of a sentence. It
// also returns the spans of the sentences that it had to cut.
func SplitWithin(text string, limit int) (sentences []document.Sentence, overlong []document.Span) {
	text = ansi.Blank(text)
	for _, lines := range paragraphs(text, scanWords(text)) {
		for _, passage := range passages(lines) {
			for len(passage) > 0 {
				n := sentenceLength(text, passage)
				if n > limit {
					overlong = append(overlong, document.Sentence(passage[:n]).Span())
				}
				sentences = appendLimited(sentences, text, passage[:n], limit)
				passage = passage[n:]
			}
		}
	}
	return sentences, overlong
}

// HasWord reports whether Split would find a word in text.
func HasWord(text string) bool { return prefixLength(ansi.Blank(text), isSpace) < len(text) }

// appendLimited appends words as one sentence, or as several if they are too many.
func appendLimited(sentences []document.Sentence, text string, words []document.Word, limit int) []document.Sentence {
	for len(words) > limit {
		cut, best := 0, -1
		for i := minPiece; i <= min(limit, len(words)-minPiece); i++ {
			if merit := cutMerit(text, words[i-1], words[i]); merit >= best {
				cut, best = i, merit
			}
		}
		sentences = append(sentences, words[:cut:cut])
		words = words[cut:]
	}
	return append(sentences, words[:len(words):len(words)])
}

// cutMerit ranks the place between two words as the end of a sentence.
func cutMerit(text string, before, after document.Word) int {
	switch {
	case before.End == after.Start:
		return 0
	case isTerminal(before.Text):
		return 8
	case before.Text == ";":
		return 7
	case before.Text == ":" || isDash(before.Text):
		return 6
	case before.Text == "," && conjunctions.has(after.Text):
		return 5
	case before.Text == "," && !startsWithDigit(after.Text): // not "May 3, 2024"
		return 4
	case conjunctions.has(after.Text):
		return 3
	case lineBreaks(text[before.End:after.Start]) > 0:
		return 2
	}
	return 1
}
