package timex

import (
	"fmt"
	"net/mail"
	"strings"
	"time"
)

// ParseDate turns a date of writing, as a person or a file spells it, into an
// ISO 8601 date or date-time. It never reads the clock.
func ParseDate(s string) (iso string, err error) {
	s = strings.TrimSpace(s)
	if b, ok := Bounds(s); ok && len(s) >= 10 && s[7] == '-' && b.End.Sub(b.Start) <= 24*time.Hour {
		return s, nil
	}
	if t, err := mail.ParseDate(s); err == nil {
		return t.Format(time.RFC3339), nil
	}
	found := ""
	for _, layout := range []string{"2 January 2006", "2 Jan 2006", "January 2, 2006", "Jan 2, 2006", "2006/1/2", "20060102", "2/1/2006", "1/2/2006"} {
		t, err := time.Parse(layout, s)
		if err != nil {
			continue
		}
		day := t.Format(time.DateOnly)
		if found != "" && found != day {
			return "", fmt.Errorf("date %q is ambiguous: write %s or %s", s, found, day)
		}
		found = day
	}
	if found == "" {
		return "", fmt.Errorf("%q is not a date: write year-month-day, as in 2024-09-12", s)
	}
	return found, nil
}
