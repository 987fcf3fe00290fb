package order

import (
	"slices"

	"thence/document"
	"thence/internal/read/anchor"
)

// carried is the least confidence, over a whole chain of relations, with
// which a bound passes from one event to another.
const carried = 0.9

// carryBounds returns the window of each rank, narrowed through the steps:
// what starts after something in May starts no earlier than May.
func (r *reporter) carryBounds() []window {
	windows := make([]window, len(r.line.groups))
	for rank, g := range r.line.groups {
		windows[rank] = g.firm.trusted(1) // only the chain counts from here
	}
	for rank, steps := range r.steps {
		for _, s := range steps {
			// A past event after a future one means that a status or the step is wrong.
			clash := r.doc.Events[s.from].Status == document.Future && side(r.doc.Events[s.to]) == document.Happened
			if lo, ok := r.carry(windows[rank].lo, s.from, s); ok && !clash && lo.at > windows[s.rank].lo.at {
				lo.cause = r.causes.add(cause{kind: byStep, event: s.to, confidence: lo.confidence, source: s.from, prior: lo.cause})
				windows[s.rank].lo = lo
			}
		}
	}
	for rank, steps := range slices.Backward(r.steps) {
		for _, s := range steps {
			if hi, ok := r.carry(windows[s.rank].hi, s.to, s); ok && hi.at < windows[rank].hi.at {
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

// carry follows only what the text says. On dev, one in seven of the
// ranges that the model's word alone would add is false.
func (r *reporter) carry(b bound, source int, s step) (bound, bool) {
	b.confidence *= s.confidence
	return b, b.confidence >= carried && s.linked && anchor.Real(r.doc.Events[source])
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
