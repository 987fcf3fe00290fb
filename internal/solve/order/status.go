package order

import (
	"thence/document"
	"thence/internal/read/timex"
)

// side returns an event's status, with all that has begun counted as happened.
func side(e document.Event) document.Status {
	if e.Status == document.Ongoing {
		return document.Happened
	}
	return e.Status
}

// writingOf returns when the words of an event were written. A quoted message has its own time.
func (d *dating) writingOf(event int) moment {
	if interval, known := timex.Bounds(d.found.Written[event]); known {
		return moment{window: d.times.window(interval), known: true}
	}
	return d.times.writing
}

// correctStatuses lets a stated date overrule a status that came from tense.
func (d *dating) correctStatuses() {
	for e, g := range d.groups {
		switch event, now := &d.doc.Events[e], d.writingOf(e); {
		case !now.known, event.Pinned.Status:
		case side(*event) == document.Happened && now.precedes(g.firm) && g.firm.lo.confidence >= certain:
			event.Status = document.Future
		case event.Status == document.Future && g.firm.precedes(now.window) && g.firm.hi.confidence >= certain:
			event.Status = document.Happened
		}
	}
}

// applyStatuses bounds what has begun, and what has not, by the time of writing.
func (d *dating) applyStatuses() {
	for e, event := range d.doc.Events {
		now := d.writingOf(e)
		if !now.known {
			continue
		}
		switch why := (cause{kind: byStatus, event: e, confidence: statusConfidence}); side(event) {
		case document.Happened:
			d.settle(until(now.hi), why)
		case document.Future:
			d.settle(from(now.lo), why)
		}
	}
	d.obeyPins()
}

// separatePastFromFuture orders what has begun before what has not, even within
// the day of writing or when that day is unknown.
func (d *dating) separatePastFromFuture() {
	last := bound{at: d.now()}
	now := func(event int) bound {
		if d.found.Written[event] != "" {
			return bound{at: d.writingOf(event).hi.at}
		}
		return last
	}
	for e, event := range d.doc.Events {
		if side(event) == document.Happened {
			d.lean(e, until(now(e)), statusConfidence)
		}
	}
	for e, event := range d.doc.Events {
		if event.Status == document.Future && !d.lean(e, from(now(e).plus(1)), statusConfidence) {
			d.lean(e, from(now(e)), statusConfidence)
		}
	}
	d.obeyPins()
}

// now returns the last instant of the past: the end of the time of writing, or
// failing that the latest date of anything that has begun.
func (d *dating) now() instant {
	if d.times.writing.known {
		return d.times.writing.hi.at
	}
	lastPast, firstOther := farPast, farFuture
	for e, g := range d.groups {
		for _, b := range [...]bound{g.likely.lo, g.likely.hi} {
			switch {
			case b.open():
			case side(d.doc.Events[e]) == document.Happened:
				lastPast = max(lastPast, b.at)
			default:
				firstOther = min(firstOther, b.at)
			}
		}
	}
	switch {
	case lastPast != farPast:
		return lastPast
	case firstOther != farFuture:
		return firstOther - 1
	}
	return 0
}
