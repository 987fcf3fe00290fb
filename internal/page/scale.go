package page

import (
	"math"
	"slices"
)

// A moment is a clock reading in seconds since 1970. A time.Duration could not
// span three centuries.
type moment = int64

// A stretch is a part of the axis over which time runs evenly.
type stretch struct {
	moments  []moment // ascending and distinct
	from, to float64  // where the first and the last are drawn
}

func (s stretch) first() moment { return s.moments[0] }
func (s stretch) last() moment  { return s.moments[len(s.moments)-1] }

func (s stretch) at(m moment) float64 {
	if len(s.moments) == 1 {
		return (s.from + s.to) / 2
	}
	return s.from + (s.to-s.from)*float64(m-s.first())/float64(s.last()-s.first())
}

// A scale maps time to the axis. It is one stretch unless that would heap the
// dates in one spot, as a date in 1998 would do to a log of ten minutes.
type scale []stretch

const (
	maxStretches = 5
	// A crowd is a third of the moments within a sixtieth of their stretch.
	crowdShare, crowdZoom = 3, 60
	// margin is the room at each end, and gap the room for a break.
	margin, gap = 0.06, 0.07
)

func newScale(moments []moment) scale {
	slices.Sort(moments)
	moments = slices.Compact(moments)
	if len(moments) == 0 {
		return nil
	}
	s := scale{{moments: moments}}
	for i := 0; i < len(s) && len(s)+2 <= maxStretches; {
		if parts := s[i].isolateCrowd(max(3, len(moments)/crowdShare)); len(parts) > 0 {
			s = slices.Replace(s, i, i+1, parts...)
		} else {
			i++
		}
	}
	s.shareRoom()
	return s
}

// isolateCrowd splits s around its largest crowd, or returns nil if it has none.
func (s stretch) isolateCrowd(least int) []stretch {
	all, reach := s.moments, (s.last()-s.first())/crowdZoom
	start, end := 0, 0
	for i, j := 0, 0; j < len(all); j++ {
		for all[j]-all[i] > reach {
			i++
		}
		if j+1-i > end-start {
			start, end = i, j+1
		}
	}
	if end-start < least {
		return nil
	}
	// A crowd takes in what is no further off than it is long.
	for {
		length := all[end-1] - all[start]
		if start > 0 && all[start]-all[start-1] <= length {
			start--
		} else if end < len(all) && all[end]-all[end-1] <= length {
			end++
		} else {
			break
		}
	}
	if end-start == len(all) {
		return nil
	}
	// A lone moment is only one end of a range, which may as well end in a break.
	parts := []stretch{{moments: all[:start]}, {moments: all[start:end]}, {moments: all[end:]}}
	return slices.DeleteFunc(parts, func(part stretch) bool { return len(part.moments) < 2 })
}

// shareRoom gives more of the axis to the stretches that hold more dates.
func (s scale) shareRoom() {
	weight := func(part stretch) float64 { return math.Sqrt(float64(min(max(len(part.moments)-1, 1), 16))) }
	total := 0.0
	for _, part := range s {
		total += weight(part)
	}
	room, at := 1-2*margin-gap*float64(len(s)-1), margin
	for i, part := range s {
		s[i].from, s[i].to = at, at+room*weight(part)/total
		at = s[i].to + gap
	}
}

// at returns where m is drawn, and whether that is to scale. Otherwise it is in
// a break or at an end.
func (s scale) at(m moment) (float64, bool) {
	for i, part := range s {
		switch {
		case m < part.first() && i == 0:
			return 0, false
		case m < part.first():
			return part.from - gap/2, false
		case m <= part.last():
			return part.at(m), true
		}
	}
	return 1, false
}

func (s scale) axis() Axis {
	axis := Axis{Ticks: []Tick{}, Breaks: []float64{}}
	for i, part := range s {
		if i > 0 {
			axis.Breaks = append(axis.Breaks, rounded(part.from-gap/2))
		}
		axis.Ticks = append(axis.Ticks, part.ticks()...)
	}
	return axis
}

// rounded drops the digits that no screen can show.
func rounded(fraction float64) float64 { return math.Round(fraction*1e4) / 1e4 }
