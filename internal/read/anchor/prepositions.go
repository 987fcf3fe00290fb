package anchor

import (
	"slices"

	"thence/document"
	"thence/internal/english/lexicon"
)

// rangeEnd returns the time that closes a range which t opens.
func (r *reader) rangeEnd(t int, preposition string) int {
	if t+1 == len(r.times) || !r.isPoint(t+1) {
		return none
	}
	p, next := r.times[t], r.times[t+1]
	joint := r.lowerAt(p.head, p.end)
	joined := lexicon.Dashes.Has(joint) || oneOf(joint, "to", "until", "till", "through") || joint == "and" && preposition == "between"
	if gap := next.first - p.end; joined && (gap == 1 || gap == 2 && lexicon.TimeModifiers.Has(r.words[p.end+1].lower)) {
		return t + 1
	}
	return none
}

func (r *reader) tieRange(event, start, end int, preposition string, confidence float64) {
	switch {
	case r.reschedules(event), preposition == "from" && r.words[r.events[event]].Lemma == "move":
	case preposition == "between":
		r.tie(event, start, NotBefore, confidence)
		r.tie(event, end, NotAfter, confidence)
	default:
		r.tie(event, start, Begins, confidence)
		known := len(r.ends)
		r.endAt(event, end, confidence)
		for i := known; i < len(r.ends); i++ {
			r.ends[i].InRange = true
		}
	}
}

func (r *reader) tieByPreposition(event, t int, preposition string, confidence float64) {
	w := r.events[event]
	switch preposition {
	case "", "on", "in", "at", "during", "around", "about", "over", "throughout", "circa":
		r.tie(event, t, During, confidence)
		if p := r.times[t]; preposition == "throughout" || r.lowerAt(p.head, p.first-1) == "all" {
			r.tie(event, t, Opens, min(confidence, Plausible))
		}
	case "of":
		if r.isNoun(w) {
			r.tie(event, t, During, confidence)
		}
	case "from", "starting", "beginning", "effective":
		if !r.reschedules(event) && !lexicon.Changing.Has(r.words[w].Lemma) {
			r.tie(event, t, Begins, min(confidence, Implied))
		}
	case "since":
		r.tieSince(event, t, confidence)
	case "for", "to":
		r.tiePlan(event, t, confidence)
	case "until", "till", "through", "up to":
		r.tieUntil(event, t, confidence)
	case "by", "as of", "or before", "later than":
		r.tie(event, t, NotAfter, confidence)
		r.tie(event, t, During, Hinted)
	case "or after", "earlier than":
		r.tie(event, t, NotBefore, min(confidence, Plausible))
	case "before", "prior to", "ahead of":
		r.tie(event, t, Before, confidence)
	case "after", "following":
		r.tie(event, t, After, confidence)
	}
}

// tieSince tells "has lived there since 2010" from "has moved twice since 2010".
func (r *reader) tieSince(event, t int, confidence float64) {
	e, w := r.doc.Events[event], r.events[event]
	switch {
	case r.isNoun(w) && r.child(w, isCopula) == none:
	case e.Status == document.Ongoing || e.Class == document.State || r.words[w].Tag == "VBG" || lexicon.Lasting.Has(r.words[w].Lemma), r.isHabit(w):
		r.tie(event, t, Begins, confidence)
	default:
		r.tie(event, t, NotBefore, confidence)
	}
}

// isHabit tells "has taken warfarin" from "has taken two doses".
func (r *reader) isHabit(w int) bool {
	object := r.child(w, func(c word) bool { return c.rel == "obj" })
	return oneOf(r.words[w].Lemma, "take", "use", "smoke", "drink", "wear") &&
		(object == none || r.child(object, func(c word) bool { return oneOf(c.rel, "det", "nummod") }) == none)
}

func (r *reader) tieUntil(event, t int, confidence float64) {
	switch {
	case r.reschedules(event):
		r.tiePlan(event, t, confidence)
	case r.isNegated(r.events[event]): // "did not open until May"
		r.tie(event, t, During, confidence)
	default:
		r.tie(event, t, NotAfter, confidence)
		r.endAt(event, t, confidence)
	}
}

// tiePlan dates the trial, not the scheduling, in "the trial is set for May".
func (r *reader) tiePlan(event, t int, confidence float64) {
	w := r.events[event]
	if head := r.words[w].head; r.isNoun(w) && head != none && lexicon.Scheduling.Has(r.words[head].Lemma) {
		r.tie(event, t, During, min(confidence, Implied))
		return
	}
	if r.isNoun(w) || !r.reschedules(event) && !lexicon.Scheduling.Has(r.words[w].Lemma) {
		if r.doc.Events[event].Status == document.Future {
			r.tie(event, t, During, min(confidence, Plausible))
		}
		return
	}
	planned := r.eventChild(w, "obj", "nsubj")
	if head := r.words[w].head; planned == none && r.words[w].rel == "acl" && head != none {
		planned = r.words[head].event
	}
	if r.isPastPerfect(w) || r.has(w, "advmod", "originally", "initially", "previously") {
		confidence = Hinted // the plan has changed
	}
	if planned != none {
		r.tie(planned, t, During, confidence)
	} else if r.doc.Events[event].Status == document.Future {
		r.tie(event, t, During, min(confidence, Implied))
	}
}

func (r *reader) reschedules(event int) bool {
	return lexicon.Rescheduling.Has(r.words[r.events[event]].Lemma)
}

// isNegated reports whether the clause w has a "not", a "nobody" or the like.
func (r *reader) isNegated(w int) bool {
	children := r.words[w].children
	return r.has(w, "advmod", "not", "n't", "n’t", "never") || slices.ContainsFunc(children[:min(len(children), maxChildren)], func(c int) bool {
		at := r.words[c]
		return oneOf(at.rel, "nsubj", "obj") && (oneOf(at.lower, "nobody", "nothing", "none", "no-one") || r.has(c, "det", "no"))
	})
}
