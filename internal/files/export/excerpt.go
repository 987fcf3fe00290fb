package export

import (
	"slices"
	"sort"
	"strings"

	"thence/document"
	"thence/internal/solve/chronology"
)

// elision stands for the text between two passages.
const elision = "\n\n[…]\n\n"

// excerpts cuts documents down to the passages that rows cite, so that a narrowed
// copy gives nothing else away. It drops those that no row cites, and renumbers the rows' sources.
func excerpts(entries []Entry, rows []row) (cut []Entry) {
	cited := make([][]*place, len(entries))
	for _, r := range rows {
		for i, p := range r.places {
			cited[p.Index] = append(cited[p.Index], &r.places[i])
		}
	}
	for i, places := range cited {
		var events []document.Span
		for _, p := range places {
			events, p.Index = append(events, p.Event.Span), len(cut)
		}
		if events != nil {
			cut = append(cut, Entry{Doc: excerpt(entries[i].Doc, chronology.Passages(entries[i].Doc, events))})
		}
	}
	return cut
}

// excerpt returns what a page shows of doc, within passages that are in order and apart.
func excerpt(doc *document.Document, passages []document.Span) *document.Document {
	var text strings.Builder
	shifts, end := make([]int, len(passages)), 0
	for i, p := range passages {
		if gap := doc.Text[end:p.Start]; strings.TrimSpace(gap) == "" {
			text.WriteString(gap)
		} else if i > 0 {
			text.WriteString(elision)
		}
		shifts[i], end = text.Len()-p.Start, p.End
		text.WriteString(doc.Text[p.Start:p.End])
	}
	moved := func(s document.Span) (document.Span, bool) {
		i := sort.Search(len(passages), func(i int) bool { return passages[i].End >= s.End })
		if i == len(passages) || s.Start < passages[i].Start {
			return document.Span{}, false
		}
		return document.Span{Start: s.Start + shifts[i], End: s.End + shifts[i]}, true
	}
	isOutside := func(s document.Span) bool { _, ok := moved(s); return !ok && s != document.Span{} }

	cut := &document.Document{ID: doc.ID, File: doc.File, Date: doc.Date, Text: text.String()}
	kept := map[string]bool{document.CreationTimeID: true}
	for _, t := range doc.Times {
		if t.Span, kept[t.ID] = moved(t.Span); kept[t.ID] {
			cut.Times = append(cut.Times, t)
		}
	}
	for _, e := range doc.Events {
		if e.Span, kept[e.ID] = moved(e.Span); kept[e.ID] {
			cut.Events = append(cut.Events, e)
		}
	}
	for i, e := range cut.Events { // Reasons quote the words that they name.
		cut.Events[i].Reasons = slices.DeleteFunc(slices.Clone(e.Reasons), func(r document.Reason) bool {
			return isOutside(r.Span) || slices.ContainsFunc(r.Mentions, func(id string) bool { return !kept[id] })
		})
	}
	return cut
}
