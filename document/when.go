package document

import (
	"fmt"
	"time"
)

// A When is what is known of the time at which something starts or ends.
type When struct {
	// Label is for a reader: "2024-07", "2024-09-11 14:05", "before 2024-07-31".
	// It is empty if the bounds say no more than the tense does.
	Label string
	// Start and End are half-open. Each is zero where Label gives no bound.
	Start, End time.Time
	// Unit is the precision of a label that names one stretch of the calendar.
	Unit Unit
	// Zoned is set if the times have a zone. If not, they hold the clock reading in UTC.
	Zoned bool

	// From and To are the bounds in full, even where Label leaves one out.
	From, To time.Time
}

// A Unit is the precision of a date. Finer units compare greater.
type Unit int

// The units. A range or an open bound has none.
const (
	NoUnit Unit = iota
	Decade
	Year
	Quarter
	Month
	Week
	Day
	Minute
	Second
)

// IsBounded reports whether the event has both an earliest and a latest start.
func (w When) IsBounded() bool { return !w.Start.IsZero() && !w.End.IsZero() }

// Within reports whether w lies within other's bounds.
func (w When) Within(other When) bool {
	return (other.From.IsZero() || !w.From.IsZero() && !w.From.Before(other.From)) &&
		(other.To.IsZero() || !w.To.IsZero() && !w.To.After(other.To))
}

// NewWhen reads bounds that are spelled as an Event's are, in a text with the
// given date of writing. Any of the three may be empty.
func NewWhen(earliest, latest, written string) When {
	return ParseWindow(earliest, latest).WhenAsOf(parseDay(written))
}

// When labels the window.
func (w Window) When() When { return w.WhenAsOf(Interval{}) }

// WhenAsOf labels the window for a text that was written at now, which may be zero.
func (w Window) WhenAsOf(now Interval) When { return label(w.Earliest, w.Latest, now) }

func label(first, last, now Interval) When {
	hasFirst, hasLast, hasNow := !first.IsZero(), !last.IsZero(), !now.IsZero()
	w := When{Start: first.Start, End: last.End, Zoned: first.Zoned || last.Zoned, From: first.Start, To: last.End}
	if hasFirst && hasLast && w.name() {
		return w
	}
	// That the past precedes the writing, and the future follows it, is no news.
	switch {
	case !hasNow:
	case hasLast && last.End.Equal(now.End) && (!hasFirst || !w.isShort()):
		if hasFirst && w.nameRest(now) {
			return w
		}
		w.End, hasLast = time.Time{}, false
	case hasFirst && first.Start.Equal(now.Start) && !hasLast:
		w.Start, hasFirst = time.Time{}, false
	}
	switch {
	case hasFirst && hasLast:
		w.Label = w.rangeLabel()
	case hasFirst && isNewYear(w.Start):
		w.Label = w.Start.Format("2006") + " or later"
	case hasLast && isNewYear(w.End):
		w.Label = last.Start.Format("2006") + " or earlier"
	case hasFirst:
		w.Label = "after " + w.point(first.Start, first.Clock)
	case hasLast:
		w.Label = "before " + w.point(last.Start, last.Clock)
	}
	return w
}

// When returns when one of its events starts. What a message tells as
// done is labelled "on or before" its day, since a mailbox has no one date.
func (d *Document) When(e Event) When {
	b := d.BlockAt(e.Start)
	if b.Date == "" || b.Kind == Entry {
		return e.When(d.Date)
	}
	w := e.When(b.Date)
	switch sent := parseDay(b.Date); {
	case b.Kind == Message && w.Unit == Second:
		return w.toMinute()
	case sent.IsZero() || w.To.IsZero() || !w.End.IsZero():
	case w.Label == "":
		w.End, w.Label = w.To, "on or before "+sent.Start.Format(time.DateOnly)
	default:
		return e.When("")
	}
	return w
}

// toMinute leaves the seconds out of a label. From and To keep them.
func (w When) toMinute() When {
	w.Start = w.Start.Truncate(time.Minute)
	w.End = w.Start.Add(time.Minute)
	w.name()
	return w
}

// Written returns the document's Date, which has no bounds if it is unknown.
func (d *Document) Written() When { return NewWhen(d.Date, d.Date, "") }

// Ending returns the bounds of the event's end.
func (e Event) Ending() When { return e.Ends.When() }

