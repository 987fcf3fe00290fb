package order

import (
	"slices"
	"sort"

	"thence/internal/read/anchor"
	"thence/internal/read/timex"
)

// countPasses bounds how long a chain of counts a date passes along, either way.
const countPasses = 4

// yieldToCounts sorts the ties that were made without regard to counts. Those that
// a count makes stale are dropped, and the others of a counted event must wait for it.
func (d *dating) yieldToCounts(ties []anchor.Tie) (first, waiting []anchor.Tie) {
	var moves []int // where the text moves on by some days
	words, isRetold := map[int]bool{}, map[int]bool{}
	for _, c := range d.frames.counts {
		if !c.Follows && c.Latest.Finest == timex.Day && c.Latest.Months == 0 && c.Earliest.Days > 0 {
			moves = append(moves, c.Words.End)
		}
		t := sort.Search(len(d.doc.Times), func(t int) bool { return d.doc.Times[t].End > c.Words.Start })
		words[t] = words[t] || t < len(d.doc.Times) && d.doc.Times[t].Overlaps(c.Words) && !isSpelledOut(d.doc.Times[t])
		isRetold[t] = isRetold[t] || c.Retold && t < len(d.doc.Times) && d.doc.Times[t].Overlaps(c.Words)
	}
	slices.Sort(moves)
	movesBetween := func(from, to int) bool { return sort.SearchInts(moves, from) < sort.SearchInts(moves, to) }
	// The grammar counts "the next day" from the last date, though "day 3" has come between.
	isStale, lastDate := map[int]bool{}, 0
	for t, time := range d.doc.Times {
		if isStale[t] = words[t] && movesBetween(lastDate, time.Start); !isStale[t] && d.times.times[t].known {
			lastDate = time.End + 1
		}
	}
	for _, t := range ties {
		i, isCounted := d.frames.countOf[t.Event]
		isInferred := t.Source == anchor.FromContext
		isLeft := isInferred && t.Time != anchor.Writing && t.Kind == anchor.During && d.momentOf(t).width() < day &&
			movesBetween(d.timeOf(t).End+1, d.doc.Events[t.Event].Start)
		switch {
		case isStale[t.Time] || isLeft || isRetold[t.Time]:
		case isCounted && d.frames.counts[i].Recalled && isInferred:
		case isCounted && !d.frames.counts[i].Follows && (isInferred || words[t.Time]):
			waiting = append(waiting, t)
		default:
			first = append(first, t)
		}
	}
	return first, waiting
}

// A base is what the calendar knows of an origin, and the event that it has that from.
type base struct {
	window
	source int
}

// applyCounts dates each counted event from its origin. An origin with no date,
// or no event, takes one from any event that is counted from it.
func (d *dating) applyCounts() {
	for range countPasses {
		unnamed, changed := map[anchor.Origin]base{}, false
		for i, c := range d.frames.counts {
			own := d.groups[c.Event].firm
			if c.Follows || !own.closed() || d.causes.infers(own.lo) || d.causes.infers(own.hi) || !anchor.Real(d.doc.Events[c.Event]) {
				continue
			}
			b := base{counted(own, c.Latest.Negated(), c.Earliest.Negated()), c.Event}
			if c.Origin.Event != anchor.Unnamed {
				changed = d.applyCount(c.Origin.Event, b, i) || changed
			} else if known, ok := unnamed[c.Origin]; !ok || b.width() < known.width() {
				unnamed[c.Origin] = b
			}
		}
		for i, c := range d.frames.counts {
			b, ok := unnamed[c.Origin]
			if from := c.Origin.Event; from != anchor.Unnamed {
				b, ok = base{d.groups[from].firm, from}, d.groups[from].firm.closed() && !d.countsFromEnd(c)
			}
			if ok && !c.Follows && b.source != c.Event {
				changed = d.applyCount(c.Event, base{counted(b.window, c.Earliest, c.Latest), b.source}, i) || changed
			}
		}
		if !changed {
			break
		}
	}
	d.obeyPins()
}

// countsFromEnd is for "two years after the war", where the war's end is known. The gaps deal with that.
func (d *dating) countsFromEnd(c anchor.Count) bool {
	_, stated := d.endOf(c.Origin.Event, d.firmStart)
	return stated >= 0 && slices.ContainsFunc(d.beliefs.byEvent[c.Event], func(i int32) bool {
		l := d.beliefs.pairs[i].link
		return l.First == c.Origin.Event && l.Gap != ""
	})
}

// applyCount dates an event, unless it has as fine a date already.
func (d *dating) applyCount(event int, b base, index int) bool {
	own := d.groups[event].firm
	if own.closed() && own.width() <= 2*b.width() {
		return false
	}
	confidence := min(anchor.Stated, b.lo.confidence, b.hi.confidence)
	if b.lo.cause == noCause {
		confidence = anchor.Stated
	}
	return confidence >= firm && !b.empty() && d.settle(b.window, cause{kind: byCount, event: event, confidence: confidence, index: index, source: b.source})
}

func (w window) width() instant { return w.hi.at - w.lo.at }

// counted moves the two ends of a window, each by its own period.
func counted(w window, earliest, latest timex.Period) window {
	if latest.Months > 0 && w.width() > day {
		latest.Days = max(latest.Days, 0) // Born in 1950, one is 12 in 1962 or 1963.
	}
	move := func(p timex.Period) window {
		if p.Months < 0 || p.Days < 0 && p.Months == 0 || p.Clock < 0 {
			return shifted(w, p.Negated(), -1)
		}
		return shifted(w, p, 1)
	}
	return window{move(earliest).lo, move(latest).hi}.trusted(min(w.lo.confidence, w.hi.confidence))
}

// findMisdated notes the counts that the dates of both their events rule out.
func (d *dating) findMisdated() {
	for i, c := range d.frames.counts {
		if c.Origin.Event == anchor.Unnamed {
			continue
		}
		if from, own := d.groups[c.Origin.Event].firm, d.groups[c.Event].firm; from.closed() && own.closed() {
			d.misdated[i] = misses(counted(from, c.Earliest, c.Latest), own, c.Latest)
		}
	}
}
