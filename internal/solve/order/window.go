package order

import (
	"math"
	"time"
)

// An instant is a clock reading in the document's zone, in seconds from 1970.
type instant = int64

const (
	farPast   instant = math.MinInt64 / 4
	farFuture instant = math.MaxInt64 / 4
)

// A bound is one end of a window, with what is needed to write it down.
type bound struct {
	at         instant
	clock      bool // the text gave a time of day
	zoned      bool
	cause      causeID
	shift      instant // how far its own zone is ahead of the document's
	confidence float64
}

func (b bound) open() bool { return b.at == farPast || b.at == farFuture }

func (b bound) plus(seconds instant) bound {
	b.at += seconds
	return b
}

// reading is the bound on its own zone's clock.
func (b bound) reading() time.Time { return time.Unix(b.at+b.shift, 0).UTC() }

// A window is the instants from lo to hi, both included.
type window struct{ lo, hi bound }

var always = window{bound{at: farPast}, bound{at: farFuture}}

func from(lo bound) window  { return window{lo, always.hi} }
func until(hi bound) window { return window{always.lo, hi} }

func (w window) empty() bool  { return w.lo.at > w.hi.at }
func (w window) closed() bool { return !w.lo.open() && !w.hi.open() }

func (w window) precedes(other window) bool { return w.hi.at < other.lo.at }

func (w window) within(other window) bool {
	return other.lo.at <= w.lo.at && w.hi.at <= other.hi.at
}

func (w window) intersect(other window) window {
	if other.lo.at > w.lo.at {
		w.lo = other.lo
	}
	if other.hi.at < w.hi.at {
		w.hi = other.hi
	}
	return w
}

func (w window) clamp(t instant) instant { return min(max(t, w.lo.at), w.hi.at) }

func (w window) trusted(confidence float64) window {
	w.lo.confidence, w.hi.confidence = confidence, confidence
	return w
}