// Until is Ending, if its bounds are close enough to tell a reader more than
// those of the start. Otherwise it is zero.
func (e Event) Until() When {
	if e.Ends.Earliest.IsZero() {
		return When{}
	}
	start, end := e.Starts.When(), e.Ending()
	if !end.IsBounded() || end.Label == start.Label || end.Unit == NoUnit && start.Unit == NoUnit {
		return When{}
	}
	return end
}

// isShort reports whether the bounds are within one day.
func (w When) isShort() bool {
	// A day has no zone, so only the calendar can compare it with a clock that has one.
	return w.End.Sub(w.Start) < 24*time.Hour || w.Start.Format(time.DateOnly) == w.End.Format(time.DateOnly)
}

// name labels bounds that are exactly one unit, and reports whether they are.
func (w *When) name() bool {
	s := w.Start
	isDay := isMidnight(s)
	isMonth := isDay && s.Day() == 1
	isYear := isMonth && s.Month() == time.January
	is := func(years, months, days int) bool { return s.AddDate(years, months, days).Equal(w.End) }
	switch length := w.End.Sub(s); {
	case isYear && s.Year()%10 == 0 && is(10, 0, 0):
		w.Unit, w.Label = Decade, s.Format("2006")+"s"
	case isYear && is(1, 0, 0):
		w.Unit, w.Label = Year, s.Format("2006")
	case isMonth && s.Month()%3 == 1 && is(0, 3, 0):
		w.Unit, w.Label = Quarter, fmt.Sprintf("%s Q%d", s.Format("2006"), s.Month()/3+1)
	case isMonth && is(0, 1, 0):
		w.Unit, w.Label = Month, s.Format("2006-01")
	case isDay && s.Weekday() == time.Monday && is(0, 0, 7):
		w.Unit, w.Label = Week, "week of "+s.Format(time.DateOnly)
	case isDay && is(0, 0, 1):
		w.Unit, w.Label = Day, s.Format(time.DateOnly)
	case length == time.Minute && s.Second() == 0:
		w.Unit, w.Label = Minute, w.point(s, true)
	case length == time.Second:
		w.Unit, w.Label = Second, s.Format(time.DateTime)+w.zone()
	}
	return w.Unit != NoUnit
}

// nameRest labels "this month" or "this year", which the date of writing has
// cut short, and reports whether the bounds are such.
func (w *When) nameRest(now Interval) bool {
	for _, months := range []int{1, 12} {
		whole := When{Start: w.Start, End: w.Start.AddDate(0, months, 0)}
		if whole.End.After(now.Start) && whole.name() {
			w.Unit, w.Label = whole.Unit, whole.Label
			return true
		}
	}
	return false
}

// rangeLabel spells both ends in a unit that suits the distance between them.
// Rounding outwards keeps the label true.
func (w When) rangeLabel() string {
	const day = 24 * time.Hour
	last := w.End.Add(-time.Second)
	layout := time.DateOnly
	switch length := w.End.Sub(w.Start); {
	case w.Start.Format(layout) == last.Format(layout):
		if isMidnight(w.Start) || isMidnight(w.End) {
			return last.Format(layout)
		}
		return w.Start.Format("2006-01-02 15:04") + " to " + last.Format("15:04") + w.zone()
	case length > 3*365*day || isNewYear(w.Start) && isNewYear(w.End):
		layout = "2006"
	case length > 62*day || w.Start.Day() == 1 && w.End.Day() == 1:
		layout = "2006-01"
	}
	if w.Start.Format(layout) == last.Format(layout) {
		return last.Format(layout)
	}
	return w.Start.Format(layout) + " to " + last.Format(layout)
}

func (w When) point(t time.Time, clock bool) string {
	if !clock {
		return t.Format(time.DateOnly)
	}
	label := t.Format("2006-01-02 15:04")
	if w.Zoned {
		label += zoneOf(t)
	}
	return label
}

func (w When) zone() string {
	if !w.Zoned {
		return ""
	}
	return zoneOf(w.Start)
}

func zoneOf(t time.Time) string {
	if _, offset := t.Zone(); offset == 0 {
		return " UTC"
	}
	return t.Format(" -07:00")
}

func isMidnight(t time.Time) bool { return t.Hour() == 0 && t.Minute() == 0 && t.Second() == 0 }

func isNewYear(t time.Time) bool { return t.YearDay() == 1 && isMidnight(t) }
