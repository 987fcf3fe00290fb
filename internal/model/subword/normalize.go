package subword

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A normalizer is one step of Unigram's preparation of a text.
type normalizer func([]char) []char

// steps returns the normalizers that n stands for, in order.
func (n normalizerConfig) steps() []normalizerConfig {
	if n.Type == "Sequence" || n.Type == "" {
		return n.Steps
	}
	return []normalizerConfig{n}
}

const severalSpaces = " {2,}"

// patterns are those that transformers puts in a Replace, each with the length
// of its match at the start of a text. Go's regexp has another idea of \s.
var patterns = map[string]func([]char) int{
	severalSpaces: func(chars []char) int { return several(chars, func(r rune) bool { return r == ' ' }) },
	`\s{2,}|[\n\r\t]`: func(chars []char) int {
		n := several(chars, unicode.IsSpace)
		if r := chars[0].r; n == 0 && (r == '\n' || r == '\r' || r == '\t') {
			return 1
		}
		return n
	},
}

// several counts the characters of a kind at the start, if there are two or more.
func several(chars []char, isOfKind func(rune) bool) (n int) {
	for n < len(chars) && isOfKind(chars[n].r) {
		n++
	}
	if n < 2 {
		return 0
	}
	return n
}

func (n normalizerConfig) checkSupported() error {
	switch {
	case !slices.Contains([]string{"Precompiled", "NFC", "Strip", "Replace"}, n.Type):
		return fmt.Errorf("its normalizer has %s; Unigram may have Precompiled, NFC, Strip and Replace", n.Type)
	case n.Type == "Replace" && patterns[n.Pattern.Regex] == nil:
		return errors.New("its normalizer replaces something other than white space as DeBERTa's does")
	}
	return nil
}

func (n normalizerConfig) build() (normalizer, error) {
	switch n.Type {
	case "NFC":
		return compose, nil
	case "Strip":
		return n.strip, nil
	case "Replace":
		return n.replace, nil
	}
	m, err := parseCharMap(n.CharMap)
	return m.normalize, err
}

func (n normalizerConfig) strip(chars []char) []char {
	for n.StripLeft && len(chars) > 0 && unicode.IsSpace(chars[0].r) {
		chars = chars[1:]
	}
	for n.StripRight && len(chars) > 0 && unicode.IsSpace(chars[len(chars)-1].r) {
		chars = chars[:len(chars)-1]
	}
	return chars
}

// replace gives what replaces a match the place of its last character.
func (n normalizerConfig) replace(chars []char) []char {
	out, match := make([]char, 0, len(chars)), patterns[n.Pattern.Regex]
	for len(chars) > 0 {
		length := match(chars)
		if length == 0 {
			out, chars = append(out, chars[0]), chars[1:]
			continue
		}
		for _, r := range n.Content {
			out = append(out, char{r, chars[length-1].start, chars[length-1].end})
		}
		chars = chars[length:]
	}
	return out
}

// compose is NFC. The marks that join a letter leave it its own place.
func compose(chars []char) []char {
	e := make(edits, 0, len(chars))
	for text := textOf(chars); len(text) > 0; {
		size := norm.NFC.NextBoundary(text, true)
		composed := norm.NFC.Bytes(text[:size])
		count, first := utf8.RuneCount(text[:size]), len(e)
		joined := max(count-utf8.RuneCount(composed), 0)
		e.replace(count-joined, composed)
		e[first].takes += joined
		text = text[size:]
	}
	return e.apply(chars)
}

func textOf(chars []char) []byte {
	text := make([]byte, 0, len(chars))
	for _, c := range chars {
		text = utf8.AppendRune(text, c.r)
	}
	return text
}

// edits are a new text, with how many old characters each new one takes. This
// is how Python's library tracks offsets, down to its flaw: characters removed
// from the very start are taken by none, so the offsets after them fall short.
type edits []edit

type edit struct {
	r     rune
	takes int
}

// replace puts text for the next count characters, one for one while both last.
func (e *edits) replace(count int, text []byte) {
	for _, r := range bytes.Runes(text) {
		*e, count = append(*e, edit{r, min(count, 1)}), max(count-1, 0)
	}
	if last := len(*e) - 1; last >= 0 {
		(*e)[last].takes += count
	}
}

// apply gives a new character the place of the first old one that it takes, or
// else of the last that was taken.
func (e edits) apply(old []char) []char {
	out, next := make([]char, len(e)), 0
	for i, edit := range e {
		from := old[next+min(edit.takes, 1)-1]
		out[i], next = char{edit.r, from.start, from.end}, next+edit.takes
	}
	return out
}
