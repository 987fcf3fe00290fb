package happening

import (
	"cmp"
	"math"
	"slices"

	"thence/internal/model/chronicle"
	"thence/internal/read/anchor"
	"thence/internal/read/timex"
)

// A bound is an edge, and the chance that it or a tighter one holds.
type bound struct {
	*Edge
	chance float64
	own    float32 // the chance of this very edge
	stated bool    // its time is in the mention's sentence, or over it by layout
}

// A dating is the likely bounds on the start of a mention, from the tightest.
type dating struct{ earliest, latest []bound }

func (s *Pass) judgeDates(words []int, verdicts []Verdict) {
	earliest, latest := s.Dates(words)
	for i, w := range words {
		verdicts[i].dating = dating{s.bounds(w, earliest, i, -1), s.bounds(w, latest, i, 1)}
	}
}

// bounds is for the side on which a greater outward × At lies further out.
func (s *Pass) bounds(w int, poll Poll[*Edge], i int, outward int64) []bound {
	const negligible = 0.002
	edges, chances := poll.Chances(i)
	all := make([]bound, 0, (firstTimes+timesBefore+timesAfter+1)*chronicle.Edges) // on the stack
	for n, edge := range edges {
		if edge.IsOpen() || chances[n] < negligible {
			continue
		}
		t := &s.times[edge.time]
		stated := edge.time != s.writing() && !edge.beyond && s.words[t.head].sentence == s.words[w].sentence ||
			slices.ContainsFunc(s.words[w].ties, func(tie anchor.Tie) bool { return tie.Time == edge.time })
		all = append(all, bound{Edge: edge, own: chances[n], stated: stated})
	}
	slices.SortStableFunc(all, func(a, b bound) int {
		return cmp.Or(cmp.Compare(outward*a.At, outward*b.At), cmp.Compare(b.own, a.own))
	})
	sum := 0.0
	for lo := 0; lo < len(all); {
		hi := lo
		for ; hi < len(all) && all[hi].At == all[lo].At; hi++ {
			sum += float64(all[hi].own)
		}
		for ; lo < hi; lo++ {
			all[lo].chance = sum
		}
	}
	return slices.Concat(all) // Every verdict keeps them, so no room is left over.
}

// tightest returns the bounds that share the tightest place with at least the given chance.
func tightest(bounds []bound, least float64) []bound {
	lo := slices.IndexFunc(bounds, func(b bound) bool { return b.chance >= least })
	if lo < 0 {
		return nil
	}
	hi := lo
	for hi < len(bounds) && bounds[hi].At == bounds[lo].At {
		hi++
	}
	return bounds[lo:hi]
}

// A window is the seconds [lo, hi) by the clock.
type window struct{ lo, hi int64 }

func (w window) isClosed() bool            { return w.lo != math.MinInt64 && w.hi != math.MaxInt64 }
func (w window) isApart(other window) bool { return w.hi <= other.lo || other.hi <= w.lo }

// window returns what holds with the given chance on each side.
func (d dating) window(least float64) window {
	w := window{math.MinInt64, math.MaxInt64}
	if lower := tightest(d.earliest, least); lower != nil {
		w.lo = lower[0].At
	}
	if upper := tightest(d.latest, least); upper != nil {
		w.hi = upper[0].At
	}
	return w
}

// within returns the one time, if there is one, that gives both bounds.
func (d dating) within(least float64) (b bound, ok bool) {
	for _, lower := range tightest(d.earliest, least) {
		for _, upper := range tightest(d.latest, least) {
			if lower.time == upper.time && lower.grain == upper.grain && !lower.beyond && !upper.beyond && (!ok || lower.stated && !b.stated) {
				b, ok = lower, true
				b.chance = min(lower.chance, upper.chance)
			}
		}
	}
	return b, ok
}

// support is the chance that the start lies as a tie to the interval says.
func (d dating) support(kind anchor.Kind, interval timex.Interval) float64 {
	interval = interval.Reading()
	notBefore := func(at int64) float64 { return chanceOf(d.earliest, func(b bound) bool { return b.At >= at }) }
	before := func(at int64) float64 { return chanceOf(d.latest, func(b bound) bool { return b.At <= at }) }
	switch kind {
	case anchor.NotBefore, anchor.After:
		return notBefore(interval.Start.Unix())
	case anchor.NotAfter, anchor.Before:
		return before(interval.End.Unix())
	}
	return min(notBefore(interval.Start.Unix()), before(interval.End.Unix()))
}

func chanceOf(bounds []bound, holds func(bound) bool) (sum float64) {
	for _, b := range bounds {
		if holds(b) {
			sum += float64(b.own)
		}
	}
	return sum
}
