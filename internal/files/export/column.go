package export

import (
	"slices"
	"strings"
	"time"

	"thence/document"
)

// guessMark stands in the date column of a line whose place is only a guess.
const guessMark = "?"

// setLooseDatesAside keeps the date column reading in order. A loose bound, such
// as "2012 or later" below "2017-11", is true but seems to go backwards, so it
// moves to its line's notes. The lines stay where the timeline has them.
func setLooseDatesAside(rows []row) {
	var reached time.Time
	for i, r := range rows {
		switch w := r.When; {
		case !r.IsReal() || w.Start.IsZero():
		case w.Start.Before(reached):
			rows[i].dateAside = w.Unit == document.NoUnit
		default:
			reached = w.Start
		}
	}
	// "before" names its last day, which no date below it may precede.
	var limit time.Time
	for i, r := range slices.Backward(rows) {
		w, end := r.When, r.When.End
		if !r.IsReal() || r.dateAside || w.Label == "" || r.IsRelative() {
			continue
		}
		if w.Unit == document.NoUnit && !w.Start.IsZero() {
			end = w.Start.AddDate(0, 0, 1)
		}
		if limit.IsZero() || !end.After(limit) {
			limit = end
		} else if w.Start.IsZero() {
			rows[i].dateAside = true
		}
	}
}

// includeNamedDays spells out that "before" and "after" include the day that they
// name, where a line of that very day stands on the other side.
func includeNamedDays(rows []row) {
	first, last := map[string]int{}, map[string]int{} // by day, the rows that are dated to it
	for i, r := range rows {
		if r.IsReal() && r.When.Unit >= document.Day {
			day := r.When.Start.Format(time.DateOnly)
			if _, seen := first[day]; !seen {
				first[day] = i
			}
			last[day] = i
		}
	}
	for i, r := range rows {
		side, day, _ := strings.Cut(r.When.Label, " ")
		if top, seen := first[day]; seen && r.IsReal() && (side == "before" && top < i || side == "after" && last[day] > i) {
			rows[i].When.Label = "on or " + r.When.Label
		}
	}
}

// columns returns what the date column shows of the row, and the notes that go with that.
func (r row) columns() (date string, notes []string) {
	switch {
	case r.dateAside:
		return "", append([]string{r.When.Label}, r.notes()...)
	case r.Guessed:
		return guessMark, r.notes()
	}
	return r.When.Label, r.notes()
}
