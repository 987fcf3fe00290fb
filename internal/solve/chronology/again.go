package chronology

import (
	"slices"

	"thence/document"
	"thence/internal/read/anchor"
)

// Repeat gives a line for each further date of an event, as in "sent on 3 March
// and 5 April". The timeline has the event once, at its first date.
func Repeat(doc *document.Document, again []anchor.Tie) {
	if len(again) == 0 {
		return
	}
	byEvent := make(map[string]document.Line, len(doc.Lines))
	for _, l := range doc.Lines {
		byEvent[eventID(l)] = l
	}
	var extra []document.Line
	for _, tie := range again {
		line, ok := byEvent[doc.Events[tie.Event].ID]
		interval, known := doc.Times[tie.Time].Bounds()
		if !ok || !known || !line.IsReal() || !line.When.IsBounded() {
			continue
		}
		line.SetStarts(interval.Window())
		if when := (document.Event{Starts: line.Starts}).When(doc.Date); when.IsBounded() && !when.Within(line.When) && !line.When.Within(when) {
			line.When, line.Until, line.Inferred = when, document.When{}, false
			extra = append(extra, line)
		}
	}
	slices.SortStableFunc(extra, func(a, b document.Line) int { return a.When.Start.Compare(b.When.Start) })
	lines := make([]document.Line, 0, len(doc.Lines)+len(extra))
	for _, l := range doc.Lines {
		for len(extra) > 0 && (!l.IsReal() || l.When.From.After(extra[0].When.Start)) {
			lines, extra = append(lines, extra[0]), extra[1:]
		}
		lines = append(lines, l)
	}
	doc.Lines = append(lines, extra...)
}

// isRepeated reports whether a line is one that Repeat has added.
func isRepeated(l document.Line) bool {
	return !l.IsRelative() && l.Earliest != l.Sources[0].Event.Earliest
}
