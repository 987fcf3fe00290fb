package order

import (
	"cmp"
	"fmt"
	"slices"

	"thence/document"
	"thence/internal/read/anchor"
)

// setOffsets reports the counts that the timeline bears out. One that dates or
// pins have overruled is left out, with those that it is out of order with, and a warning says so.
func (r *reporter) setOffsets() {
	f, events := r.frames, r.doc.Events
	overruled := r.outOfOrder()
	for e := range events {
		events[e].Offset = document.Offset{}
	}
	for i, c := range f.counts {
		if overruled[c.Event] || r.misdated[i] {
			r.warnOfOverruled(c)
			continue
		}
		own := reachOf(c)
		o := document.Offset{Label: c.Label, Origin: c.Origin.Name, Earliest: own.lo, Latest: own.hi, Unit: document.Second}
		if own.inDays {
			o.Earliest, o.Latest, o.Unit = own.lo/day, own.hi/day, document.Day
		}
		if c.Origin.Round > 0 {
			o.Origin += fmt.Sprintf(" (%d)", c.Origin.Round+1)
		}
		if c.Origin.Event != anchor.Unnamed {
			o.From, o.Origin = events[c.Origin.Event].ID, cmp.Or(o.Origin, events[c.Origin.Event].Text)
		}
		events[c.Event].Offset = o
	}
	// The line of a happening may tell another mention than the one that is counted.
	for _, c := range f.counts {
		counted := events[c.Event]
		for _, e := range r.groups[c.Event].events[:min(len(r.groups[c.Event].events), countPartners)] {
			mate := &events[e]
			if _, isPlaced := f.spots[e]; !isPlaced && mate.Worth != "" && mate.Offset.IsZero() && mate.First() == counted.First() {
				mate.Offset = counted.Offset
			}
		}
	}
}

// warnOfOverruled passes over a count whose origin was only a guess, and words that have a warning already.
func (r *reporter) warnOfOverruled(c anchor.Count) {
	isWarned := func(w document.Warning) bool { return w.Span.Overlaps(c.Words) }
	if c.Follows || r.groups[c.Event].pinned || len(r.doc.Warnings) >= maxConflicts || slices.ContainsFunc(r.doc.Warnings, isWarned) {
		return
	}
	r.doc.Warnings = append(r.doc.Warnings, document.Warning{
		Code: "overruled_offset", Span: c.Words,
		Message: fmt.Sprintf("the text says %s, but the dates put %s elsewhere; the dates were used", quotedSpan(r.doc, c.Words), quoted(r.doc.Events[c.Event].Text)),
	})
}

// outOfOrder returns the events that the timeline has on the wrong side of another in their frame.
func (r *reporter) outOfOrder() map[int]bool {
	wrong, spots := map[int]bool{}, r.frames.spots
	for _, members := range r.frames.members {
		members = slices.Clone(members)
		slices.SortStableFunc(members, func(a, b int) int { return r.line.rank[a] - r.line.rank[b] })
		for i, first := range members {
			for _, second := range members[i+1 : min(len(members), i+countPartners*countPartners)] {
				if spots[second].precedes(spots[first]) || r.line.rank[first] == r.line.rank[second] && spots[first].precedes(spots[second]) {
					wrong[first], wrong[second] = true, true
				}
			}
		}
	}
	return wrong
}
