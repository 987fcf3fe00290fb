package order

import (
	"context"
	"math"
	"math/bits"
	"slices"
)

// Limits that keep the search linear in the number of items.
const (
	maxRounds  = 8
	maxBlock   = 6   // neighbours that move as one
	maxJump    = 256 // places that they move at once
	exactItems = 10  // length of the stretches that are solved exactly
	tolerance  = 1e-9
)

// A problem is a weighted linear ordering: put the items in the order that
// agrees with the most weight, never placing one after another whose window
// is wholly later. It is NP-hard, so long ones are solved by local search.
type problem struct {
	windows []window
	edges   [][]edge
}

// An edge is what an item gains by coming before another rather than after.
type edge struct {
	to     int
	weight float64
}

func (p *problem) prefer(first, second int, weight float64) {
	p.edges[first] = append(p.edges[first], edge{second, weight})
	p.edges[second] = append(p.edges[second], edge{first, -weight})
}

// A search improves an order that keeps to the windows, and keeps it so.
type search struct {
	*problem
	order, place []int
	pull         []float64 // scratch: the moving block's weight towards each item
	changed      []int     // for each place, the last round that changed it
	round        int
	best         [1 << exactItems]float64
	last         [1 << exactItems]uint8
	cut          [1 << exactItems]float64 // the weight that is lost if a set comes first
}

// improve rearranges order until no move gains anything, or ctx ends.
func (p *problem) improve(ctx context.Context, order []int) {
	n := len(order)
	s := &search{problem: p, order: order, place: make([]int, n), pull: make([]float64, n), changed: make([]int, n)}
	s.placed(0, n)
	for s.round = 1; s.round <= maxRounds && s.unsettled(0, n); s.round++ {
		for size := 1; size <= maxBlock && ctx.Err() == nil; size++ {
			for at := 0; at+size <= n; at++ {
				if s.unsettled(at-exactItems*3, at+size+exactItems*3) {
					s.moveBlock(at, at+size)
				}
			}
		}
		for at := 0; (at == 0 || at+exactItems/2 < n) && ctx.Err() == nil; at += exactItems / 2 {
			if end := min(at+exactItems, n); s.unsettled(at, end) {
				s.solveExactly(at, end)
			}
		}
	}
}

// placed records that the places [first, end) hold other items now.
func (s *search) placed(first, end int) {
	for at := first; at < end; at++ {
		s.place[s.order[at]], s.changed[at] = at, s.round
	}
}

// unsettled reports whether this round or the last changed any of the places.
func (s *search) unsettled(first, end int) bool {
	recent := func(round int) bool { return round >= s.round-1 }
	return slices.ContainsFunc(s.changed[max(first, 0):min(end, len(s.changed))], recent)
}

// moveBlock moves the items at [first, end) to the place where they gain most.
func (s *search) moveBlock(first, end int) {
	block := s.order[first:end]
	span, left, right := always, first, end-1
	for _, item := range block {
		span = span.intersect(s.windows[item]) // its ends may cross; each is used alone
		for _, e := range s.edges[item] {
			s.pull[e.to] += e.weight
			if e.weight > 0 {
				left = min(left, s.place[e.to])
			} else {
				right = max(right, s.place[e.to])
			}
		}
	}
	target, most := first, tolerance
	for at, gain := first-1, 0.0; at >= max(left, first-maxJump) && s.windows[s.order[at]].hi.at >= span.lo.at; at-- {
		if gain += s.pull[s.order[at]]; gain > most {
			target, most = at, gain+tolerance
		}
	}
	for at, gain := end, 0.0; at <= min(right, end+maxJump) && s.windows[s.order[at]].lo.at <= span.hi.at; at++ {
		if gain -= s.pull[s.order[at]]; gain > most {
			target, most = at, gain+tolerance
		}
	}
	for _, item := range block {
		for _, e := range s.edges[item] {
			s.pull[e.to] = 0
		}
	}
	if target < first {
		s.swap(target, first, end)
	} else if target >= end {
		s.swap(first, end, target+1)
	}
}

