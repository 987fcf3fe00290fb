package segment

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// isSpace reports whether r parts words: white space or anything else unseen.
func isSpace(r rune) bool {
	if r < utf8.RuneSelf {
		return r <= ' ' || r == unicode.MaxASCII
	}
	return unicode.IsSpace(r) || unicode.In(r, unicode.Cc, unicode.Cf)
}

const zeroWidthJoiner = '\u200d'

// isJoiner reports whether r, though unseen, belongs to the character before it:
// a soft hyphen, a zero-width joiner or non-joiner, or a tag of a flag emoji.
func isJoiner(r rune) bool {
	return r == '\u00ad' || r == '\u200c' || r == zeroWidthJoiner || 0xe0020 <= r && r <= 0xe007f
}

// isModifier reports whether r cannot stand without the character before it.
func isModifier(r rune) bool {
	const firstSkinTone, lastSkinTone = 0x1f3fb, 0x1f3ff
	return r >= utf8.RuneSelf && (unicode.IsMark(r) || isJoiner(r) || firstSkinTone <= r && r <= lastSkinTone)
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func isWordPart(r rune) bool { return isAlphanumeric(r) || isModifier(r) }

func isApostrophe(r rune) bool { return strings.ContainsRune("'’`´‘", r) }

func isHyphen(r rune) bool { return r == '-' || r == '\u2010' || r == '\u2011' }

func isDash(word string) bool { return consistsOf(word, "-–—―") }

// isTerminal reports whether word is a mark that can end a sentence.
func isTerminal(word string) bool { return consistsOf(word, terminals) }

const terminals = ".!?…。！？"

func consistsOf(word, chars string) bool { return word != "" && strings.TrimLeft(word, chars) == "" }

func firstRune(s string) rune {
	r, _ := utf8.DecodeRuneInString(s)
	return r
}

func lastRune(s string) rune {
	r, _ := utf8.DecodeLastRuneInString(s)
	return r
}

// prefixLength returns the bytes at the start of s whose runes all satisfy in.
func prefixLength(s string, in func(rune) bool) int {
	for i, r := range s {
		if !in(r) {
			return i
		}
	}
	return len(s)
}

func startsWithDigit(s string) bool { return unicode.IsDigit(firstRune(s)) }

func startsUpper(s string) bool { return unicode.IsUpper(firstRune(s)) }

func startsLower(s string) bool { return unicode.IsLower(firstRune(s)) }

// isCapitalized reports whether s starts like "Monday", and not like "USA".
func isCapitalized(s string) bool {
	r, size := utf8.DecodeRuneInString(s)
	return unicode.IsUpper(r) && startsLower(s[size:])
}

// lineBreaks counts the line ends in the space between two words.
// A sentence may run over a page break, so a form feed is at most one.
func lineBreaks(space string) int {
	if space == "" || space == " " {
		return 0
	}
	n := strings.Count(space, "\n")
	if n == 0 {
		n = strings.Count(space, "\r")
	}
	n += strings.Count(space, "\u0085") + strings.Count(space, "\u2028") + 2*strings.Count(space, "\u2029")
	if n == 0 && strings.ContainsAny(space, "\f\v") {
		return 1
	}
	return n
}
