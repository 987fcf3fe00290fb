package subword

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

var contractions = [...]string{"'s", "'t", "'re", "'ve", "'m", "'ll", "'d"}

// runLength returns the length of the first match of GPT-2's pattern, whose
// look-ahead Go's regexp lacks:
//
//	's|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+
func runLength(text string) int {
	for _, c := range contractions {
		if strings.HasPrefix(text, c) {
			return len(c)
		}
	}
	rest := strings.TrimPrefix(text, " ")
	first, _ := utf8.DecodeRuneInString(rest)
	if class := classOf(first); rest != "" && class != space {
		return len(text) - len(skip(rest, class))
	}
	n := len(text) - len(skip(text, space))
	if _, last := utf8.DecodeLastRuneInString(text[:n]); n < len(text) && n > last {
		return n - last // The last space goes with what follows.
	}
	return n
}

type charClass int

const (
	letter charClass = iota
	number
	space
	other
)

func classOf(r rune) charClass {
	switch {
	case unicode.IsLetter(r):
		return letter
	case unicode.IsNumber(r):
		return number
	case unicode.IsSpace(r):
		return space
	}
	return other
}

func skip(text string, class charClass) string {
	return strings.TrimLeftFunc(text, func(r rune) bool { return classOf(r) == class })
}
