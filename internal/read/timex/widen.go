package timex

import "time"

// Widen returns the fewest whole days, months or years that hold i, or i itself
// for no unit. Like any date, they have no zone.
func (u Unit) Widen(i Interval) Interval {
	if u == noUnit {
		return i
	}
	first, last := i.Start, i.End.Add(-time.Second)
	start, end := midnight(first.Date()), midnight(last.Date()).AddDate(0, 0, 1)
	switch u {
	case Month:
		start, end = midnight(first.Year(), first.Month(), 1), midnight(last.Year(), last.Month()+1, 1)
	case Year:
		start, end = midnight(first.Year(), time.January, 1), midnight(last.Year()+1, time.January, 1)
	}
	return Interval{Start: start, End: end}
}

func midnight(year int, month time.Month, day int) time.Time {
	return time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
}
