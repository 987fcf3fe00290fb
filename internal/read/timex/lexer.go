package timex

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"thence/document"
)

type tokenKind uint8

const (
	barrier tokenKind = iota // a blank line, a web address, or either end of the text
	letters
	digits
	mark
)

// A token is a run of letters, a run of digits, or one other character, so
// that "14th" and "9:30pm" come apart.
type token struct {
	document.Span
	text    string // in lower case, with one spelling for dashes and quotes
	kind    tokenKind
	capital bool
	glued   bool // no space comes before it
	newLine bool // it is the first on its line
	quoted  bool // it lies between double quotes
}

func (t token) alphanumeric() bool { return t.kind == letters || t.kind == digits }

var plainMarks = map[rune]string{
	'‐': "-", '‑': "-", '‒': "-", '–': "-", '−': "-", '’': "'", '‘': "'", '“': `"`, '”': `"`,
}

func lex(text string) []token {
	tokens := make([]token, 0, len(text)/4)
	lines, glued, quoted := 1, false, false
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		if strings.HasPrefix(text[i:], "&nbsp;") {
			r, size = ' ', len("&nbsp;")
		}
		if unicode.IsSpace(r) || r > unicode.MaxASCII && unicode.Is(unicode.Cf, r) {
			if r == '\n' || r == '\r' && !strings.HasPrefix(text[i:], "\r\n") {
				lines++
			}
			i, glued = i+size, false
			continue
		}
		if lines > 1 {
			tokens = append(tokens, token{Span: document.Span{Start: i, End: i}, newLine: true})
			quoted = false
		}
		t := nextToken(text, i)
		if t.text == `"` {
			quoted = !quoted && (!glued || tokens[len(tokens)-1].kind == mark)
		}
		t.glued, t.newLine, t.quoted = glued, lines > 0, quoted
		tokens = append(tokens, t)
		i, lines, glued = t.End, 0, true
	}
	return singleSpaced(tokens)
}

// singleSpaced takes the blank lines out of the sentences of a double-spaced
// text, in which many are followed by a word in lower case.
func singleSpaced(tokens []token) []token {
	const fewest, fullLine = 3, 30 // bytes
	isBlank := func(i int) bool { return i > 0 && tokens[i].Start == tokens[i].End }
	blanks, midSentence := 0, 0
	for i := range tokens {
		if isBlank(i) {
			blanks++
			if next := tokens[i+1]; next.kind == letters && !next.capital {
				midSentence++
			}
		}
	}
	if midSentence < fewest || midSentence*3 < blanks {
		return tokens
	}
	kept, lineStart := make([]token, 0, len(tokens)), 0
	for i, t := range tokens {
		if !isBlank(i) || tokens[i-1].End-lineStart < fullLine || list(`.|!|?|:|"`).has(tokens[i-1].text) {
			kept = append(kept, t)
		}
		if t.newLine {
			lineStart = t.Start
		}
	}
	return kept
}

func nextToken(text string, start int) token {
	rest := text[start:]
	r, size := utf8.DecodeRuneInString(rest)
	t := token{kind: mark, capital: unicode.IsUpper(r)}
	switch {
	case strings.HasPrefix(rest, "http://"), strings.HasPrefix(rest, "https://"), strings.HasPrefix(rest, "www."):
		t.kind, size = barrier, runLength(rest, func(r rune) bool { return !unicode.IsSpace(r) })
	case isDigit(r):
		t.kind, size = digits, runLength(rest, isDigit)
	case unicode.IsLetter(r):
		t.kind, size = letters, runLength(rest, unicode.IsLetter)
	}
	t.Span = document.Span{Start: start, End: start + size}
	t.text = strings.ToLower(rest[:size])
	if r > unicode.MaxASCII && plainMarks[r] != "" {
		t.text = plainMarks[r]
	}
	return t
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func runLength(s string, in func(rune) bool) int {
	return len(s) - len(strings.TrimLeftFunc(s, in))
}
