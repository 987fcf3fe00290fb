package happening

import (
	"cmp"
	"math"
	"slices"

	"thence/internal/model/chronicle"
	"thence/internal/read/anchor"
	"thence/internal/read/timex"
)

// A bound is an edge, and its chance.
type bound struct {
	*Edge
	chance float32
	stated bool // its time is in the mention's sentence, or over it by layout
}

// A dating is what is likely of the start of a mention.
type dating struct {
	earliest, latest []bound // from the tightest, one for each place
	dates            []date  // from the finest
}

func (s *Pass) judgeDates(words []int, verdicts []Verdict) {
	earliest, latest := s.Dates(words)
	for i, w := range words {
		verdicts[i].dating = newDating(s.bounds(w, earliest, i, -1), s.bounds(w, latest, i, 1))
	}
}

// bounds is for the side on which a greater outward × At lies further out.
func (s *Pass) bounds(w int, poll Poll[*Edge], i int, outward int64) (all []bound) {
	const negligible = 0.002
	edges, chances := poll.Chances(i)
	for n, edge := range edges {
		if edge.IsOpen() || chances[n] < negligible {
			continue
		}
		t := &s.times[edge.time]
		stated := edge.time != s.writing() && !edge.beyond && s.words[t.head].sentence == s.words[w].sentence ||
			slices.ContainsFunc(s.words[w].ties, func(tie anchor.Tie) bool { return tie.Time == edge.time })
		all = append(all, bound{edge, chances[n], stated})
	}
	slices.SortStableFunc(all, func(a, b bound) int {
		return cmp.Or(cmp.Compare(outward*a.At, outward*b.At), cmp.Compare(b.chance, a.chance))
	})
	return all
}

func newDating(earliest, latest []bound) dating {
	d := dating{earliest: pooled(earliest), latest: pooled(latest)}
	for _, lower := range earliest {
		i := slices.IndexFunc(latest, func(upper bound) bool { return upper.time == lower.time && upper.grain == lower.grain && !upper.beyond })
		if i < 0 || lower.beyond {
			continue
		}
		w := window{lower.At, latest[i].At}
		if lower.chance = min(d.notBefore(w.lo)-d.notBefore(w.hi), d.before(w.hi)-d.before(w.lo)); lower.chance >= sureDate {
			d.dates = append(d.dates, date{lower, w})
		}
	}
	slices.SortStableFunc(d.dates, func(a, b date) int {
		return cmp.Or(cmp.Compare(a.hi-a.lo, b.hi-b.lo), cmp.Compare(b.chance, a.chance), chronicle.Flag(b.stated)-chronicle.Flag(a.stated))
	})
	d.dates = slices.Concat(slices.CompactFunc(d.dates, func(a, b date) bool { return a.window == b.window }))
	return d
}

// pooled gives the first bound at each place the chance of them all.
func pooled(bounds []bound) (places []bound) {
	for _, b := range bounds {
		if last := len(places) - 1; last >= 0 && places[last].At == b.At {
			places[last].chance += b.chance
		} else {
			places = append(places, b)
		}
	}
	return slices.Concat(places) // Every verdict keeps them, so no room is left over.
}

// tightest returns the first bound that holds with the given chance, counting those before it.
func tightest(bounds []bound, least float32) (bound, bool) {
	var sum float32
	for _, b := range bounds {
		if sum += b.chance; sum >= least {
			b.chance = sum
			return b, true
		}
	}
	return bound{}, false
}

// A window is the seconds [lo, hi) by the clock.
type window struct{ lo, hi int64 }

func (w window) isClosed() bool            { return w.lo != math.MinInt64 && w.hi != math.MaxInt64 }
func (w window) isApart(other window) bool { return w.hi <= other.lo || other.hi <= w.lo }

// bounded returns what holds with the given chance on each side.
func (d dating) bounded(least float32) window {
	w := window{math.MinInt64, math.MaxInt64}
	if lower, ok := tightest(d.earliest, least); ok {
		w.lo = lower.At
	}
	if upper, ok := tightest(d.latest, least); ok {
		w.hi = upper.At
	}
	return w
}

// window is that of the likely date, or else the likely bounds.
func (d dating) window() window {
	if date, ok := d.within(sureDate); ok {
		return date.window
	}
	return d.bounded(sureBound)
}

// A date is one time, at some grain, that gives both bounds. Its chance is that
// of a start within it.
type date struct {
	bound
	window
}

// within returns the finest date that has the given chance.
func (d dating) within(least float32) (date, bool) {
	for _, date := range d.dates {
		if date.chance >= least {
			return date, true
		}
	}
	return date{}, false
}

func (d dating) isDated() bool {
	_, ok := d.within(sureDate)
	return ok
}

// refines reports whether an interval starts within the likely date, as a stated week may in its month.
func (d dating) refines(interval timex.Interval) bool {
	date, ok := d.within(sureDate)
	at := interval.Reading().Start.Unix()
	return ok && date.lo <= at && at < date.hi
}

func (d dating) notBefore(at int64) float32 {
	return chanceOf(d.earliest, func(b bound) bool { return b.At >= at })
}

func (d dating) before(at int64) float32 {
	return chanceOf(d.latest, func(b bound) bool { return b.At <= at })
}

// support is the chance that the start lies as a tie to the interval says.
func (d dating) support(kind anchor.Kind, interval timex.Interval) float32 {
	interval = interval.Reading()
	switch kind {
	case anchor.NotBefore, anchor.After:
		return d.notBefore(interval.Start.Unix())
	case anchor.NotAfter, anchor.Before:
		return d.before(interval.End.Unix())
	}
	return min(d.notBefore(interval.Start.Unix()), d.before(interval.End.Unix()))
}

func chanceOf(bounds []bound, holds func(bound) bool) (sum float32) {
	for _, b := range bounds {
		if holds(b) {
			sum += b.chance
		}
	}
	return sum
}
