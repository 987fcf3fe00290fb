package prose

import (
	"strings"
	"unicode"

	"thence/document"
)

// A Gap is the white space due before the next word. A wider one wins.
type Gap int

// The gaps, from the narrowest.
const (
	NoGap Gap = iota
	WordGap
	CellGap
	LineGap
	BlockGap
)

// A Builder gathers text in which a blank line ends each block, and the cells of
// a row stay on one line, parted by tabs.
type Builder struct {
	// Next describes the block that the next word would start. With no Kind it
	// is a paragraph.
	Next document.Block

	text   []byte
	blocks []document.Block
	due    Gap
	raised []byte // a superscript that is not yet judged
	struck string // the first text that was struck out
}

// Gap asks for at least g before the next word. Two line breaks end a block.
func (b *Builder) Gap(g Gap) {
	if g > NoGap {
		b.settleRaised(' ')
	}
	if g == LineGap && b.due == LineGap {
		g = BlockGap
	}
	b.due = max(b.due, g)
}

// Start ends the current block, and describes the next.
func (b *Builder) Start(next document.Block) {
	b.Gap(BlockGap)
	b.Next = next
}

// Write adds text, in which all white space parts words.
func (b *Builder) Write(s string) {
	for _, r := range s {
		switch {
		case unicode.IsSpace(r):
			b.Gap(WordGap)
		case r == '\u00AD', r == '\u200B', r == '\uFEFF': // They only guide line breaks.
		case unicode.IsControl(r):
		case r > unicode.MaxASCII && strings.ContainsRune(superscripts, r) && b.afterDigit():
			b.Raise(string(r))
		default:
			b.settleRaised(r)
			b.put(string(r))
		}
	}
}

// A Piece is a gap and the text after it.
type Piece struct {
	Gap    Gap
	Text   string
	Raised bool
	Struck bool
}

// Add writes pieces.
func (b *Builder) Add(pieces ...Piece) {
	var struck []string
	for _, p := range pieces {
		switch b.Gap(p.Gap); {
		case p.Struck:
			struck = append(struck, p.Text)
		case p.Raised:
			b.Raise(p.Text)
		default:
			b.Write(p.Text)
		}
	}
	b.Strike(strings.Join(struck, " "))
}

func (b *Builder) afterDigit() bool {
	return b.due == NoGap && len(b.text) > 0 && unicode.IsDigit(rune(b.text[len(b.text)-1]))
}

func (b *Builder) put(s string) {
	if len(b.text) > 0 {
		b.text = append(b.text, [...]string{"", " ", "\t", "\n", "\n\n"}[b.due]...)
	}
	if len(b.text) == 0 || b.due == BlockGap {
		block := b.Next
		block.Start = len(b.text)
		if block.Kind == "" {
			block.Kind = document.Paragraph
		}
		b.blocks = append(b.blocks, block)
	}
	b.due = NoGap
	b.text = append(b.text, s...)
	b.blocks[len(b.blocks)-1].End = len(b.text)
}

// Strike notes text that is struck out, and so left out.
func (b *Builder) Strike(s string) {
	if b.struck == "" {
		b.struck = strings.Join(strings.Fields(s), " ")
	}
}

// Len returns the length of the text so far.
func (b *Builder) Len() int { return len(b.text) }

// Document returns all that was written.
func (b *Builder) Document() Document {
	b.settleRaised(' ')
	doc := Document{Text: string(b.text), Blocks: b.blocks}
	if b.struck != "" {
		doc.Warn("struck_out", "struck-out text was left out, starting with %.60q", b.struck)
	}
	return doc
}

// IsLabel reports whether a cell that spans rows is to be repeated in each: a
// date or a name is, but a sentence would tell of its events twice.
func IsLabel(cell string) bool {
	cell = strings.TrimSpace(cell)
	words := len(strings.Fields(cell))
	return len(cell) <= 80 && (!strings.HasSuffix(cell, ".") || words <= 5 && strings.ContainsAny(cell, "0123456789"))
}
