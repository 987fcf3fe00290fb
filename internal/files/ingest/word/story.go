package word

import (
	"encoding/xml"
	"strings"

	"thence/document"
	"thence/internal/files/ingest/prose"
)

// A block is a paragraph or a table's row.
type block struct {
	kind   document.BlockKind
	level  int
	pieces []prose.Piece
}

func (b block) writeTo(out *prose.Builder) {
	out.Start(document.Block{Kind: b.kind, Level: b.level})
	out.Add(b.pieces...)
}

func piecesOf(text string) []prose.Piece {
	var pieces []prose.Piece
	for line := range strings.Lines(text) {
		gap := prose.LineGap
		for cell := range strings.SplitSeq(line, "\t") {
			pieces, gap = append(pieces, prose.Piece{Gap: gap, Text: cell}), prose.CellGap
		}
	}
	return pieces
}

// A story gathers the blocks of the body, a cell, a note or a text box.
type story struct {
	*reader
	blocks []block
	open   []prose.Piece // of the paragraph so far
	boxes  []block       // anchored in it; they follow it, so as not to cut a sentence
	look   look          // of the paragraph
	prompt bool          // within a form's placeholder
}

// story reads the contents of the element that was just opened.
func (r *reader) story() []block {
	s := story{reader: r}
	s.contents()
	s.endParagraph()
	return s.blocks
}

func (s *story) contents() {
	for e := range s.children() {
		s.element(e)
	}
}

func (s *story) element(e xml.StartElement) {
	switch e.Name.Local {
	case "del", "moveFrom", "Fallback", "rt", "sectPr", "rPr": // Fallback repeats a text box.
	case "p":
		s.look = nil
		s.contents()
		if s.look[dropCap] == 0 && (s.look[markGone] == 0 || s.look[outline] > 0 && len(s.open) > 0) {
			s.endParagraph()
		}
	case "pPr":
		s.look = s.properties()
	case "r":
		s.run()
	case "tbl":
		s.endParagraph()
		s.blocks = append(s.blocks, s.table()...)
	case "altChunk":
		s.endParagraph()
		s.blocks = append(s.blocks, s.chunk(attr(e, "id"))...)
	case "txbxContent":
		s.boxes = append(s.boxes, s.story()...)
	case "sdt":
		outer := s.prompt
		s.contents()
		s.prompt = outer
	case "showingPlcHdr":
		s.prompt = isOn(e)
	default:
		s.contents()
	}
}

func (s *story) endParagraph() {
	if len(s.open) > 0 {
		kind, level := s.look.kind()
		s.blocks = append(s.blocks, block{kind, level, s.open})
	}
	s.blocks = append(s.blocks, s.boxes...)
	s.open, s.boxes = nil, nil
}

func (s *story) run() {
	l := s.look
	for e := range s.children() {
		name := e.Name.Local
		switch {
		case name == "rPr":
			l = l.with(s.properties())
		case l[hidden] > 0 || s.prompt:
		case l[struck]+l[struckTwice] > 0:
			if name == "t" {
				s.out.Strike(s.content())
			}
		case name == "t":
			s.add(prose.Piece{Text: s.content(), Raised: l[superscript]+l[lifted] > 0})
		case name == "tab", name == "ptab":
			s.add(prose.Piece{Gap: prose.CellGap})
		case name == "br" && (attr(e, "type") == "page" || attr(e, "type") == "column"):
			s.add(prose.Piece{Gap: prose.WordGap})
		case name == "br", name == "cr":
			s.add(prose.Piece{Gap: prose.LineGap})
		case name == "noBreakHyphen":
			s.add(prose.Piece{Text: "-"})
		case name == "footnoteReference", name == "endnoteReference":
			s.noted[strings.TrimSuffix(name, "Reference")+attr(e, "id")] = true
		default:
			s.sawPicture = s.sawPicture || name == "drawing" || name == "pict"
			s.element(e)
		}
	}
}

func (s *story) add(p prose.Piece) {
	s.count(max(1, len(p.Text)))
	s.open = append(s.open, p)
}
