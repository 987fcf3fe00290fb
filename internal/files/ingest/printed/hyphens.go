package printed

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"thence/internal/files/ingest/prose"
)

// A vocabulary holds a document's whole words, in lower case.
type vocabulary map[string]bool

func isNotLetter(r rune) bool { return !unicode.IsLetter(r) }

func vocabularyOf(pages []Page) vocabulary {
	words := vocabulary{}
	for _, page := range pages {
		broken := false
		for _, w := range page.Words {
			if !broken && !strings.HasSuffix(w.Text, "-") {
				words[strings.TrimFunc(strings.ToLower(w.Text), isNotLetter)] = true
			}
			broken = strings.HasSuffix(w.Text, "-")
		}
	}
	return words
}

// link sets the gap between the last piece of a line and the first of the next.
// It joins a word broken there, and keeps the hyphen of a compound.
func (v vocabulary) link(last, first *prose.Piece) {
	first.Gap = prose.WordGap
	stem, broken := strings.CutSuffix(last.Text, "-")
	if strings.HasSuffix(last.Text, "\u00AD") || last.Text != "–" && strings.HasSuffix(last.Text, "–") {
		first.Gap = prose.NoGap
	}
	if !broken || strings.Trim(stem, "-") == "" {
		return
	}
	first.Gap = prose.NoGap
	left := stem[len(strings.TrimRightFunc(stem, unicode.IsLetter)):]
	right := first.Text[:len(first.Text)-len(strings.TrimLeftFunc(first.Text, unicode.IsLetter))]
	if !strings.Contains(stem, "-") && !v.isCompound(strings.ToLower(left), right) {
		last.Text = stem
	}
}

func (v vocabulary) isCompound(left, right string) bool {
	const firstHalves = " well self non half mid long short high year month week day hour minute " +
		"two three five twenty thirty forty fifty sixty seventy eighty ninety "
	first, _ := utf8.DecodeRuneInString(right)
	right = strings.ToLower(right)
	switch {
	case v[left+right] && left != "" && right != "":
		return false
	case left == "" || !unicode.IsLower(first) || v[left+"-"+right]:
		return true
	}
	return strings.Contains(firstHalves, " "+left+" ") && len(right) > 2 || len(left) > 3 && v[left] && v[right]
}
