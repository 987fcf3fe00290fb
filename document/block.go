package document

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
