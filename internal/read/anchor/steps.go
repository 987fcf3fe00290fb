package anchor

import (
	"slices"

	"thence/internal/read/timex"
)

// resolvePast counts a patient's history back from the visit, until the story has moved on from that.
func (c *counter) resolvePast(t *tally) bool {
	sentence, visit := c.words[t.first].sentence, none
	for _, name := range []string{presentation, timex.Admission} {
		all := c.origins[name]
		next, _ := slices.BinarySearchFunc(all, sentence+1, func(e, s int) int { return c.words[c.events[e]].sentence - s })
		for _, e := range slices.Backward(all[max(0, next-maxChildren):next]) {
			if c.isTold(e) && !c.isNoun(c.events[e]) && (visit == none || c.words[c.events[e]].sentence > c.words[c.events[visit]].sentence) {
				visit, t.origin = e, Origin{Event: c.lead[e], Name: name}
			}
		}
	}
	switch {
	case visit != none && c.words[c.events[visit]].sentence == sentence:
		return t.Kind == timex.History || t.Kind == timex.Lasting || c.isCase && t.first > c.events[visit]
	case !c.isCase || visit != none && c.movedOn > c.events[visit] || visit == none && c.movedOn > 0:
		return false
	case visit == none:
		t.origin = Origin{Event: Unnamed, Name: presentation}
		return t.Kind == timex.History && sentence == 0
	}
	return true
}

// resolveStep finds what a step counts from. Where the text leaves that open, or
// gives it no name, a story with no calendar still shows the step.
func (c *counter) resolveStep(t *tally, event int) bool {
	isFound := c.stepFrom(t, event)
	if isFound && !t.follows || !c.isCase && c.hasCalendar {
		return isFound
	}
	if !isFound {
		t.origin, t.follows = c.another(unstated), true
		c.last[unstated] = *t
	}
	switch {
	case t.Most == 0:
		t.said = "the same day"
	case t.Back:
		t.said = t.String() + " earlier"
	default:
		t.said = t.String() + " later"
	}
	return true
}

// stepFrom counts "the next day" from the event before it, and on from that one's own origin if the units allow.
func (c *counter) stepFrom(t *tally, event int) bool {
	previous := c.previousEvent(event)
	if t.Back {
		return c.resolveStepBack(t, previous)
	}
	if previous == none || !hasBegun(c.doc.Events[previous]) {
		return false
	}
	if at := c.words[c.events[previous]]; at.sentence != c.words[t.first].sentence { // The sentence's count holds for what it ends with.
		if _, ok := c.placed[previous]; !ok && c.nameOf(previous) == "" {
			if first := c.mains[at.sentence]; len(first) > 0 && !c.movesOn(c.events[first[0]], c.events[previous]) {
				if _, ok := c.placed[first[0]]; ok || c.nameOf(first[0]) != "" {
					previous = first[0]
				}
			}
		}
	}
	from, isPlaced := c.placed[previous]
	name := c.nameOf(previous)
	if isPlaced && !from.follows && t.countOn(from) {
		return true
	}
	if isPlaced && name == "" && from.Kind == timex.Numbered && !from.isLimit() {
		name = from.label()
	}
	t.origin, t.follows = Origin{Event: c.lead[previous], Name: name}, name == ""
	return true
}

// resolveStepBack counts "two years earlier" from a visit that was told just before.
func (c *counter) resolveStepBack(t *tally, previous int) bool {
	const maxSentences = 5
	if _, isPlaced := c.placed[previous]; isPlaced || !c.resolvePast(t) {
		return false
	}
	return c.words[t.first].sentence-c.words[c.events[t.origin.Event]].sentence <= maxSentences
}

// countOn adds the count that a step starts from to it, and reports whether it
// could. Two weeks after day 3 is not so exact as day 17.
func (t *tally) countOn(from tally) bool {
	start := from.Most
	if from.Back {
		start = -start
	}
	least, most := start+t.Least, start+t.Most
	if t.Unit != from.Unit && from.Most != 0 || from.isLimit() || from.Kind == timex.Age || from.Kind == timex.Elapsed || from.Least != from.Most || least*most < 0 ||
		from.Kind == timex.Numbered && (t.Unit != timex.Day || t.Rough || least != most || least != float64(int(least))) {
		return false
	}
	t.Kind, t.origin, t.FromOne, t.isBare = min(from.Kind, timex.Away), from.origin, from.FromOne, from.isBare
	t.Least, t.Most, t.Rough = least, most, t.Rough || from.Rough
	if least < 0 {
		t.Least, t.Most, t.Back = -most, -least, true
	}
	return true
}
