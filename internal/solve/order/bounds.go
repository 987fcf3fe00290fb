package order

import (
	"slices"

	"thence/document"
	"thence/internal/read/anchor"
)

const (
	// sure is the chance from which the model's word alone may carry a bound.
	sure = 0.98
	// carried is the least confidence, over a whole chain of relations, with
	// which a bound passes from one event to another.
	carried = 0.9
)

// carryBounds returns the window of each rank, narrowed through the steps:
// what starts after something in May starts no earlier than May.
func (r *reporter) carryBounds() []window {
	windows := make([]window, len(r.line.groups))
	for rank, g := range r.line.groups {
		windows[rank] = g.firm.trusted(1) // only the chain counts from here
	}
	told := r.storyDates()
	for rank, steps := range r.steps {
		for _, s := range steps {
			// A past event after a future one means that a status or the step is wrong.
			clash := r.doc.Events[s.from].Status == document.Future && side(r.doc.Events[s.to]) == document.Happened
			if lo, ok := r.carry(windows[rank].lo, s.from, s); ok && !clash && !r.leaps(s, told[s.to].hi.at < lo.at) && lo.at > windows[s.rank].lo.at {
				lo.cause = r.causes.add(cause{kind: byStep, event: s.to, confidence: lo.confidence, source: s.from, prior: lo.cause})
				windows[s.rank].lo = lo
			}
		}
	}
	for rank, steps := range slices.Backward(r.steps) {
		for _, s := range steps {
			if hi, ok := r.carry(windows[s.rank].hi, s.to, s); ok && !r.leaps(s, hi.at < told[s.from].lo.at) && hi.at < windows[rank].hi.at {
				hi.cause = r.causes.add(cause{kind: byStep, event: s.from, confidence: hi.confidence, source: s.to, prior: hi.cause})
				windows[rank].hi = hi
			}
		}
	}
	if !readInOrder(windows) {
		for i := range windows {
			windows[i].lo.shift, windows[i].hi.shift = 0, 0
		}
	}
	return windows
}

func (r *reporter) carry(b bound, source int, s step) (bound, bool) {
	b.confidence *= s.confidence
	return b, b.confidence >= carried && r.carries(s) && anchor.Real(r.doc.Events[source])
}

// carries reports whether a step is of a kind that is seldom wrong on dev. The
// model is too sure of itself when it puts an event before one of an earlier sentence.
func (r *reporter) carries(s step) bool {
	return s.linked || s.confidence >= sure && r.sentence(s.from) <= r.sentence(s.to)
}

// leaps reports whether only the model's word takes a bound to another sentence,
// where the story stands at a date that the bound is against.
func (r *reporter) leaps(s step, against bool) bool {
	return against && !s.linked && r.sentence(s.from) != r.sentence(s.to)
}

func (r *reporter) sentence(event int) int {
	if r.found.Sentences == nil {
		return 0
	}
	return r.found.Sentences[event]
}

// storyDates returns, for each event, the last date that the text has given to
// something that happened.
func (r *reporter) storyDates() []window {
	told, last := make([]window, len(r.line.rank)), always
	for e, rank := range r.line.rank {
		if own := r.line.groups[rank].firm; own.closed() && side(r.doc.Events[e]) == document.Happened {
			last = own
		}
		told[e] = last
	}
	return told
}

// readInOrder reports whether the windows, each written in its own zone, still
// read in the timeline's order. A bound without a zone compares with any other
// by the clock reading, so with several zones they may not.
func readInOrder(windows []window) bool {
	plain, zoned := farPast, farPast // the latest readings of a lower bound so far
	for _, w := range windows {
		if w.lo.zoned {
			zoned = max(zoned, w.lo.at+w.lo.shift)
		} else {
			plain = max(plain, w.lo.at)
		}
		if hi := w.hi.at + w.hi.shift; hi < plain || !w.hi.zoned && hi < zoned {
			return false
		}
	}
	return true
}

// openBoundsAgainst drops each bound that would read as going against a pin to
// a time in another zone.
func (r *reporter) openBoundsAgainst(given pins) {
	for _, pin := range given.relations {
		from, to := given.node[pin.From], given.node[pin.To]
		if w, ok := given.date(to); ok && from < len(r.line.rank) && !r.readsBefore(r.line.rank[from], w) {
			r.bounds[r.line.rank[from]].lo = always.lo
		}
		if w, ok := given.date(from); ok && to < len(r.line.rank) && !r.readsAfter(r.line.rank[to], w) {
			r.bounds[r.line.rank[to]].hi = always.hi
		}
	}
}
