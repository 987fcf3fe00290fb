package document

import (
	"strings"
	"time"

	"thence/internal/calendar"
)

// An Interval is the stretch of time that a date names, from a century down to a
// second. The zero Interval names none.
type Interval struct {
	// Start and End are half-open. They hold the clock reading in UTC, unless
	// Zoned, when they are in the date's fixed zone.
	Start, End time.Time
	Zoned      bool
	Clock      bool // the date has a time of day
}

// IsZero reports whether i names no time.
func (i Interval) IsZero() bool { return i.Start.IsZero() && i.End.IsZero() }

// Reading returns i as its own clock shows it, without the zone.
func (i Interval) Reading() Interval {
	_, offset := i.Start.Zone()
	shift := time.Duration(offset) * time.Second
	return Interval{Start: i.Start.UTC().Add(shift), End: i.End.UTC().Add(shift), Clock: i.Clock}
}

// Window returns the window of what lies anywhere in i.
func (i Interval) Window() Window {
	if i.IsZero() {
		return Window{}
	}
	return Window{NewBound(i.Start, i.Clock, i.Zoned), NewBound(i.End.Add(-time.Second), i.Clock, i.Zoned)}
}

// NewBound returns the day that holds t or, if the clock counts, the second.
func NewBound(t time.Time, clock, zoned bool) Interval {
	if clock {
		return Interval{Start: t, End: t.Add(time.Second), Zoned: zoned, Clock: true}
	}
	day := calendar.Civil(t.Year(), int(t.Month()), t.Day())
	return Interval{Start: day, End: day.AddDate(0, 0, 1)}
}

// ISO spells the day or the second with which i starts in ISO 8601. It is empty for the zero Interval.
func (i Interval) ISO() string {
	switch {
	case i.IsZero():
		return ""
	case i.Zoned:
		return i.Start.Format(time.RFC3339)
	case i.Clock:
		return i.Start.Format("2006-01-02T15:04:05")
	}
	return i.Start.Format(time.DateOnly)
}

// A Window bounds a moment, such as an event's start. Each bound is a day or a
// second, and is included. It is zero where nothing bounds the moment.
type Window struct{ Earliest, Latest Interval }

// ParseWindow reads bounds that are spelled in ISO 8601. Either may be empty.
func ParseWindow(earliest, latest string) Window { return Window{parseDay(earliest), parseDay(latest)} }

// parseDay is ParseInterval for a full date, with or without a time of day.
func parseDay(iso string) Interval {
	day, _, _ := strings.Cut(iso, "T")
	for _, value := range []string{iso, day} { // 24:00 and leap seconds are within their day.
		if i, ok := ParseInterval(value); ok && i.Start.Format(time.DateOnly) == day {
			return i
		}
	}
	return Interval{}
}

// Narrowed returns what both windows allow. They must agree.
func (w Window) Narrowed(other Window) Window {
	if own, theirs := comparably(w.Earliest, other.Earliest); own.IsZero() || !theirs.IsZero() && theirs.Start.After(own.Start) {
		w.Earliest = other.Earliest
	}
	if own, theirs := comparably(w.Latest, other.Latest); own.IsZero() || !theirs.IsZero() && theirs.End.Before(own.End) {
		w.Latest = other.Latest
	}
	return w
}

// comparably goes by the clock readings, unless both have a zone.
func comparably(a, b Interval) (Interval, Interval) {
	if a.Zoned && b.Zoned {
		return a, b
	}
	return a.Reading(), b.Reading()
}

// ReadDates gives times, events and lines their typed dates from the spelled ones.
// Only a document that was built or changed by hand needs it.
func (d *Document) ReadDates() {
	for i, t := range d.Times {
		d.Times[i].SetValue(t.Value)
	}
	for i, e := range d.Events {
		d.Events[i].Starts, d.Events[i].Ends = ParseWindow(e.Earliest, e.Latest), ParseWindow(e.EndEarliest, e.EndLatest)
	}
	for i, l := range d.Lines {
		d.Lines[i].Starts = ParseWindow(l.Earliest, l.Latest)
	}
}
