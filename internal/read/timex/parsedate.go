package timex

import (
	"fmt"
	"strings"
	"time"
)

// ParseDate turns a date of writing, as a person or a file spells it, into an
// ISO 8601 date or date-time. It refuses what is incomplete or impossible, and
// without an order what is ambiguous. It never reads the clock.
func ParseDate(s string, order DateOrder) (iso string, err error) {
	const fix = "write year-month-day, as in 2024-09-12"
	s = strings.TrimSpace(s)
	if isISO(s) {
		return s, nil
	}
	p := newParser("on " + s) // Without a cue, 1.2.24 would be a version.
	p.at++
	pt, ok := p.simplePoint()
	if !ok || p.at < len(p.tokens) || pt.shift != nil || pt.month == 0 && pt.era == noUnit {
		return "", fmt.Errorf("%q is not a date: %s", s, fix)
	}
	if pt.centuryless && order != DetectOrder { // The order says which number is the year.
		pt.year, pt.centuryless = pt.year+when(pt.year < centuryPivot, 2000, 1900), false
	}
	if pt.centuryless && pt.day > 0 {
		return "", fmt.Errorf("date %q has a year of two digits: write all four, or give --date-order dmy or mdy", s)
	}
	if pt.era != Year || pt.day <= 0 || pt.month == 0 {
		return "", fmt.Errorf("date %q needs a day, a month and a four-digit year: %s", s, fix)
	}
	if pt.order == dayFirst && order == MonthFirst || pt.order == monthFirst && order == DayFirst {
		return "", fmt.Errorf("%q is not a date in the order %s", s, order)
	}
	iso, ok = pt.inOrder(order).iso()
	if !ok {
		return "", fmt.Errorf("date %q is not in the calendar: check the day and month, and %s", s, fix)
	}
	if pt.ambiguous() && order == DetectOrder {
		other, _ := pt.inOrder(DayFirst).iso()
		return "", fmt.Errorf("date %q is ambiguous: write %s or %s, or give --date-order dmy or mdy", s, other, iso)
	}
	return iso, nil
}

// WithoutMidnight returns the day of a date of writing that is at 00:00:00,
// which is how a column of date-times holds a day. It leaves any other alone.
func WithoutMidnight(iso string) string {
	day, _, _ := strings.Cut(iso, "T")
	if b, ok := Bounds(iso); ok && b.Start.Format(time.TimeOnly) == "00:00:00" && b.Start.Format(time.DateOnly) == day {
		return day
	}
	return iso
}

// centuryPivot is that of POSIX: 68 is 2068, and 69 is 1969.
const centuryPivot = 69

// isISO reports whether s is a valid ISO 8601 day, with or without a clock.
func isISO(s string) bool {
	day, clock, timed := strings.Cut(s, "T")
	t, err := time.Parse(time.DateOnly, day)
	_, ok := Bounds(s)
	return err == nil && t.Year() > 0 && ok && (!timed || isDigit(rune(clock[0])))
}
