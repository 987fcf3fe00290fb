package ask

import (
	"fmt"
	"strings"
	"time"

	"thence/document"
	"thence/internal/read/timex"
)

// distance says on which side of b the window a lies, and how far from it, as
// exactly as the two allow.
func distance(a, b timex.Interval) (side, string) {
	s := after
	if a.Start.Before(b.Start) {
		s, a, b = before, b, a
	}
	const day, year = 24 * time.Hour, 366 * 24 * time.Hour
	// A unit counts the calendar's steps: from any time on Monday to any on Wednesday is 2 days.
	type unit struct {
		name  string
		count func(time.Time) int64
	}
	steps := func(d time.Duration) func(time.Time) int64 {
		return func(t time.Time) int64 {
			_, offset := b.Start.Zone()
			return (t.Unix() - time.Time{}.Unix() + int64(offset)) / int64(d/time.Second)
		}
	}
	if grain := max(a.End.Sub(a.Start), b.End.Sub(b.Start)); grain <= time.Minute && a.Start.Sub(b.Start) < 31*day {
		return s, byTheClock(a.Start.Truncate(grain).Sub(b.Start.Truncate(grain)), grain)
	}
	u := unit{"year", func(t time.Time) int64 { return int64(t.Year()) }}
	switch grain, far := max(a.End.Sub(a.Start), b.End.Sub(b.Start)), a.End.Sub(b.Start); {
	case grain < day && far <= 2*day:
		u = unit{"hour", steps(time.Hour)}
	case grain <= day && far <= 2*year, grain <= 31*day && far <= 100*day:
		u = unit{"day", steps(day)}
	case grain < 365*day && far <= 5*year:
		u = unit{"month", func(t time.Time) int64 { return int64(12*t.Year() + int(t.Month())) }}
	}
	least := max(0, u.count(a.Start)-u.count(b.End.Add(-time.Second)))
	most := max(u.count(a.End.Add(-time.Second))-u.count(b.Start), u.count(b.End.Add(-time.Second))-u.count(a.Start))
	name := u.name + choose(most == 1, "", "s")
	switch {
	case most == 0:
		return s, "less than one " + u.name
	case least == 0:
		return s, fmt.Sprintf("up to %d %s", most, name)
	case least < most:
		return s, fmt.Sprintf("%d to %d %s", least, most, name)
	}
	return s, fmt.Sprintf("%s%d %s", choose(u.name == "year" || u.name == "month" || u.name == "hour", "about ", ""), most, name)
}

// byTheClock spells a length such as "5 hours 25 minutes", down to the grain.
func byTheClock(length, grain time.Duration) string {
	var words []string
	for i, unit := range []time.Duration{24 * time.Hour, time.Hour, time.Minute, time.Second} {
		if n := length / unit; n > 0 {
			words, length = append(words, counting(int(n), [...]string{"day", "hour", "minute", "second"}[i])), length%unit
		}
	}
	if words == nil {
		return "less than one " + choose(grain > time.Second, "minute", "second")
	}
	return strings.Join(words, " ")
}

// byOffset spells how far apart two events are, in whichever order they lie.
func byOffset(o document.Offset) string {
	least, most := max(0, o.Earliest, -o.Latest), max(o.Latest, -o.Earliest)
	spell := func(n int64) string {
		if o.Unit == document.Day {
			return choose(n == 0, "less than one day", counting(int(n), "day"))
		}
		return byTheClock(time.Duration(n)*time.Second, time.Second)
	}
	switch least {
	case most:
		return spell(most)
	case 0:
		return "up to " + spell(most)
	}
	return spell(least) + " to " + spell(most)
}

func counting(n int, unit string) string { return fmt.Sprint(n, " ", unit, choose(n == 1, "", "s")) }
