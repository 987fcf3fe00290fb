package ingest

import (
	"strings"
	"unicode"
)

// A gap is the white space due before the next word. A wider one wins.
type gap int

const (
	noGap gap = iota
	wordGap
	cellGap
	lineGap
	paragraphGap
)

// prose builds plain text from a marked-up document: paragraphs end with a
// blank line, and the cells of a row stay on one line, parted by tabs.
type prose struct {
	text   strings.Builder
	due    gap
	inCell int
}

func (p *prose) gap(g gap) {
	switch {
	case p.inCell > 0 && g > cellGap:
		g = wordGap
	case g == lineGap && p.due == lineGap:
		g = paragraphGap
	}
	p.due = max(p.due, g)
}

func (p *prose) write(s string) {
	for _, r := range s {
		switch {
		case unicode.IsSpace(r):
			p.gap(wordGap)
		case r == '\u00AD', r == '\u200B', r == '\uFEFF': // They only guide line breaks.
		default:
			if p.text.Len() > 0 {
				p.text.WriteString([...]string{"", " ", "\t", "\n", "\n\n"}[p.due])
			}
			p.due = noGap
			p.text.WriteRune(r)
		}
	}
}

func (p *prose) String() string { return p.text.String() }
