package export

import (
	"fmt"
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
		if !r.IsReal() || r.dateAside || w.Label == "" {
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

// footnotes explain the view's marks, and say what it leaves out.
func (v view) footnotes() (notes []string) {
	if slices.ContainsFunc(v.rows, func(r row) bool { return r.Guessed }) {
		notes = append(notes, guessMark+" marks a line whose place in the order is a guess.")
	}
	if omissions := v.omissions(); omissions != "" {
		notes = append(notes, omissions+".")
	}
	return notes
}

// omissions says how many lines of little worth the view leaves out, if any.
func (v view) omissions() string {
	var counts []string
	total := 0
	for _, worth := range []document.Worth{document.Notable, document.Minor} {
		if n := v.leftOut[worth]; n > 0 {
			counts, total = append(counts, fmt.Sprint(n, " ", worth)), total+n
		}
	}
	switch total {
	case 0:
		return ""
	case 1:
		return counts[0] + " line is not shown"
	}
	return strings.Join(counts, " and ") + " lines are not shown"
}
