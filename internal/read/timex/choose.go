package timex

import (
	"time"

	"thence/internal/calendar"
)

// A leaning says which of the times that fit a point is wanted.
type leaning struct {
	side    int     // -1 for not after the reference, 1 for not before it, 0 for the nearest
	strict  bool    // not the one that holds the reference
	same    bool    // the one in the reference's own year
	forward float64 // moves "nearest" ahead by this share of the slot
}

// choose returns the time that fits pt and lies as lean wants from ref.
func choose(pt point, ref moment, lean leaning) reading {
	slot := pt.slot()
	// January after "late 1941" is in 1942; any other month after a bare year is in that year.
	turnsYear := slot == Year && ref.t.Month() > time.September && (pt.month > 0 && pt.month < 4 || pt.part == "WI")
	if pt.part == "WI" && pt.pointer != nil && pt.pointer.from == story && lean.side == 0 && ref.precision() == Year {
		ref.t = calendar.Civil(ref.t.Year()+1, 1, 1) // "that winter" is the one that ends the year
		return place(pt, ref)
	}
	if lean.same || slot == Day || ref.precision() == slot && lean.side == 0 && !turnsYear || ref.precision() > slot || slot == Year && ref.yearless {
		return place(pt, ref)
	}
	var one Period
	one.add(1, slot)
	target := ref.t.Add(time.Duration(lean.forward * float64(one.AddTo(ref.t, 1).Sub(ref.t))))
	best, bestCost := place(pt, ref), time.Duration(-1)
	for _, n := range []int{0, -1, 1} {
		frame := ref
		frame.t = one.AddTo(ref.t, n)
		out := place(pt, frame)
		overlaps := out.contains(ref) || ref.contains(out.moment)
		cost := out.t.Sub(target).Abs()
		if overlaps && lean.strict && lean.side != 0 || !overlaps && out.t.Compare(ref.t)*lean.side < 0 {
			cost += 3 * longYear
		}
		if pt.weekday > 0 && pt.day > 0 && calendar.Weekday(out.t) != pt.weekday {
			cost += 5 * longYear
		}
		if out.impossible && slot == Month {
			cost += 9 * longYear
		}
		if bestCost < 0 || cost < bestCost {
			best, bestCost = out, cost
		}
	}
	return best
}

const longYear = 366 * 24 * time.Hour

// lean decides from where, and in which direction, to look for an open or pointed date.
func (r *resolver) lean(e expression) (anchor, leaning) {
	pt := e.point
	if to := pt.pointer; to != nil && (to.sign != 0 || to.from == story) {
		return to.from, leaning{side: to.sign, strict: true, same: to.sign == 0 && pt.part != "WI" && pt.slot() == Year}
	}
	t := r.tenseOf(e)
	if pt.pointer == nil && r.followsStory(e, pt.slot()) {
		if r.thread.sentence == r.sentenceOf(e) && r.followsParticiple(e) { // "complained in May of a remark made in December"
			return story, leaning{side: -1}
		}
		if pt.slot() == Week {
			return story, leaning{side: when(t == pluperfect, -1, 1)}
		}
		return story, leaning{forward: when(t == pluperfect, -0.2, 0.2)}
	}
	switch {
	case pt.pointer == nil && pt.grain() == quarter: // results are expected after a quarter ends
		return writing, leaning{forward: when(t.isPast(), -0.3, 0)}
	case pt.pointer == nil && pt.day > 0 && pt.month > 0 && r.parser.opensLine(e.first) && r.parser.match(e.end, "-|—|:") > e.end && t != future:
		return writing, leaning{forward: when(t.isPast(), -0.35, 0)} // a list of dates has no sure tense
	case pt.pointer == nil && pt.day > 0 && pt.month > 0 && t == future && !r.saysWill(e) && !r.wasPlanned(e):
		return writing, leaning{forward: 0.4} // nor has an order or a "would"
	case pt.pointer == nil && pt.slot() == Year && t == future && r.wasPlanned(e): // the day may have come since
		return writing, leaning{forward: 0.25}
	case pt.pointer == nil && pt.slot() == Year && t.isPast() && r.parser.follows(e.first, "starting|beginning|effective"):
		return writing, leaning{forward: -0.3}
	case pt.pointer == nil && pt.slot() == Year && !r.datesVerb(e):
		return writing, leaning{forward: when(t == future, 0.3, when(t.isPast(), -0.2, 0))}
	case pt.pointer == nil && pt.day > 0 && pt.month > 0 && t.isPast() && r.modifiesNoun(e): // it may be a few weeks off
		return writing, leaning{forward: -0.4}
	case pt.pointer == nil && pt.slot() == Year && t == present && r.modifiesNoun(e): // "follows an attempt in April"
		return writing, leaning{forward: 0.1}
	case pt.pointer == nil && pt.slot() > Week && t == present:
		return writing, leaning{forward: 0.45}
	case pt.pointer != nil && pt.part != "" && pt.part != "WI":
		return writing, leaning{same: true}
	case pt.pointer == nil && pt.day > 0 && pt.month > 0 && t.isPast() && r.message.Date != "": // Mail gives the year of what is nearly a year ago.
		return writing, leaning{forward: when(t == past, -0.42, -0.3)}
	case pt.pointer == nil && pt.day > 0 && pt.month > 0 && t.isPast(): // A text is more often added to for a fortnight than vague about a year ago.
		return writing, leaning{forward: -0.46}
	case t.isPast():
		return writing, leaning{side: -1}
	case t == future && pt.slot() == Week && pt.pointer == nil && !pt.timed() && r.parser.follows(e.first, "on|until"):
		return writing, leaning{side: 1, strict: true} // today would be "today"
	case t == future, pt.slot() == Week && (t == present || pt.pointer != nil):
		return writing, leaning{side: 1}
	case pt.slot() == Week:
		return writing, leaning{side: -1}
	}
	return writing, leaning{}
}
