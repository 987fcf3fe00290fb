package order

import (
	"time"

	"thence/internal/read/anchor"
	"thence/internal/read/timex"
)

// A gap leads from one event to another that is a stated time away.
type gap struct {
	link, from, to int
	period         timex.Period
	sign           int // 1 if the other event is later, -1 if earlier
	confidence     float64
}

// applyGaps dates events from others: "five minutes after the rollback". A gap
// works both ways, and a date passes along a chain of them.
func (d *dating) applyGaps(links []anchor.Link) {
	gaps := map[*group][]gap{}
	var queue []int
	for i, l := range links {
		if period, ok := timex.ParseDuration(l.Gap); ok {
			first, second := d.groups[l.First], d.groups[l.Second]
			gaps[first] = append(gaps[first], gap{i, l.First, l.Second, period, 1, l.Confidence})
			gaps[second] = append(gaps[second], gap{i, l.Second, l.First, period, -1, l.Confidence})
			queue = append(queue, l.First, l.Second)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		source := d.groups[queue[0]]
		if !source.likely.closed() || !anchor.Real(d.doc.Events[queue[0]]) {
			continue
		}
		for _, g := range gaps[source] {
			if d.applyGap(source, g) {
				queue = append(queue, g.to)
			}
		}
		delete(gaps, source)
	}
	d.obeyPins()
}

// applyGap dates the far end of a gap, unless it has as fine a date already.
func (d *dating) applyGap(source *group, g gap) bool {
	w := source.firm
	// "Two years after the war" counts from its end, if that is known.
	if _, stated := d.endOf(d.found.Links[g.link].First, d.firmStart); stated >= 0 {
		if g.sign < 0 {
			return false
		}
		w = d.creditedEnd(g.from)
	}
	confidence := min(g.confidence, w.lo.confidence, w.hi.confidence)
	reported := w.closed() && confidence >= firm
	if !reported {
		w, confidence = source.likely, anchor.Plausible
	}
	w = shifted(w, g.period, g.sign)
	if own := d.groups[g.to].likely; own.closed() && own.hi.at-own.lo.at <= 2*(w.hi.at-w.lo.at) {
		return false
	}
	if reported {
		return d.settle(w, cause{kind: byGap, event: g.to, confidence: confidence, index: g.link, source: g.from})
	}
	return d.lean(g.to, w, confidence)
}

// shifted moves a window by a period, and is no more precise than either:
// two years after 5 March 2010 is 2012.
func shifted(w window, period timex.Period, sign int) window {
	unit := period.Finest
	if !w.lo.clock || !w.hi.clock {
		if period.Months == 0 && period.Days == 0 && period.Clock < 12*time.Hour {
			return w // an hour after something on Monday is taken to be on Monday
		}
		unit = max(unit, timex.Day)
	}
	lo, _ := unitAround(period.AddTo(w.lo.reading(), sign), unit)
	_, end := unitAround(period.AddTo(w.hi.reading(), sign), unit)
	if unit >= timex.Day {
		w = window{bound{cause: w.lo.cause}, bound{cause: w.hi.cause}}
	}
	w.lo.at, w.hi.at = lo.Unix()-w.lo.shift, end.Unix()-1-w.hi.shift
	return w
}

// unitAround returns the start and end of the stretch that a count of units
// fixes: hours are counted to the minute, and weeks to the day.
func unitAround(t time.Time, unit timex.Unit) (start, end time.Time) {
	year, month, date := t.Date()
	switch {
	case unit >= timex.Year:
		start = time.Date(year, 1, 1, 0, 0, 0, 0, time.UTC)
		return start, start.AddDate(1, 0, 0)
	case unit >= timex.Month:
		start = time.Date(year, month, 1, 0, 0, 0, 0, time.UTC)
		return start, start.AddDate(0, 1, 0)
	case unit >= timex.Day:
		start = time.Date(year, month, date, 0, 0, 0, 0, time.UTC)
		return start, start.AddDate(0, 0, 1)
	case unit >= timex.Minute:
		start = t.Truncate(time.Minute)
		return start, start.Add(time.Minute)
	}
	return t, t.Add(time.Second)
}
