package ingest

import (
	"encoding/json"
	"slices"

	"thence/document"
	"thence/internal/schema"
)

// takeLayout keeps the blocks and pages of a record that Thence wrote. Other
// programs use these names for other things, so what does not fit is ignored.
func (d *Document) takeLayout(blocks, source json.RawMessage) {
	var given []schema.Block
	if json.Unmarshal(blocks, &given) != nil || len(given) == 0 {
		return
	}
	offsets, end := newOffsets(d.Text), 0
	layout := make([]document.Block, len(given))
	for i, b := range given {
		span, err := offsets.span(b.Start, b.End)
		if err != nil || span.Start < end || b.Kind == "" {
			return
		}
		layout[i] = document.Block{
			Kind: document.BlockKind(b.Kind), Span: span, Level: b.Level, Page: b.Page, Line: b.Line, Date: b.Date, Speaker: b.Speaker,
			Quoted: b.Quoted, To: b.To, Subject: b.Subject,
		}
		end = span.End
	}
	d.Blocks = layout

	var from schema.Source
	if json.Unmarshal(source, &from) != nil || len(from.Pages) == 0 || !slices.IsSorted(from.Pages) || from.Pages[0] < 0 || slices.Max(from.Pages) >= len(offsets) {
		return
	}
	for _, at := range from.Pages {
		d.Pages = append(d.Pages, offsets[at])
	}
}
