package timex

import "time"

// Widened returns the fewest whole days, months or years that hold i, or i itself
// for no unit. Like any date, they have no zone.
func (i Interval) Widened(to Unit) Interval {
	if to == noUnit {
		return i
	}
	first, last := i.Start, i.End.Add(-time.Second)
	start, end := midnight(first.Date()), midnight(last.Date()).AddDate(0, 0, 1)
	switch to {
	case Month:
		start, end = midnight(first.Year(), first.Month(), 1), midnight(last.Year(), last.Month()+1, 1)
	case Year:
		start, end = midnight(first.Year(), time.January, 1), midnight(last.Year()+1, time.January, 1)
	}
	return Interval{Start: start, End: end}
}

// Reading returns i as its own clock shows it, without the zone.
func (i Interval) Reading() Interval {
	_, offset := i.Start.Zone()
	shift := time.Duration(offset) * time.Second
	return Interval{Start: i.Start.UTC().Add(shift), End: i.End.UTC().Add(shift), Clock: i.Clock}
}

func midnight(year int, month time.Month, day int) time.Time {
	return time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
}
