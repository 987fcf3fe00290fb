package page

import (
	"slices"
	"time"
)

const (
	minute = 60
	hour   = 60 * minute
	day    = 24 * hour
	month  = 2629746 // on average
	year   = 12 * month

	// maxTicks is how many ticks the whole axis has room for.
	maxTicks = 9
)

// A unit is a way to label ticks, with the round steps between them in seconds.
type unit struct {
	label, context string
	steps          []int64
}

func units() []unit {
	return []unit{
		{"15:04:05", "2 Jan 2006", []int64{1, 2, 5, 10, 30}},
		{"15:04", "2 Jan 2006", []int64{minute, 2 * minute, 5 * minute, 10 * minute, 15 * minute, 30 * minute, hour, 2 * hour, 3 * hour, 6 * hour, 12 * hour}},
		{"2 Jan", "2006", []int64{day, 2 * day, 7 * day, 14 * day}},
		{"Jan", "2006", []int64{month, 2 * month, 3 * month, 6 * month}},
		{"2006", "", []int64{year, 2 * year, 5 * year, 10 * year, 20 * year, 50 * year, 100 * year, 200 * year, 500 * year, 1000 * year, 5000 * year}},
	}
}

// ticks returns the round dates of s: at least one, and none finer than its own.
func (s stretch) ticks() []Tick {
	room := max(1, (s.to-s.from)*maxTicks)
	all := units()
	// In a text of whole days, hours would claim a precision that it lacks.
	for len(all) > 1 && !slices.ContainsFunc(s.moments, func(m moment) bool { return floor(m, all[1].steps[0]) != m }) {
		all = all[1:]
	}
	for _, u := range all {
		for _, step := range u.steps {
			if float64((s.last()-s.first())/step) <= room {
				return s.ticksBy(u, step)
			}
		}
	}
	return nil
}

func (s stretch) ticksBy(u unit, step int64) []Tick {
	tick := func(m moment) Tick {
		t := time.Unix(m, 0).UTC()
		return Tick{At: rounded(s.at(m)), Label: t.Format(u.label), Context: t.Format(u.context)}
	}
	var ticks []Tick
	// A round date just before the first moment still has room in the margin. The
	// last moment is where a range has just ended, so it needs no label.
	for m := floor(s.first(), step); m < s.last(); m = floor(m+step+step/2, step) {
		if at := s.at(m); s.from-at < gap/3 || s.from == margin && at >= 0 {
			ticks = append(ticks, tick(m))
		}
	}
	if len(ticks) == 0 {
		return []Tick{tick(s.first())}
	}
	return ticks
}

// floor returns the last round date up to m. Weeks start on Monday.
func floor(m moment, step int64) moment {
	if step < month {
		const monday = 4 * day
		return m - ((m-monday)%step+step)%step
	}
	t, by := time.Unix(m, 0).UTC(), int(step/month)
	months := (t.Year()*12 + int(t.Month()) - 1) / by * by
	return time.Date(months/12, time.Month(months%12+1), 1, 0, 0, 0, 0, time.UTC).Unix()
}
