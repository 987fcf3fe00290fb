package mcp

import (
	"fmt"
	"strings"

	"thence/internal/files/export"
)

// The bounds, in bytes, on a reply and on one item of a list in it.
const (
	maxReply = 12_000
	maxItem  = 1_500
)

func clip(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	return strings.ToValidUTF8(s[:limit-len("…")], "") + "…"
}

// brief makes of a document's words one short line, so that they cannot pass for another item.
func brief(s string) string { return clip(export.Plain(s), 400) }

// page lists the items from offset on, as many as fit, and says how to get the rest.
func page(noun string, total, offset int, item func(int) string) string {
	const roomForNotes = 1_000
	if offset >= total {
		return fmt.Sprintf("%s: %d in all, and none from offset %d on.", noun, total, offset)
	}
	var items strings.Builder
	end := offset
	for ; end < total; end++ {
		next := "\n" + clip(item(end), maxItem)
		if items.Len()+len(next) > maxReply-roomForNotes {
			fmt.Fprintf(&items, "\nFor more, repeat the call with offset %d.", end)
			break
		}
		items.WriteString(next)
	}
	return fmt.Sprintf("%s %d to %d of %d:%s", noun, offset+1, end, total, &items)
}

// some lists the first few items under a heading, or is empty if there are none.
func some(heading string, items []string) string {
	const most = 8
	if len(items) == 0 {
		return ""
	}
	list := fmt.Sprintf("\n%s (%d):", heading, len(items))
	for _, item := range items[:min(most, len(items))] {
		list += "\n" + clip(export.Plain(item), 600)
	}
	if len(items) > most {
		list += "\n…"
	}
	return list
}