// swap exchanges the runs [first, middle) and [middle, end).
func (s *search) swap(first, middle, end int) {
	slices.Reverse(s.order[first:middle])
	slices.Reverse(s.order[middle:end])
	slices.Reverse(s.order[first:end])
	s.placed(first, end)
}

// A stretch is a few neighbouring items, numbered from 0.
type stretch struct {
	size   int
	weight [exactItems][exactItems]float64
	needs  [exactItems]uint // the items that must come first, as bits
	// leads[i] is what i loses by following each other item, and follows[i] what they lose by following it.
	leads, follows [exactItems]sums
	regret         float64 // the weight that their present order goes against, where it has a choice
	score          float64
}

func (s *search) stretch(first, end int) *stretch {
	t := &stretch{size: end - first}
	for i, item := range s.order[first:end] {
		for _, e := range s.edges[item] {
			if at := s.place[e.to]; at >= first && at < end {
				t.weight[i][at-first] += e.weight
			}
		}
		for j, other := range s.order[first : first+i] {
			t.score += t.weight[j][i]
			if s.windows[other].precedes(s.windows[item]) {
				t.needs[i] |= 1 << j
			} else {
				t.regret += max(0, t.weight[i][j])
			}
		}
	}
	if t.regret >= tolerance {
		t.sum()
	}
	return t
}

// sums gives the total of a value for each item over any set of items, by its two halves.
type sums [2][1 << halfItems]float64

const halfItems = (exactItems + 1) / 2

func (s *sums) over(set uint) float64 { return s[0][set&(1<<halfItems-1)] + s[1][set>>halfItems] }

// set takes the items in rising order.
func (s *sums) set(item int, value float64) {
	half, bit := &s[item/halfItems], 1<<(item%halfItems)
	for lower := range bit {
		half[bit|lower] = half[lower] + value
	}
}

func (t *stretch) sum() {
	for i := range t.size {
		for j := range t.size {
			weight := t.weight[i][j]
			if t.needs[i]&(1<<j) != 0 || t.needs[j]&(1<<i) != 0 {
				weight = 0
			}
			t.leads[i].set(j, max(0, weight))
			t.follows[i].set(j, max(0, -weight))
		}
	}
}

// solveExactly gives the items at [first, end) their best order, by dynamic
// programming over the sets of items that may come first.
func (s *search) solveExactly(first, end int) {
	t := s.stretch(first, end)
	if t.regret < tolerance {
		return
	}
	all := uint(1)<<t.size - 1
	for set := uint(1); set <= all; set++ {
		s.best[set] = math.Inf(-1)
		// No better order starts with a set that alone loses more than the present order does.
		newest := bits.TrailingZeros(set)
		s.cut[set] = s.cut[set&(set-1)] + t.follows[newest].over(all&^set) - t.leads[newest].over(set)
		if s.cut[set] > t.regret+tolerance {
			continue
		}
		// Later items are tried first, so that equal orders stay as they are.
		for rest := set; rest != 0; {
			i := bits.Len(rest) - 1
			rest &^= 1 << i
			before := set &^ (1 << i)
			if t.needs[i]&^before != 0 || math.IsInf(s.best[before], -1) {
				continue
			}
			score := s.best[before]
			for others := before; others != 0; others &= others - 1 {
				score += t.weight[bits.TrailingZeros(others)][i]
			}
			if score > s.best[set]+tolerance {
				s.best[set], s.last[set] = score, uint8(i)
			}
		}
	}
	if s.best[all] < t.score+tolerance {
		return
	}
	items := slices.Clone(s.order[first:end])
	for set, at := all, end-1; set != 0; set, at = set&^(1<<s.last[set]), at-1 {
		s.order[at] = items[s.last[set]]
	}
	s.placed(first, end)
}
