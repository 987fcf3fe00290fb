package order

import (
	"cmp"
	"fmt"
	"slices"

	"thence/document"
)

// tellOrder gives the nearest confident relation on each side that the dates
// do not give anyway, and owns up to what is guessed.
func (x *explainer) tellOrder() {
	rank := x.line.rank[x.event]
	if events := x.line.groups[rank].events; events[0] != x.event && len(x.reasons) == 0 {
		x.tellTogether(x.event, events[0])
	}
	sides := []step{x.arrival[rank]}
	if steps := x.direct[rank]; len(steps) > 0 {
		sides = append(sides, steps[0])
	}
	for _, s := range sides {
		own := s.from
		if s.rank == rank {
			own = s.to
		}
		if s.confidence == 0 || x.hasTold(s.from, s.to) || !s.linked && !x.places(s, own) {
			continue
		}
		if own != x.event {
			x.tellTogether(x.event, own)
		}
		x.tellStep(own, s, "")
	}
	x.tellGuess(rank)
}

// places reports whether a step adds to what the dates say of the event at one
// end. A dated event is not placed by an undated one.
func (x *explainer) places(s step, event int) bool {
	own, other := x.groups[event].firm, x.groups[s.from+s.to-event].firm
	return !x.bounds[x.line.rank[s.from]].precedes(x.bounds[s.rank]) && (!own.closed() || other.closed())
}

// isKnown reports whether dates, a confident relation or a pin put a rank before the next.
func (x *explainer) isKnown(rank int) bool {
	a, b := x.line.groups[rank], x.line.groups[rank+1]
	if x.bounds[rank].precedes(x.bounds[rank+1]) || len(x.direct[rank]) > 0 && x.direct[rank][0].rank == rank+1 {
		return true
	}
	first, second := x.doc.Events[a.events[0]], x.doc.Events[b.events[0]]
	pins := x.pins[first.ID]
	return side(first) == document.Happened && second.Status == document.Future ||
		x.openTies[a.events[0]] != nil && x.openTies[b.events[0]] != nil && a.likely.precedes(b.likely) ||
		slices.ContainsFunc(pins[:min(len(pins), maxReasons)], func(r document.Relation) bool { return r.To == second.ID })
}

// tellGuess names the neighbours on the timeline against which the order is not known.
func (x *explainer) tellGuess(rank int) {
	own := x.doc.Events[x.event]
	isPlaced := slices.ContainsFunc(x.reasons, func(r document.Reason) bool { return r.Basis != document.ByTense })
	if !isPlaced {
		x.tellLeaning(rank)
		return
	}
	if g := x.line.groups[rank]; g.firm.closed() || x.openTies[x.event] != nil {
		return // its date says how finely it is placed
	}
	var names, ids []string
	for _, other := range []int{rank - 1, rank + 1} {
		if other >= 0 && other < len(x.line.groups) && !x.isKnown(min(rank, other)) {
			id := x.id(x.line.groups[other].events[0])
			names, ids = append(names, x.names[id]), append(ids, id)
		}
	}
	switch len(names) {
	case 1:
		x.say(document.ByGuess, 0, own.Span, fmt.Sprintf("Its order against %s is a guess.", names[0]), ids...)
	case 2:
		x.say(document.ByGuess, 0, own.Span, fmt.Sprintf("Its order against %s and %s is a guess.", names[0], names[1]), ids...)
	}
}

// tellLeaning gives the weak evidence, if any, for an event that nothing firm places.
func (x *explainer) tellLeaning(rank int) {
	const guess = "Its place is a guess"
	own := x.doc.Events[x.event]
	if len(x.line.groups) == 1 {
		x.say(document.ByGuess, 0, own.Span, "The text gives it no date.")
		return
	}
	if t, ok := x.leanings[x.event]; ok {
		time := x.timeOf(t)
		x.say(document.ByGuess, t.Confidence, cmp.Or(time.Span, own.Span), fmt.Sprintf("%s: %s may be what dates it.", guess, x.names[time.ID]), time.ID)
		return
	}
	best := step{confidence: 0.5}
	for _, i := range x.beliefs.byEvent[x.event] {
		if s := x.line.stepOf(&x.beliefs.pairs[i]); s.confidence > best.confidence && s.rank-x.line.rank[s.from] == 1 {
			best = s
		}
	}
	if best.from == best.to {
		x.say(document.ByGuess, 0, own.Span, guess+": no date or confident link places it.")
		return
	}
	other, order := best.to, "before"
	if best.rank == rank {
		other, order = best.from, "after"
	}
	x.say(document.ByGuess, best.confidence, x.sentenceSpan(other), fmt.Sprintf("%s: it more likely starts %s %s.", guess, order, x.object(other)), x.id(other))
}
