package subword

import (
	"errors"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// wordPiece is BERT's tokenizer: normalise, split at spaces and punctuation,
// then cover each word with the longest pieces, from the left.
type wordPiece struct {
	vocab        vocabulary
	unknown      int32
	prefix       string // marks a piece that continues a word
	maxWordChars int    // a longer word is unknown

	cleanText, splitChinese, stripAccents, lowercase bool
}

func newWordPiece(f *file, unknown int32) (*wordPiece, error) {
	if f.Model.MaxWordChars <= 0 {
		return nil, errors.New("it has no max_input_chars_per_word")
	}
	n := f.Normalizer
	w := &wordPiece{
		vocab: f.Model.Vocab.ids, unknown: unknown, prefix: f.Model.Prefix, maxWordChars: f.Model.MaxWordChars,
		cleanText: n.CleanText, splitChinese: n.SplitChinese, stripAccents: n.Lowercase, lowercase: n.Lowercase,
	}
	if n.StripAccents != nil {
		w.stripAccents = *n.StripAccents
	}
	return w, nil
}

// char is a normalised character and the bytes of the text that it came from.
type char struct {
	r          rune
	start, end int
}

func (w *wordPiece) encodeWord(word string, _ bool) []Token {
	return w.encode(word)
}

func (w *wordPiece) encode(text string) (tokens []Token) {
	word := make([]char, 0, 32)
	normal := make([]rune, 0, 8)
	for start, end := 0, 0; start < len(text); start = end {
		original, size := utf8.DecodeRuneInString(text[start:])
		end = start + size
		for _, r := range w.normalize(normal, original) {
			c := char{r, start, end}
			switch {
			case unicode.IsSpace(r):
				tokens, word = w.cover(tokens, word), word[:0]
			case isPunctuation(r) || w.splitChinese && isChinese(original):
				tokens, word = w.cover(tokens, word), word[:0]
				tokens = w.cover(tokens, []char{c})
			case len(word) > w.maxWordChars:
				word[len(word)-1] = c // Only the end of an endless word matters.
			default:
				word = append(word, c)
			}
		}
	}
	return w.cover(tokens, word)
}

// normalize appends what r becomes, which may be nothing, to an empty slice.
func (w *wordPiece) normalize(out []rune, r rune) []rune {
	if w.cleanText && isControl(r) {
		return out
	}
	if !w.stripAccents || r < utf8.RuneSelf {
		return w.appendCased(out, r)
	}
	for _, part := range norm.NFD.String(string(r)) {
		if !unicode.Is(unicode.Mn, part) {
			out = w.appendCased(out, part)
		}
	}
	return out
}

func (w *wordPiece) appendCased(out []rune, r rune) []rune {
	switch {
	case !w.lowercase:
		return append(out, r)
	case r == 'İ': // The one letter whose lower case is two characters.
		return append(out, 'i', '\u0307')
	}
	return append(out, unicode.ToLower(r))
}

// cover appends the pieces of word, or one unknown if any part has no piece.
func (w *wordPiece) cover(tokens []Token, word []char) []Token {
	before := len(tokens)
	for rest, prefix := word, ""; len(rest) > 0; prefix = w.prefix {
		id, n := w.longestPiece(prefix, rest)
		if n == 0 || len(word) > w.maxWordChars {
			return append(tokens[:before], Token{w.unknown, word[0].start, word[len(word)-1].end})
		}
		tokens = append(tokens, Token{id, rest[0].start, rest[n-1].end})
		rest = rest[n:]
	}
	return tokens
}

// longestPiece finds the piece that covers the most of chars from the left.
func (w *wordPiece) longestPiece(prefix string, chars []char) (id int32, n int) {
	key := append(make([]byte, 0, 128), prefix...)
	for _, c := range chars {
		key = utf8.AppendRune(key, c.r)
	}
	for n = len(chars); n > 0; n-- {
		if id, ok := w.vocab[string(key)]; ok {
			return id, n
		}
		key = key[:len(key)-utf8.RuneLen(chars[n-1].r)]
	}
	return 0, 0
}

func isControl(r rune) bool {
	if r <= unicode.MaxASCII {
		return unicode.IsControl(r) && r != '\t' && r != '\n' && r != '\r'
	}
	return r == utf8.RuneError || unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co)
}

// isPunctuation counts ASCII symbols such as $ and + too, as BERT does.
func isPunctuation(r rune) bool {
	return unicode.IsPunct(r) || r <= unicode.MaxASCII && unicode.IsSymbol(r)
}

func isChinese(r rune) bool {
	return 0x3400 <= r && r <= 0x4DBF || 0x4E00 <= r && r <= 0x9FFF || 0xF900 <= r && r <= 0xFAFF ||
		0x20000 <= r && r <= 0x2A6DF || 0x2A700 <= r && r <= 0x2B81F ||
		0x2B920 <= r && r <= 0x2CEAF || 0x2F800 <= r && r <= 0x2FA1F
}
