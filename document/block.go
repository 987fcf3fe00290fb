package document

import "sort"

// A Block is one piece of a file's layout. A document's blocks are in text
// order and do not overlap.
type Block struct {
	Kind BlockKind
	Span
	// Level is the depth of a heading, from 1.
	Level int
	// Page and Line are where the block starts in its file, from 1. Each is
	// zero if the file has none that a person could look up.
	Page, Line int

	// Date is when the block was written, in ISO 8601, if the layout says so:
	// the stamp of an entry, or the date of the message that the block is in.
	Date string
	// Speaker is who wrote it, if the layout says so.
	Speaker string
	// Quoted says that it is part of an earlier message, which the document quotes or forwards.
	Quoted bool
	// To and Subject are those of a Message. Semicolons part the names in To.
	To, Subject string
}

// BlockAt returns the block that holds a byte of the text, or else a zero Block.
func (d *Document) BlockAt(at int) Block {
	if i := sort.Search(len(d.Blocks), func(i int) bool { return d.Blocks[i].End > at }); i < len(d.Blocks) && d.Blocks[i].Start <= at {
		return d.Blocks[i]
	}
	return Block{}
}

// A BlockKind says what part a block plays in its file.
type BlockKind string

// The kinds of block.
const (
	Paragraph BlockKind = "paragraph"
	Heading   BlockKind = "heading"
	ListItem  BlockKind = "item"
	TableRow  BlockKind = "row"
	Entry     BlockKind = "entry"   // of a log or a chat, with its stamp
	Message   BlockKind = "message" // the head of an e-mail; its body is the blocks that follow
	Footnote  BlockKind = "footnote"
	// Furniture tells of nothing: a running head, a stamp, a signature, a disclaimer.
	Furniture BlockKind = "furniture"
)
