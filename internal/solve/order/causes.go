package order

import "thence/internal/read/anchor"

// A causeID is a place in a ledger. A bound that a pin has set has none.
type causeID int32

const noCause causeID = 0

type causeKind uint8

const (
	byPin    causeKind = iota
	byTie              // a time of the text
	byGap              // a stated distance from another event
	byCount            // the same, by a count such as "day 3"
	byStatus           // the date of writing
	byEnd              // what the text says of the event's end
	byStep             // the order against another event
)

// A cause is the evidence that set a bound of an event.
type cause struct {
	kind       causeKind
	event      int
	confidence float64
	tie        anchor.Tie
	index      int // of the link of a gap, of a count, or of an end
	// A gap or a step takes its bound from the event source, where prior set it.
	source int
	prior  causeID
	root   causeID // the first in that chain
}

// A ledger holds the causes of all bounds, so that each can be traced to the text.
type ledger []cause

func newLedger() ledger { return ledger{noCause: {kind: byPin}} }

func (l *ledger) add(c cause) causeID {
	id := causeID(len(*l))
	if c.root = id; c.kind == byGap || c.kind == byCount || c.kind == byStep {
		c.root = (*l)[c.prior].root
	}
	*l = append(*l, c)
	return id
}

// credit makes c the cause of both bounds of w. Those of a gap come with the
// causes that they had at its source.
func (l *ledger) credit(w window, c cause) window {
	c.prior = w.lo.cause
	if id := l.add(c); w.lo.cause == w.hi.cause {
		w.lo.cause, w.hi.cause = id, id
	} else {
		c.prior = w.hi.cause
		w.lo.cause, w.hi.cause = id, l.add(c)
	}
	return w
}

// infers reports whether a bound rests on the context, or on the order against another event.
func (l ledger) infers(b bound) bool {
	c, root := l[b.cause], l[l[b.cause].root]
	return !b.open() && (c.kind == byStep || root.kind == byTie && (root.tie.Source == anchor.FromContext || root.tie.Grain != 0))
}
