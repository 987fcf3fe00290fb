package happening

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"thence/internal/english/lexicon"
)

// isMark reports whether a word is punctuation, and no figure's sign.
func isMark(word string) bool {
	return !strings.ContainsFunc(word, func(r rune) bool {
		return unicode.In(r, unicode.Letter, unicode.Number, unicode.Sc) || strings.ContainsRune("%&°", r)
	})
}

func isCapitalised(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return unicode.IsUpper(first)
}

func isContent(pos string) bool {
	return slices.Contains([]string{"NOUN", "PROPN", "VERB", "ADJ", "NUM"}, pos)
}

func isNegation(lemma string) bool {
	return lexicon.Negations.Has(lemma)
}

// isSpeaker reports whether a pronoun means the writer or the reader.
func isSpeaker(lemma string) bool { return lexicon.Speakers.Has(lemma) }

// happensOnce reports whether two dates for a verb are likelier a slip than two events.
func happensOnce(lemma string) bool {
	return lexicon.HappeningOnce.Has(lemma)
}
