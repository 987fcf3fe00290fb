package document

import (
	"strings"
	"time"
)

// A moment is the time that an ISO 8601 date or date-time names. It is half-open,
// and holds the clock reading in UTC unless it has a zone.
type moment struct {
	Start, End   time.Time
	Zoned, Clock bool
}

// parseMoment reads a document's Date or an event's bound.
func parseMoment(iso string) (moment, bool) {
	date, clock, hasClock := strings.Cut(iso, "T")
	day, err := time.Parse(time.DateOnly, date)
	if err != nil {
		return moment{}, false
	}
	if !hasClock {
		return moment{Start: day, End: day.AddDate(0, 0, 1)}, true
	}
	units := []time.Duration{time.Second, time.Minute, time.Hour}
	for i, reading := range []string{"15:04:05", "15:04", "15"} {
		for _, zone := range []string{"", "Z07:00", "Z0700", "Z07"} {
			if t, err := time.ParseInLocation(reading+zone, clock, time.UTC); err == nil {
				start := time.Date(day.Year(), day.Month(), day.Day(), t.Hour(), t.Minute(), t.Second(), 0, t.Location())
				return moment{start, start.Add(units[i]), zone != "", true}, true
			}
		}
	}
	return parseMoment(date) // 24:00 and leap seconds are within their day.
}
