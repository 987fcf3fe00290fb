package document

import (
	"fmt"
	"strings"
)

// A Place is where a person finds some words in a file: on a page, on a line, or
// else in a paragraph under a heading. Numbers count from 1, and are zero where
// the file has none.
type Place struct {
	Page int
	// Line is the file's own. In a PDF it is the number in the margin beside the
	// start of the paragraph.
	Line int
	// Heading may be cut short. Paragraph counts paragraphs, items and rows from
	// it, or from the top.
	Heading   string
	Paragraph int
}

// Cite spells the place, as in `p. 2`, `line 7` or `“Background” ¶ 3`.
func (p Place) Cite() string {
	switch {
	case p.Page > 0:
		return fmt.Sprintf("p. %d", p.Page)
	case p.Line > 0:
		return fmt.Sprintf("line %d", p.Line)
	}
	var parts []string
	if p.Heading != "" {
		parts = append(parts, "“"+p.Heading+"”")
	}
	if p.Paragraph > 0 {
		parts = append(parts, fmt.Sprintf("¶ %d", p.Paragraph))
	}
	return strings.Join(parts, " ")
}
