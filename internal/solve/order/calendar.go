package order

import (
	"strings"
	"time"

	"thence/document"
	"thence/internal/read/timex"
)

// A moment is the value of a time expression, as a window.
type moment struct {
	window
	known   bool
	guessed bool // its year or day was made up, so it orders events and dates none
}

// A calendar puts all the times of a document on one line. Times with a zone
// are moved to the zone that the document uses most; the others are taken to
// be in it.
type calendar struct {
	times   []moment
	writing moment
	zone    instant // seconds east of UTC
}

func newCalendar(doc *document.Document) *calendar {
	intervals := make([]timex.Interval, len(doc.Times)+1)
	known := make([]bool, len(intervals))
	for i, t := range doc.Times {
		intervals[i], known[i] = t.Bounds()
	}
	last := len(doc.Times)
	intervals[last], known[last] = timex.Bounds(doc.Date)

	c := &calendar{zone: commonestZone(intervals)}
	moments := make([]moment, len(intervals))
	for i, interval := range intervals {
		if known[i] {
			moments[i] = moment{window: c.window(interval), known: true}
		}
	}
	c.times, c.writing = moments[:last], moments[last]
	c.guessOpenValues(doc.Times)
	return c
}

func commonestZone(intervals []timex.Interval) instant {
	counts, best := map[int]int{}, 0
	for _, interval := range intervals {
		if _, offset := interval.Start.Zone(); interval.Zoned {
			if counts[offset]++; counts[offset] > counts[best] {
				best = offset
			}
		}
	}
	return instant(best)
}

func (c *calendar) window(interval timex.Interval) window {
	lo := bound{at: interval.Start.Unix(), clock: interval.Clock, zoned: interval.Zoned}
	if _, offset := interval.Start.Zone(); interval.Zoned {
		lo.at += c.zone
		lo.shift = instant(offset) - c.zone
	}
	return window{lo, lo.plus(interval.End.Unix() - interval.Start.Unix() - 1)}
}

// guessOpenValues places values such as XXXX-03-05 and XXXX-XX-XXT09:14, which
// have an order among themselves though no date. Each borrows what it lacks
// from the value before it.
func (c *calendar) guessOpenValues(times []document.Time) {
	last := c.latest()
	for i, t := range times {
		if !strings.HasPrefix(t.Value, "XXXX-") {
			continue
		}
		interval, ok := completed(t.Value, last)
		if !ok {
			continue
		}
		w := c.window(interval)
		c.times[i], last = moment{window: w, known: true, guessed: true}, w.lo.reading()
	}
}

// latest returns the date of writing, or else the start of the latest time.
func (c *calendar) latest() time.Time {
	if c.writing.known {
		return c.writing.lo.reading()
	}
	latest := always.lo
	for _, m := range c.times {
		if m.known && m.lo.at > latest.at {
			latest = m.lo
		}
	}
	if latest.open() {
		return time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC) // a leap year
	}
	return latest.reading()
}

// completed fills in the year or the day of a value from last. A step back of
// most of a day or a year is read as passing midnight or New Year.
func completed(value string, last time.Time) (timex.Interval, bool) {
	layout, next := "2006", last.AddDate(1, 0, 0)
	if strings.HasPrefix(value, "XXXX-XX-XXT") {
		layout, next = time.DateOnly, last.AddDate(0, 0, 1)
	}
	interval, ok := timex.Bounds(last.Format(layout) + value[len(layout):])
	if ok && last.Sub(interval.Start) > next.Sub(last)/4*3 {
		return timex.Bounds(next.Format(layout) + value[len(layout):])
	}
	return interval, ok
}

// date returns a bound as a day or a second. It is zero for an open bound, and
// for a year that four digits cannot hold.
func (c *calendar) date(b bound) document.Interval {
	if b.open() || b.reading().Year() < 1 || b.reading().Year() > 9999 {
		return document.Interval{}
	}
	if b.clock && b.zoned {
		return document.NewBound(time.Unix(b.at-c.zone, 0).In(time.FixedZone("", int(c.zone+b.shift))), true, true)
	}
	return document.NewBound(b.reading(), b.clock, false)
}

func (c *calendar) dates(lo, hi bound) document.Window {
	return document.Window{Earliest: c.date(lo), Latest: c.date(hi)}
}

// format writes a bound in ISO 8601, or as "" if it has no date.
func (c *calendar) format(b bound) string { return c.date(b).ISO() }
