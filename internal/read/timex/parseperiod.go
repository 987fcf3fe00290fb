package timex

import (
	"fmt"
	"strings"
	"time"
)

// parsePeriod takes all that ParseDate does, and also a year, a month in digits
// or in words, and values such as "2024-Q3".
func parsePeriod(s string, order DateOrder) (iso string, err error) {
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
