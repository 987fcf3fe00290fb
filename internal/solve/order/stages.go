package order

import (
	"cmp"
	"slices"

	"thence/internal/solve/points"
)

// pinWeight outweighs all judgements of a pair, in units of log odds.
const pinWeight = 100

// A stage is starts and ends that the pins make coincide. Stages are listed so
// that arcs lead only to later ones, and so one pass carries anything along them.
type stage struct {
	events []int        // the pinned events that start at it
	arcs   []points.Arc // to other stages
	// agreed is its windows when they last agreed with all the pins.
	agreed group
	// deadline is the first instant on the calendar that it cannot pass.
	deadline bound
}

type stages []stage

// stages returns the order that the pins impose, with the windows that the
// calendar gives.
func (p pins) stages() stages {
	if p.relations == nil {
		return nil
	}
	class, count := p.Classes()
	all := slices.Repeat(stages{{agreed: group{firm: always, likely: always}, deadline: always.hi}}, count)
	for point, c := range class {
		s := &all[c]
		if e := point / 2; point == startOf(e) && e < len(p.doc.Events) && p.named[e] {
			s.events = append(s.events, e)
		}
		if b, ok := p.fixed[point]; ok {
			s.agreed.firm, s.agreed.likely, s.deadline = from(b), window{b, b}, b
		}
		for _, a := range p.Arcs(point) {
			if class[a.To] != c {
				s.arcs = append(s.arcs, points.Arc{From: c, To: class[a.To], Strict: a.Strict})
			}
		}
	}
	// Only strict arcs give firm bounds: what "starts with 1990" is not reported
	// as starting on 1 January.
	for c := range slices.Backward(all) {
		for _, a := range all[c].arcs {
			if b := all[a.To].deadline; a.Strict && !b.open() {
				all[c].agreed.narrow(until(b.plus(-1)), until(b.plus(-1)))
			} else if b.at < all[c].deadline.at {
				all[c].deadline = b
			}
		}
	}
	return all
}

// sway makes the judgement of each pinned pair of events that of its pin.
func (p pins) sway(b *beliefs) {
	for _, r := range p.relations {
		if from, to := p.node[r.From], p.node[r.To]; max(from, to) < len(b.byEvent) && !isSymmetric(r.Type) {
			pair := b.pair(from, to)
			pair.weight = float64(pinWeight * cmp.Compare(to, from))
		}
	}
}

// startGroups gives the events of each stage one group.
func (all stages) startGroups(groups []*group) {
	for _, s := range all {
		if s.events != nil {
			g := &group{events: slices.Clone(s.events), firm: s.agreed.firm, likely: s.agreed.likely, pinned: true}
			for _, e := range s.events {
				groups[e] = g
			}
		}
	}
	all.reconcile(groups)
}

// reconcile carries the windows of groups along the pins. A group that would be
// left with no start loses the evidence that it took since the last time.
func (all stages) reconcile(groups []*group) {
	groupAt := func(c int) *group {
		if all[c].events == nil {
			return &all[c].agreed
		}
		return groups[all[c].events[0]]
	}
	for c, s := range all {
		g := groupAt(c)
		for _, a := range s.arcs {
			next := groupAt(a.To)
			if agreed := &all[a.To].agreed; next.likely.precedes(g.likely) {
				next.firm, next.likely, next.ties = agreed.firm, agreed.likely, agreed.ties
			}
			next.narrow(from(g.firm.lo), from(g.likely.lo))
			all[a.To].agreed.narrow(from(g.firm.lo), from(g.likely.lo))
		}
	}
	for c, s := range slices.Backward(all) {
		g := groupAt(c)
		for _, a := range s.arcs {
			g.narrow(until(groupAt(a.To).firm.hi), until(groupAt(a.To).likely.hi))
		}
		all[c].agreed = *g
	}
}

// A place is where a group stands: at an instant, then by rank, then by stage.
type place struct {
	at          instant
	rank, stage int
}

func (p place) compare(q place) int {
	return cmp.Or(cmp.Compare(p.at, q.at), cmp.Compare(p.rank, q.rank), cmp.Compare(p.stage, q.stage))
}

// enforce moves each group of the timeline behind all that the pins put before
// it. Since the windows agree with the pins, it stays within its own.
func (all stages) enforce(line *timeline) {
	if all == nil {
		return
	}
	places := make(map[*group]place, len(line.groups))
	for rank, at := range line.earliestStarts() {
		places[line.groups[rank]] = place{at, rank, -1}
	}
	reached := slices.Repeat([]place{{at: farPast, rank: -1}}, len(all))
	pass := func(c int, p place) {
		if p.compare(reached[c]) > 0 {
			reached[c] = p
		}
	}
	for c, s := range all {
		if s.events != nil {
			g := line.groups[line.rank[s.events[0]]]
			own := places[g]
			if own.at == s.deadline.at { // It starts as that second does, ahead of all else in it.
				own.rank = -1
			}
			pass(c, own)
			places[g] = place{reached[c].at, reached[c].rank, c}
		}
		for _, a := range s.arcs {
			pass(a.To, reached[c])
		}
	}
	slices.SortFunc(line.groups, func(a, b *group) int { return places[a].compare(places[b]) })
	line.setRanks()
}
