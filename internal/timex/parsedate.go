package timex

import (
	"fmt"
	"strings"
	"time"
)

// ParseDate turns a date of writing, as a person or a file spells it, into an
// ISO 8601 date or date-time. It refuses what is ambiguous, incomplete or
// impossible, and never reads the clock.
func ParseDate(s string) (iso string, err error) {
	const fix = "write year-month-day, as in 2024-09-12"
	s = strings.TrimSpace(s)
	if isISO(s) {
		return s, nil
	}
	p := newParser(s)
	pt, ok := p.simplePoint()
	if !ok || p.at < len(p.tokens) || pt.shift != nil || pt.month == 0 && pt.era == noUnit {
		return "", fmt.Errorf("%q is not a date: %s", s, fix)
	}
	if pt.era != Year || pt.centuryless || pt.day <= 0 || pt.month == 0 {
		return "", fmt.Errorf("date %q needs a day, a month and a four-digit year: %s", s, fix)
	}
	iso, ok = pt.iso()
	if !ok {
		return "", fmt.Errorf("date %q is not in the calendar: check the day and month, and %s", s, fix)
	}
	if pt.order == eitherWay || pt.order == dottedWay {
		pt.day, pt.month = pt.month, pt.day
		other, _ := pt.iso()
		return "", fmt.Errorf("date %q is ambiguous: write %s or %s", s, iso, other)
	}
	return iso, nil
}

// isISO reports whether s is a valid ISO 8601 day, with or without a clock.
func isISO(s string) bool {
	day, clock, timed := strings.Cut(s, "T")
	_, err := time.Parse(time.DateOnly, day)
	_, ok := Bounds(s)
	return err == nil && ok && (!timed || isDigit(rune(clock[0])))
}
