package order

import (
	"slices"
	"strings"
	"time"

	"thence/document"
	"thence/internal/read/anchor"
	"thence/internal/read/timex"
)

// gatherEnds gives each event what the text says of its end, there or at another
// mention in the same word: the marriage lasts, but the marrying does not. A pin that speaks of an event's end overrules that.
func (d *dating) gatherEnds(given pins) {
	if len(d.found.Ends) == 0 {
		return
	}
	type mention struct {
		*group
		event, word string
	}
	first, seen := make(map[string]int, len(d.groups)), make(map[mention]int, len(d.groups))
	for e, event := range d.doc.Events {
		key := mention{d.groups[e], event.First(), strings.ToLower(event.Text)}
		if _, ok := seen[key]; !ok {
			seen[key] = e
		}
		first[event.ID] = seen[key]
	}
	stated := map[int][]int{}
	for i, end := range d.found.Ends {
		if e := first[d.doc.Events[end.Event].ID]; len(stated[e]) < maxEnds {
			stated[e] = append(stated[e], i)
		}
	}
	for _, r := range given.relations {
		if from, ok := first[r.From]; ok && r.Type != document.StartsBefore && r.Type != document.StartsWith {
			delete(stated, from)
		}
		if to, ok := first[r.To]; ok && (r.Type == document.Includes || r.Type == document.Simultaneous) {
			delete(stated, to)
		}
	}
	d.statedEnds = make([][]int, len(d.groups))
	for e, event := range d.doc.Events {
		d.statedEnds[e] = stated[first[event.ID]]
	}
}

// maxEnds is how many statements about one event's end are tried.
const maxEnds = 4

// endOf returns the window of an event's end and the statement that gives it,
// by index, or else always and -1. The starts of events are as startOf has them.
func (d *dating) endOf(event int, startOf func(event int) window) (window, int) {
	if d.statedEnds == nil {
		return always, -1
	}
	start := startOf(event)
	for _, i := range d.statedEnds[event] {
		end := d.found.Ends[i]
		w := d.endWindow(end, start, startOf)
		// Only a range or a date in figures takes what is told in the past on into the future.
		isAhead := d.times.writing.known && d.times.writing.precedes(w) && d.doc.Events[event].Status == document.Happened &&
			(end.Kind == anchor.AfterStart || end.Kind == anchor.AtTime && !end.InRange && !isSpelledOut(d.doc.Times[end.By]))
		if w.closed() && !w.precedes(start) && !isAhead {
			return w.intersect(from(start.lo)), i
		}
	}
	return always, -1
}

func (d *dating) endWindow(end anchor.End, start window, startOf func(event int) window) window {
	if end.Kind == anchor.AtEvent {
		return startOf(end.By)
	}
	if m := d.times.times[end.By]; end.Kind == anchor.AtTime && m.known && !m.guessed {
		return m.window
	}
	period, ok := timex.ParseDuration(d.doc.Times[end.By].Value)
	switch isClocked := start.lo.clock && start.hi.clock; {
	case !ok || end.Kind != anchor.AfterStart, !d.firmStart(end.Event).closed(), start.hi.at-start.lo.at > 366*day:
		return always
	case period.Finest < timex.Day && !isClocked:
		return always
	case period.Finest >= timex.Day && start.hi.at-start.lo.at < day:
		// Seven days from the 14th may be counted to the 20th or to the 21st.
		return window{shifted(window{start.lo.plus(-day), start.hi}, period, 1).lo, shifted(start, period, 1).hi}
	}
	return shifted(start, period, 1)
}

const day = instant(24 * time.Hour / time.Second)

func (d *dating) firmStart(event int) window { return d.groups[event].firm }

// creditedEnd is endOf during the dating, with the end as the cause of its bounds.
func (d *dating) creditedEnd(event int) window {
	w, i := d.endOf(event, d.firmStart)
	if i < 0 {
		return always
	}
	confidence := d.found.Ends[i].Confidence
	return d.causes.credit(w.trusted(confidence), cause{kind: byEnd, event: event, confidence: confidence, index: i})
}

// applyEnds starts each event before its end, and likewise what happens
// "during" it. What comes "after" it starts no earlier than its end.
func (d *dating) applyEnds() {
	if d.statedEnds == nil {
		return
	}
	for e := range d.groups {
		if w, i := d.endOf(e, d.firmStart); i >= 0 {
			d.settle(until(w.hi), cause{kind: byEnd, event: e, confidence: d.found.Ends[i].Confidence, index: i})
		}
	}
	for i, l := range d.found.Links {
		if !l.Within && (!l.Ended || l.Confidence < anchor.Stated) {
			continue
		}
		end := d.creditedEnd(l.First)
		why := cause{kind: byGap, event: l.Second, confidence: min(l.Confidence, end.lo.confidence), index: i, source: l.First}
		if end.closed() && l.Within {
			d.settle(until(end.hi), why)
		} else if end.closed() {
			d.settle(from(end.lo), why)
		}
	}
	d.obeyPins()
}

// applySuddenEvents keeps what happens "during the fire" by the fire's date. A
// fire may outlast its day, so that only guides the order.
func (d *dating) applySuddenEvents() {
	for _, l := range d.found.Links {
		if w := d.groups[l.First].likely; l.Sudden && w.closed() {
			d.lean(l.Second, w, l.Confidence)
		}
	}
	d.obeyPins()
}

// An ending is what is reported of an event's end.
type ending struct {
	window
	stated int // the index of the statement that gives it, or -1
	next   int // or else the event that the text puts after it, or -1
}

// findEndings bounds the ends by what the text states, or else by the start of
// what it says came afterwards.
func (r *reporter) findEndings() {
	startOf := func(event int) window { return r.bounds[r.line.rank[event]] }
	r.endings, r.endsLate = make([]ending, len(r.groups)), slices.Repeat([]instant{farPast}, len(r.steps))
	for e, rank := range r.line.rank {
		w, i := r.endOf(e, startOf)
		if w.hi.at < r.bounds[rank].hi.at { // the start could not be kept before it
			w, i = always, -1
		}
		r.endings[e], r.endsLate[rank] = ending{w, i, -1}, max(r.endsLate[rank], w.lo.at)
	}
	for rank, steps := range r.steps {
		for _, s := range steps {
			end, event := &r.endings[s.from], r.doc.Events[s.from]
			hi, ok := r.carry(r.bounds[s.rank].hi, s.to, s)
			if ok && s.linked && s.kind == document.Before && r.beliefs.between(s.from, s.to).link.Ended && end.stated < 0 &&
				event.Status == document.Happened && event.Class != document.State && !r.groups[s.from].pinned &&
				r.causes[r.causes[hi.cause].root].kind != byStatus && r.bounds[rank].hi.at <= hi.at && hi.at < end.hi.at {
				end.hi, end.next = hi, s.to
			}
		}
	}
	for e, end := range r.endings {
		r.doc.Events[e].SetEnds(r.times.dates(end.lo, end.hi))
	}
}
