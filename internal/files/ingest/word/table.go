package word

import (
	"slices"
	"strconv"

	"thence/document"
	"thence/internal/files/ingest/prose"
)

// A table gathers rows, each as one line with the labels that reach into it from above.
type table struct {
	*reader
	blocks []block
	above  map[int][]block // the cell that last began in each column

	cells   [][]block // of the current row
	column  int
	deleted bool
}

// table reads the table that was just opened.
func (r *reader) table() []block {
	t := table{reader: r, above: map[int][]block{}}
	t.contents()
	return t.blocks
}

func (t *table) contents() {
	for e := range t.children() {
		switch e.Name.Local {
		case "tr":
			t.cells, t.column, t.deleted = nil, 0, false
			if t.contents(); !t.deleted {
				t.endRow()
			}
		case "trPr", "sdt", "sdtContent", "customXml", "ins", "moveTo":
			t.contents()
		case "del":
			t.deleted = true
		case "gridBefore":
			t.column, _ = strconv.Atoi(attr(e, "val"))
		case "tc":
			t.cell()
		}
	}
}

func (t *table) cell() {
	s := story{reader: t.reader}
	width, continues := 1, false
	for e := range t.children() {
		if e.Name.Local != "tcPr" {
			s.element(e)
			continue
		}
		for property := range t.children() {
			switch property.Name.Local {
			case "gridSpan":
				width, _ = strconv.Atoi(attr(property, "val"))
			case "vMerge":
				continues = attr(property, "val") != "restart"
			}
		}
	}
	s.endParagraph()
	if continues && len(s.blocks) == 0 {
		s.blocks = t.above[t.column]
		t.count(len(textOf(s.blocks)))
	} else if t.above[t.column] = nil; prose.IsLabel(textOf(s.blocks)) {
		t.above[t.column] = s.blocks
	}
	t.cells = append(t.cells, s.blocks)
	t.column += max(1, width)
}

// endRow writes the row as a line, unless its cells only place parts of a page.
func (t *table) endRow() {
	all := slices.Concat(t.cells...)
	if len(t.cells) < 2 || len(all) > len(t.cells) && slices.ContainsFunc(all, func(b block) bool { return b.kind == document.TableRow || b.kind == document.Heading }) {
		t.blocks = append(t.blocks, all...)
		return
	}
	row := block{kind: document.TableRow}
	for _, b := range all {
		row.pieces = append(row.pieces, prose.Piece{Gap: prose.CellGap})
		for _, p := range b.pieces {
			if p.Gap == prose.LineGap {
				p.Gap = prose.WordGap
			}
			row.pieces = append(row.pieces, p)
		}
	}
	if len(all) > 0 {
		t.blocks = append(t.blocks, row)
	}
}

func textOf(blocks []block) string {
	var out prose.Builder
	for _, b := range blocks {
		b.writeTo(&out)
	}
	return out.Document().Text
}
