package order

import (
	"cmp"
	"math"
	"slices"

	"thence/internal/read/anchor"
	"thence/internal/read/timex"
)

const (
	// countWeight outweighs the judgements of a pair, though not a pin, in units of log odds.
	countWeight = 20
	// countPartners is how many of the events that follow it in a frame each is held before.
	countPartners = 16
	// storyEvents is how many main events after a counted one are taken to follow it, each with storyWeight.
	storyEvents = 6
	storyWeight = 2
)

// A reach is from lo to hi seconds after an origin. If it counts days, it says nothing of the hour.
type reach struct {
	lo, hi instant
	inDays bool
}

func reachOf(c anchor.Count) reach {
	// Months are of their mean length, give or take what the calendar makes of that.
	const month, slack = 30.436875, 1.5
	seconds := func(p timex.Period, outward float64) instant {
		days := float64(p.Days)
		if p.Months > 0 && p.Days < 0 { // An age ends where the next one starts.
			outward = -1
		}
		if p.Months%12 != 0 {
			days += math.Round(month*float64(p.Months) + outward*slack)
		} else if p.Months != 0 {
			days += math.Round(month*float64(p.Months) + outward/2)
		}
		return instant(days)*day + instant(p.Clock.Seconds())
	}
	return reach{seconds(c.Earliest, -1), seconds(c.Latest, 1), c.Latest.Finest >= timex.Day}
}

func (r reach) plus(other reach) reach {
	return reach{r.lo + other.lo, r.hi + other.hi, r.inDays || other.inDays}
}

func (r reach) precedes(other reach) bool {
	if r.inDays || other.inDays {
		return r.hi+day <= other.lo
	}
	return r.hi < other.lo
}

// A spot is where an event lies against itself, its origin, that one's origin, and so on.
type spot []bearing

type bearing struct {
	origin anchor.Origin
	reach
}

func (s spot) root() bearing { return s[len(s)-1] }

// precedes goes by the nearest origin that both have.
func (s spot) precedes(other spot) bool {
	for _, a := range s {
		for _, b := range other {
			if a.origin == b.origin {
				return a.precedes(b.reach)
			}
		}
	}
	return false
}

// frames are the events that counts place against each other, with no calendar.
type frames struct {
	counts  []anchor.Count
	countOf map[int]int // by event, an index into counts
	spots   map[int]spot
	members [][]int // of each frame, by their earliest start
}

// keyOf leaves out the name where an event says which origin it is.
func keyOf(o anchor.Origin) anchor.Origin {
	if o.Event != anchor.Unnamed {
		return anchor.Origin{Event: o.Event}
	}
	return o
}

// newFrames takes the first count of each event, and leaves out any that would close a circle.
func newFrames(counts []anchor.Count) *frames {
	const maxDepth = 8
	f := &frames{countOf: map[int]int{}, spots: map[int]spot{}}
	spotOf := func(event int) spot {
		s := spot{{origin: anchor.Origin{Event: event}}}
		for i, ok := f.countOf[event]; ok && len(s) < maxDepth; i, ok = f.countOf[s.root().origin.Event] {
			s = append(s, bearing{keyOf(f.counts[i].Origin), s.root().plus(reachOf(f.counts[i]))})
		}
		return s
	}
	for _, c := range counts {
		_, has := f.countOf[c.Event]
		if s := spotOf(c.Origin.Event); !has && s.root().origin.Event != c.Event && len(s) < maxDepth {
			f.countOf[c.Event], f.counts = len(f.counts), append(f.counts, c)
		}
	}
	index := map[anchor.Origin]int{}
	for _, c := range f.counts {
		for _, e := range [...]int{c.Origin.Event, c.Event} {
			if _, seen := f.spots[e]; seen || e == anchor.Unnamed {
				continue
			}
			s := spotOf(e)
			root := s.root().origin
			if _, ok := index[root]; !ok {
				index[root], f.members = len(f.members), append(f.members, nil)
			}
			f.spots[e], f.members[index[root]] = s, append(f.members[index[root]], e)
		}
	}
	for _, members := range f.members {
		slices.SortFunc(members, func(a, b int) int { return cmp.Or(cmp.Compare(f.spots[a].root().lo, f.spots[b].root().lo), a-b) })
	}
	return f
}

// sway makes the order within each frame that of the counts.
func (f *frames) sway(b *beliefs) {
	hold := func(first, second, counted int) {
		p := b.pair(first, second)
		p.weight = float64(countWeight * cmp.Compare(second, first))
		if c := f.counts[f.countOf[counted]]; p.link.Confidence == 0 || p.link.First != first {
			p.link = &anchor.Link{First: first, Second: second, Confidence: confidenceOf(c), Words: c.Words}
		}
	}
	for _, members := range f.members {
		for i, first := range members {
			held := 0
			for _, second := range members[i+1 : min(len(members), i+countPartners*countPartners)] {
				if held < countPartners && f.spots[first].precedes(f.spots[second]) {
					if _, ok := f.countOf[second]; ok {
						hold(first, second, second)
					} else {
						hold(first, second, first)
					}
					held++
				}
			}
		}
	}
}

// carryOn leans what the text goes on to tell after "on day 3" to come after it too.
func (f *frames) carryOn(b *beliefs, mains []int) {
	for _, c := range f.counts {
		if c.Follows || c.Earliest.Months != 0 || reachOf(c).lo <= 0 {
			continue
		}
		next, _ := slices.BinarySearch(mains, c.Event+1)
		for _, e := range mains[next:min(len(mains), next+storyEvents)] {
			if _, isPlaced := f.spots[e]; isPlaced {
				break
			}
			b.pair(c.Event, e).weight += storyWeight
		}
	}
}

func confidenceOf(c anchor.Count) float64 {
	if c.Follows {
		return anchor.Implied
	}
	return anchor.Stated
}

// part reports whether counts put an event of one group at another time than one of the other.
func (f *frames) part(a, b *group) bool {
	for _, x := range a.events[:min(len(a.events), countPartners)] {
		s, ok := f.spots[x]
		if ok && slices.ContainsFunc(b.events[:min(len(b.events), countPartners)], func(y int) bool {
			other, ok := f.spots[y]
			return ok && (s.precedes(other) || other.precedes(s))
		}) {
			return true
		}
	}
	return false
}
