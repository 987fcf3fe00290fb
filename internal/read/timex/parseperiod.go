package timex

import (
	"fmt"
	"strings"
	"time"
)

// ParsePeriod reads a date that a person types to name a stretch of time, as in
// a correction or a limit. It takes all that ParseDate does, and also a year, a
// month such as "July 2024", and values such as "2024-Q3". Bounds reads the result.
func ParsePeriod(s string, order DateOrder) (iso string, err error) {
	s = strings.TrimSpace(s)
	iso = strings.Replace(s, " ", "T", 1)
	year, _, _ := strings.Cut(iso, "-")
	if interval, ok := Bounds(iso); ok && year == fmt.Sprintf("%04d", interval.Start.Year()) && year != "0000" {
		return iso, nil
	}
	for _, layout := range []string{"January 2006", "Jan 2006", "Jan. 2006", "January, 2006", "1/2006"} {
		if month, err := time.Parse(layout, s); err == nil && month.Year() > 0 {
			return month.Format("2006-01"), nil
		}
	}
	return ParseDate(s, order)
}
