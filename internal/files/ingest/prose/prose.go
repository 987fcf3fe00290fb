// Package prose builds plain text, and the blocks that it is laid out in, for
// the readers of marked-up and printed documents.
package prose

import (
	"fmt"

	"thence/document"
)

// A Document is what a reader of layouts gives.
type Document struct {
	Text     string
	Blocks   []document.Block
	Pages    []int  // the byte offset at which each page starts, if there are pages
	Date     string // of writing, as the file's metadata spells it
	Warnings []document.Warning
}

// Warn adds a warning about the whole document.
func (d *Document) Warn(code, format string, args ...any) {
	d.Warnings = append(d.Warnings, document.Warning{Code: code, Message: fmt.Sprintf(format, args...)})
}

// Bounds say how much a reader may take on.
type Bounds struct {
	Text     Bound // in bytes
	Unpacked Bound // in bytes
	Nesting  Bound // in levels
}

// A Bound is a limit, with the error for passing it.
type Bound struct {
	Most int64
	Err  error
}

// Check fails if n is over the limit.
func (b Bound) Check(n int) error {
	if int64(n) > b.Most {
		return b.Err
	}
	return nil
}
