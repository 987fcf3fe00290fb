package ingest

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"time"

	"thence/internal/timex"
)

var numericDate = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(\d\d?)[./-](\d\d?)[./-](\d{4}|\d\d)\b(.*)$`)
})

// ParseDate turns a date of writing into ISO 8601. An order, "dmy" or "mdy",
// says how to read 01/02/2024, which is refused without one.
func ParseDate(s, order string) (string, error) {
	s = strings.TrimSpace(s)
	parts := numericDate().FindStringSubmatch(s)
	if parts == nil || len(parts[3]) == 2 && order == "" {
		return timex.ParseDate(s)
	}
	if year, err := time.Parse("06", parts[3]); err == nil { // 69 is 1969, and 68 is 2068.
		parts[3] = year.Format("2006")
	}
	dayFirst, dayErr := timex.ParseDate(fmt.Sprintf("%s-%02s-%02s%s", parts[3], parts[2], parts[1], parts[4]))
	monthFirst, monthErr := timex.ParseDate(fmt.Sprintf("%s-%02s-%02s%s", parts[3], parts[1], parts[2], parts[4]))
	switch {
	case order == "dmy" && dayErr == nil:
		return dayFirst, nil
	case order == "mdy" && monthErr == nil:
		return monthFirst, nil
	case order != "":
		return "", fmt.Errorf("%q is not a date in the order %s", s, order)
	case dayErr == nil && monthErr == nil && dayFirst != monthFirst:
		return "", fmt.Errorf("date %q is ambiguous: write %s or %s, or give --date-order dmy or mdy", s, dayFirst, monthFirst)
	}
	return timex.ParseDate(s)
}

// recordDate reads the date of a record or row, which may be blank.
func (o *Options) recordDate(s string) (string, error) {
	switch strings.ToLower(strings.TrimSpace(s)) {
	case "", "-", "na", "n/a", "#n/a", "nan", "nat", "none", "null", "unknown":
		return "", nil
	}
	return ParseDate(s, o.DateOrder)
}
