package document

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"thence/internal/calendar"
)

var (
	calendarValue = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(BC)?(\d{1,4})(X*)(?:-(?:(\d\d)(?:-(\d\d))?|W(\d\d)(?:-(WE|[1-7]))?|(Q[1-4]|H[12]|SP|SU|FA|WI)))?$`)
	})
	clockValue = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(\d\d)(?::(\d\d)(?::(\d\d)(?:[.,]\d+)?)?)?(Z|[+-]\d\d(?::?\d\d)?)?$`)
	})
)

// ParseInterval returns the interval that a TIMEX3 value names, from a century down to
// a second. It reports false for durations, sets, references such as PAST_REF,
// values with unknown digits and impossible dates.
func ParseInterval(value string) (Interval, bool) {
	date, clock, hasClock := strings.Cut(value, "T")
	start, end, ok := calendarBounds(date)
	switch {
	case !ok:
		return Interval{}, false
	case !hasClock:
		return Interval{Start: start, End: end}, true
	case !end.Equal(start.AddDate(0, 0, 1)):
		return Interval{}, false
	}
	if hours, ok := calendar.PartHours[clock]; ok {
		at := func(hour int) time.Time { return start.Add(time.Duration(hour) * time.Hour) }
		return Interval{Start: at(hours[0]), End: at(hours[1]), Clock: true}, true
	}
	return clockBounds(start, clock)
}

func calendarBounds(value string) (start, end time.Time, ok bool) {
	m := calendarValue().FindStringSubmatch(value)
	if m == nil {
		return start, end, false
	}
	era, digits, open, month, day, week, weekday, part := m[1], m[2], m[3], m[4], m[5], m[6], m[7], m[8]
	year, years := atoi(digits), 1
	for range 4 - len(digits) {
		year, years = year*10, years*10
	}
	if era != "" {
		year = 2 - year - years // there is no year 0: 1 BC is followed by AD 1
	}
	if years > 1 || open != "" {
		ok = month+week+part == "" && (open == "" || len(digits+open) == 4)
		return calendar.Civil(year, 1, 1), calendar.Civil(year+years, 1, 1), ok
	}
	switch {
	case day != "":
		start = calendar.Civil(year, atoi(month), atoi(day))
		return start, start.AddDate(0, 0, 1), calendar.ValidDay(year, atoi(month), atoi(day))
	case month != "":
		start = calendar.Civil(year, atoi(month), 1)
		return start, start.AddDate(0, 1, 0), calendar.ValidDay(year, atoi(month), 1)
	case week != "":
		return weekBounds(year, atoi(week), weekday)
	case part != "":
		start = calendar.Civil(year, calendar.YearParts[part][0], 1)
		return start, start.AddDate(0, calendar.YearParts[part][1], 0), true
	}
	return calendar.Civil(year, 1, 1), calendar.Civil(year+1, 1, 1), true
}

func weekBounds(year, week int, weekday string) (start, end time.Time, ok bool) {
	start = calendar.WeekStart(year, week)
	_, actual := start.ISOWeek()
	end = start.AddDate(0, 0, 7)
	if weekday == "WE" {
		start = start.AddDate(0, 0, 5)
	} else if weekday != "" {
		start = start.AddDate(0, 0, atoi(weekday)-1)
		end = start.AddDate(0, 0, 1)
	}
	return start, end, actual == week
}

func clockBounds(day time.Time, clock string) (Interval, bool) {
	m := clockValue().FindStringSubmatch(clock)
	if m == nil {
		return Interval{}, false
	}
	hour, minute, second := atoi(m[1]), atoi(m[2]), atoi(m[3])
	zone, ok := location(m[4])
	if !ok || !calendar.ValidClock(hour, minute, second) {
		return Interval{}, false
	}
	length := time.Hour
	if m[3] != "" {
		length = time.Second
	} else if m[2] != "" {
		length = time.Minute
	}
	start := time.Date(day.Year(), day.Month(), day.Day(), hour, minute, second, 0, zone)
	return Interval{Start: start, End: start.Add(length), Zoned: m[4] != "", Clock: true}, true
}

// location returns the zone of an ISO 8601 offset, and UTC for none.
func location(offset string) (*time.Location, bool) {
	if offset == "" || offset == "Z" {
		return time.UTC, true
	}
	digits := strings.ReplaceAll(offset[1:], ":", "")
	hours, minutes := atoi(digits[:2]), atoi(digits[2:])
	seconds := hours*3600 + minutes*60
	if offset[0] == '-' {
		seconds = -seconds
	}
	return time.FixedZone("", seconds), hours <= 14 && minutes < 60
}

// atoi reads digits that have been checked already. No digits are zero.
func atoi(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}
