package export

import (
	"fmt"
	"slices"

	"thence/document"
	"thence/internal/page"
)

// sourceKey names a line among those of some documents, by one of its sources.
func sourceKey(l document.Line, s document.Source) string {
	if len(l.Sources) == 1 && l.Earliest != s.Event.Earliest { // The event has another line, on another date.
		return fmt.Sprint(s.Index, " ", s.Event.ID, " ", l.Earliest)
	}
	return fmt.Sprint(s.Index, " ", s.Event.ID)
}

// LinesWithKeys returns a test of whether a line is one of those that the page has named.
func LinesWithKeys(keys []string) func(document.Line) bool {
	keys = slices.Sorted(slices.Values(keys))
	return func(l document.Line) bool {
		return slices.ContainsFunc(l.Sources, func(s document.Source) bool {
			_, ok := slices.BinarySearch(keys, sourceKey(l, s))
			return ok
		})
	}
}

// markPinnedOrder marks the lines between which a pin has set an order.
func markPinnedOrder(doc *document.Document, number int, lines []page.Line, index map[eventKey]int) {
	for _, r := range doc.Relations {
		from, isEvent := index[eventKey{number, r.From}]
		if to, ok := index[eventKey{number, r.To}]; ok && isEvent && r.Basis == document.ByPin {
			lines[from].Pinned, lines[to].Pinned = true, true
		}
	}
}

// tellRepeatsApart gives each of an event's several lines the time that dates
// it, since that is all that a correction can tell it by.
func tellRepeatsApart(entries []Entry, lines []page.Line) {
	counts := map[eventKey]int{}
	for _, l := range lines {
		counts[eventKey{l.Sources[0].Document, l.Sources[0].Event}]++
	}
	for i, l := range lines {
		s := l.Sources[0]
		if len(l.Sources) > 1 || counts[eventKey{s.Document, s.Event}] < 2 {
			continue
		}
		doc := entries[s.Document].Doc
		event := doc.Events[slices.IndexFunc(doc.Events, func(e document.Event) bool { return e.ID == s.Event })]
		nearest := len(doc.Text)
		for _, t := range doc.Times {
			interval, known := t.Bounds()
			if apart := max(t.Start-event.End, event.Start-t.End); known && interval.Start.Equal(l.Bounds.From) && apart < nearest {
				lines[i].Time, nearest = t.ID, apart
			}
		}
	}
}
