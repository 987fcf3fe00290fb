package chronology

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"thence/document"
	"thence/internal/read/timex"
)

// A Filter narrows a chronology. The zero value leaves out only the minor lines.
type Filter struct {
	// Least is the least worth of a line that is kept. It is Notable if empty.
	Least document.Worth
	// About keeps the lines that concern any of these people or things.
	About []string
	// From and To keep the lines that may lie from the start of the one to the
	// end of the other. Each is zero where it sets no limit.
	From, To timex.Interval
	// Only, if set, keeps the lines that a person has chosen. It sees them once they are merged.
	Only func(document.Line) bool
}

// NewFilter checks and reads a filter as a person gives it. An error starts with
// the name of the setting that is at fault: worth, about, from or to.
func NewFilter(least document.Worth, about []string, from, to string, order timex.DateOrder) (f Filter, err error) {
	if !slices.Contains([]document.Worth{"", document.Key, document.Notable, document.Minor}, least) {
		return f, fmt.Errorf("worth must be key, notable or minor, not %q", least)
	}
	for _, name := range about {
		if !strings.ContainsFunc(name, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }) {
			return f, fmt.Errorf("about needs a name, not %q", name)
		}
	}
	f.Least, f.About = least, about
	if f.From, err = parseLimit("from", from, order); err != nil {
		return f, err
	}
	if f.To, err = parseLimit("to", to, order); err != nil {
		return f, err
	}
	if isBefore(endOf(f.To), startOf(f.From)) {
		return f, fmt.Errorf("from %s is later than the other limit, %s", from, to)
	}
	return f, nil
}

func parseLimit(name, typed string, order timex.DateOrder) (timex.Interval, error) {
	if typed == "" {
		return timex.Interval{}, nil
	}
	iso, err := timex.Setting{Order: order}.Parse(typed)
	if err != nil {
		return timex.Interval{}, fmt.Errorf("%s must be a date such as 2024, July 2024, 2024-07-31 or 2024-07-31T09:15: %w", name, err)
	}
	limit, _ := timex.Bounds(iso)
	return limit, nil
}

// Narrows reports whether f leaves out more than the minor lines.
func (f Filter) Narrows() bool {
	return f.Least == document.Key || len(f.About) > 0 || f.hasLimits() || f.Only != nil
}

func (f Filter) hasLimits() bool { return !f.From.End.IsZero() || !f.To.End.IsZero() }

func (f Filter) least() document.Worth { return cmp.Or(f.Least, document.Notable) }

func (f Filter) mark(doc *document.Document) []marked {
	lines := make([]marked, len(doc.Lines))
	for i, l := range doc.Lines {
		lines[i].Line = l
	}
	if len(f.About) > 0 && len(lines) > 0 {
		for i, is := range concern(doc, f.About, f.least()) {
			lines[i].offTopic = !is
		}
	}
	if f.hasLimits() {
		for i, r := range reaches(doc) {
			lines[i].outOfRange = isBefore(r.last, startOf(f.From)) || isBefore(endOf(f.To), r.first)
		}
	}
	return lines
}

// An edge is one end of a stretch of time. It is zero where the stretch is open.
type edge struct {
	time.Time
	zoned bool
}

func startOf(i timex.Interval) edge { return edge{i.Start, i.Zoned} }
func endOf(i timex.Interval) edge   { return edge{i.End, i.Zoned} }

// A stretch is the time in which an event may be going on.
type stretch struct{ first, last edge }

// reaches returns the stretch of each line. One without a date of its own lies
// between its dated neighbours on the timeline.
func reaches(doc *document.Document) []stretch {
	ranks, found := ranksOf(doc), make([]stretch, len(doc.Lines))
	var order []int
	for i, l := range doc.Lines {
		if w := l.When; isRepeated(l) {
			found[i] = stretch{edge{w.From, w.Zoned}, edge{w.To, w.Zoned}}
		} else {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return ranks[eventID(doc.Lines[a])] - ranks[eventID(doc.Lines[b])] })

	written := doc.Written()
	var first, last edge
	for _, i := range order {
		if w := doc.Lines[i].When; w.From.After(first.Time) {
			first = edge{w.From, w.Zoned}
		}
		found[i].first = first
	}
	for _, i := range slices.Backward(order) {
		l := doc.Lines[i]
		if w := l.When; !w.To.IsZero() && (last.IsZero() || w.To.Before(last.Time)) {
			last = edge{w.To, w.Zoned}
		}
		found[i].last = last
		if e := l.Sources[0].Event; !e.Ends.Earliest.IsZero() {
			found[i].last = edge{e.Ending().To, e.Ending().Zoned}
		} else if l.Status == document.Ongoing {
			found[i].last = edge{written.To, written.Zoned}
		}
	}
	return found
}

// isBefore reports whether what has the given end is over by start. It goes by
// the clock readings unless both have a zone, and is false if either is open.
func isBefore(end, start edge) bool {
	if end.IsZero() || start.IsZero() {
		return false
	}
	if end.zoned && start.zoned {
		return !end.After(start.Time)
	}
	return !reading(end.Time).After(reading(start.Time))
}

func reading(t time.Time) time.Time {
	_, offset := t.Zone()
	return t.UTC().Add(time.Duration(offset) * time.Second)
}
