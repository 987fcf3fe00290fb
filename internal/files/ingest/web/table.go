package web

import (
	"strconv"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"thence/document"
	"thence/internal/files/ingest/prose"
)

const (
	maxColumns = 1000
	// maxRepeated bounds what spanning cells add to a text, in bytes.
	maxRepeated = 10_000_000
)

func isCell(n *html.Node) bool { return n.DataAtom == atom.Td || n.DataAtom == atom.Th }

// isLayout reports whether a table only places the parts of a page.
func isLayout(table *html.Node) bool {
	if role := Attr(table, "role"); role == "presentation" || role == "none" {
		return true
	}
	for n := range table.Descendants() {
		if n.DataAtom == atom.Table {
			return true
		}
	}
	return false
}

// A span is a cell that reaches into the rows below.
type span struct {
	rows  int
	label string // what is repeated in them
}

// table writes each row as a line, with the labels that reach into it from above.
func (r *renderer) table(table *html.Node, s setting) {
	for group := range table.ChildNodes() {
		if group.DataAtom != atom.Thead && group.DataAtom != atom.Tbody && group.DataAtom != atom.Tfoot {
			r.render(group, s)
			continue
		}
		spans := map[int]span{}
		for row := range group.ChildNodes() {
			if row.DataAtom == atom.Tr && !isStruck(row) && holdsValues(row, len(spans)) {
				r.row(row, spans, s)
				continue
			}
			r.render(row, s)
			if row.DataAtom == atom.Tr {
				passRow(spans)
			}
		}
	}
}

// holdsValues tells a row of data from one whose cells hold parts of a page.
func holdsValues(row *html.Node, spanned int) bool {
	const manyBlocks = 12
	cells, blocks, headings := spanned, 0, 0
	for n := range row.Descendants() {
		switch {
		case isCell(n):
			cells++
		case isHeading(n):
			headings++
		case isBlock(n) || n.DataAtom == atom.Br:
			blocks++
		}
	}
	return cells > 1 && blocks < manyBlocks*cells && (headings == 0 || blocks == 0)
}

func (r *renderer) row(row *html.Node, spans map[int]span, s setting) {
	outer := r.Next.Kind
	r.Gap(prose.BlockGap)
	r.Next.Kind, s.inCell = document.TableRow, true
	column := 0
	repeatSpans := func() {
		for ; spans[column].rows > 0; column++ {
			if r.repeated += len(spans[column].label); r.repeated < maxRepeated {
				r.Write(spans[column].label)
				r.Gap(prose.CellGap)
			}
		}
	}
	for cell := range row.ChildNodes() {
		if !isCell(cell) {
			r.render(cell, s)
			continue
		}
		repeatSpans()
		label := ""
		if isStruck(cell) {
			r.Strike(textOf(cell))
		} else {
			r.children(cell, s)
			label = labelOf(cell)
		}
		r.Gap(prose.CellGap)
		rows := number(cell, "rowspan")
		for range min(max(1, number(cell, "colspan")), maxColumns-column) {
			if rows > 1 {
				spans[column], label = span{rows, label}, ""
			}
			column++
		}
	}
	repeatSpans()
	passRow(spans)
	r.Gap(prose.BlockGap)
	r.Next.Kind = outer
}

func passRow(spans map[int]span) {
	for column, s := range spans {
		if s.rows--; s.rows > 0 {
			spans[column] = s
		} else {
			delete(spans, column)
		}
	}
}

func labelOf(cell *html.Node) string {
	if number(cell, "rowspan") < 2 {
		return ""
	}
	var own renderer
	own.children(cell, setting{inCell: true})
	if text := own.Document().Text; prose.IsLabel(text) {
		return text
	}
	return ""
}

// number reads a rowspan or colspan. A rowspan of 0 lasts to the end of its group.
func number(cell *html.Node, name string) int {
	n, err := strconv.Atoi(Attr(cell, name))
	if n == 0 && err == nil && name == "rowspan" {
		return 1 << 30
	}
	return n
}
