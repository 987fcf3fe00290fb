package chronology

import (
	"slices"
	"time"

	"thence/document"
	"thence/internal/read/timex"
)

// A Filter narrows a chronology. The zero value keeps every line.
type Filter struct {
	// About keeps the lines that concern any of these people or things.
	About []string
	// From and To keep the lines that may lie from the start of the one to the
	// end of the other. Each is zero where it sets no limit.
	From, To timex.Interval
}

// IsZero reports whether f keeps every line.
func (f Filter) IsZero() bool { return len(f.About) == 0 && f.From.End.IsZero() && f.To.End.IsZero() }

// IsEmpty reports whether From is after To.
func (f Filter) IsEmpty() bool { return isBefore(f.To, f.From) }

// Mark notes which lines of doc are to be left out, and Narrow then does that.
// In between, they can still help Merge to place the others.
func (f Filter) Mark(doc *document.Document, lines []Line) {
	if len(f.About) > 0 && len(lines) > 0 {
		for i, is := range concern(doc, lines, f.About) {
			lines[i].offTopic = !is
		}
	}
	if f.From.End.IsZero() && f.To.End.IsZero() {
		return
	}
	reaches := reaches(doc)
	for i, l := range lines {
		r := reaches[l.Reports[0].Event.ID]
		if l.Until.IsBounded() && l.Until.End.After(r.last.End) && !r.last.End.IsZero() {
			r.last = timex.Interval{Start: l.Until.Start, End: l.Until.End, Zoned: l.Until.Zoned}
		}
		lines[i].outOfRange = isBefore(r.last, f.From) || isBefore(f.To, r.first)
	}
}

// Narrow drops the lines that a Filter has marked.
func Narrow(lines []Line) []Line {
	return slices.DeleteFunc(lines, func(l Line) bool { return l.offTopic || l.outOfRange })
}

// A stretch is the first and the last time at which an event may be going on.
type stretch struct{ first, last timex.Interval }

// reaches returns the stretch of each event. One without a date of its own lies
// between its dated neighbours on the timeline.
func reaches(doc *document.Document) map[string]stretch {
	events := make(map[string]document.Event, len(doc.Events))
	for _, e := range doc.Events {
		events[e.ID] = e
	}
	order, found := slices.Concat(doc.Timeline...), make(map[string]stretch, len(doc.Events))
	var first, last timex.Interval
	for _, id := range order {
		if own, ok := timex.Bounds(events[id].Earliest); ok && (first.End.IsZero() || own.Start.After(first.Start)) {
			first = own
		}
		found[id] = stretch{first: first}
	}
	for _, id := range slices.Backward(order) {
		e := events[id]
		if own, ok := timex.Bounds(e.Latest); ok && (last.End.IsZero() || own.End.Before(last.End)) {
			last = own
		}
		r := stretch{found[id].first, last}
		if e.EndEarliest != "" {
			r.last, _ = timex.Bounds(e.EndLatest)
		} else if e.Status == document.Ongoing {
			r.last, _ = timex.Bounds(doc.Date)
		}
		found[id] = r
	}
	return found
}

// isBefore reports whether a is over when b starts. It goes by the clock
// readings unless both have a zone, and is false if either is zero.
func isBefore(a, b timex.Interval) bool {
	if a.End.IsZero() || b.End.IsZero() {
		return false
	}
	if a.Zoned && b.Zoned {
		return !a.End.After(b.Start)
	}
	return !reading(a.End).After(reading(b.Start))
}

func reading(t time.Time) time.Time {
	_, offset := t.Zone()
	return t.UTC().Add(time.Duration(offset) * time.Second)
}
