package order

import (
	"cmp"
	"slices"

	"thence/document"
)

const (
	// confident is the chance from which the order of two events is reported.
	confident = 0.85
	// likelyType is the chance from which a relation also speaks of ends.
	likelyType = 0.6
)

// A step is a confident relation from an event to one that is later on the timeline.
type step struct {
	from, to   int // events
	rank       int // of to
	kind       document.RelationType
	confidence float64
	linked     bool // a connective says so
}

// stepOf returns what the pair says about its events in the timeline's order.
func (l *timeline) stepOf(p *pair) step {
	s, start, interval := step{from: p.a, to: p.b, kind: document.StartsBefore}, p.odds.start(), p.odds.interval()
	if l.rank[p.a] > l.rank[p.b] {
		s.from, s.to, start, interval = p.b, p.a, start.reversed(), interval.reversed()
	}
	s.rank, s.confidence = l.rank[s.to], start.Before
	s.linked = p.link.Confidence > 0 && p.link.First == s.from
	if c := p.link.Confidence; s.linked {
		s.confidence = max(start.Before, c+(1-c)*(start.Before-start.After))
	} else if c > 0 {
		s.confidence *= 1 - c
	}
	switch {
	case s.linked && p.link.Within:
		s.kind = document.Includes
	case s.linked && p.link.Ended, interval.Before >= likelyType:
		s.kind = document.Before
	case interval.Includes >= likelyType:
		s.kind = document.Includes
	}
	return s
}

// confidentSteps lists the steps from each rank, nearest first.
func (l *timeline) confidentSteps(pairs []pair) [][]step {
	steps := make([][]step, len(l.groups))
	for i := range pairs {
		if s := l.stepOf(&pairs[i]); s.confidence >= confident && l.rank[s.from] != s.rank {
			steps[l.rank[s.from]] = append(steps[l.rank[s.from]], s)
		}
	}
	for _, list := range steps {
		slices.SortStableFunc(list, func(a, b step) int {
			return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(b.confidence, a.confidence))
		})
	}
	return steps
}

// What a chain of steps proves about the group that it leads to.
type proof uint8

const (
	startsLater proof = 1 << iota
	liesInside
	liesAfter
)

func proofOf(kind document.RelationType) proof {
	switch kind {
	case document.Before:
		return startsLater | liesAfter
	case document.Includes:
		return startsLater | liesInside
	}
	return startsLater
}

// then extends a chain by one step.
func (p proof) then(kind document.RelationType) proof {
	return startsLater | p&liesAfter | p&proofOf(kind)&liesInside
}

// maxVisits bounds the search for chains from one group. A step that only a
// longer search would prove is kept, which is harmless.
const maxVisits = 512

// A reducer drops the steps that follow from others.
type reducer struct {
	steps   [][]step
	proofs  []proof
	visited []int
}

func reduce(steps [][]step) {
	r := reducer{steps: steps, proofs: make([]proof, len(steps))}
	for rank, list := range slices.Backward(steps) {
		kept := list[:0]
		for _, s := range list {
			if p := proofOf(s.kind); p&^r.proofs[s.rank] != 0 && (len(kept) == 0 || kept[len(kept)-1].rank != s.rank) {
				kept = append(kept, s)
				r.prove(s.rank, p, list[len(list)-1].rank)
			}
		}
		steps[rank] = slices.Clone(kept) // Few are left, and the room is freed.
		for _, v := range r.visited {
			r.proofs[v] = 0
		}
		r.visited = r.visited[:0]
	}
}

// prove records p for a rank, and what follows for the ranks up to limit.
func (r *reducer) prove(rank int, p proof, limit int) {
	if p&^r.proofs[rank] == 0 || len(r.visited) >= maxVisits {
		return
	}
	r.proofs[rank] |= p
	r.visited = append(r.visited, rank)
	next := r.steps[rank]
	for _, s := range next[:min(len(next), maxVisits)] {
		if s.rank > limit {
			break
		}
		r.prove(s.rank, p.then(s.kind), limit)
	}
}
