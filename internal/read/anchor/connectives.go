package anchor

import (
	"strings"

	"thence/document"
	"thence/internal/english/lexicon"
)

// readConnectives links the events that words such as "after" and "then" order.
func (r *reader) readConnectives() {
	for i, w := range r.words {
		switch {
		case oneOf(w.lower, "after", "before") && r.pointsBack(i+1):
			r.readAdverb(i, w.lower == "before")
		case oneOf(w.rel, "mark", "case") && w.head != none && r.words[w.head].time == none:
			r.readSubordinator(i, r.landmark(w.head))
		case (lexicon.Later.Has(w.lower) || lexicon.Earlier.Has(w.lower)) && (w.rel == "advmod" || w.time != none):
			r.readAdverb(i, lexicon.Earlier.Has(w.lower))
		case w.lower == "born" && w.rel == "advcl" && w.head > i: // "Born in Turin, she fled"
			r.link(i, Link{First: w.event, Second: r.eventOf(w.head), Confidence: Stated})
		case w.POS == "VERB":
			r.readVerb(i)
			r.readEnding(i)
		}
	}
}

// pointsBack reports whether the word i is the pronoun of "after that" or "after which".
func (r *reader) pointsBack(i int) bool {
	return oneOf(r.lowerAt(i-1, i), "that", "this", "which") && r.words[i].rel != "det"
}

// landmark returns the event that the word w is, or else the one that it means.
func (r *reader) landmark(w int) int {
	if event := r.eventOf(w); event != none || r.referent == nil {
		return event
	}
	return r.referent(r.words[w].Span)
}

// link adds a link that the word cue gives.
func (r *reader) link(cue int, l Link) {
	if l.First == none || l.Second == none || l.First == l.Second {
		return
	}
	first, last := cue, cue
	if t := r.words[max(cue-1, 0)].time; t != none && r.lowerAt(cue, cue-1) != "" {
		first = r.times[t].first
	}
	for _, w := range [...]int{r.events[l.First], r.events[l.Second], r.words[cue].head} {
		if r.lowerAt(cue, w) != "" {
			first, last = min(first, w), max(last, w)
		}
	}
	l.Words = document.Span{Start: r.words[first].Start, End: r.words[last].End}
	r.links = append(r.links, l)
}

// readSubordinator reads "A after B", where B is a clause or a noun that stands
// for the event inner.
func (r *reader) readSubordinator(i, inner int) {
	w := r.words[i]
	outer, confidence := r.eventAbove(w.head)
	if inner == none || outer == none {
		return
	}
	l := Link{First: inner, Second: outer, Ended: true, Confidence: confidence}
	switch w.lower {
	case "after", "following":
		l.Gap = r.gapBefore(i)
	case "once", "upon":
	case "during":
		l.Ended, l.Within, l.Confidence = false, true, min(confidence, Implied)
		l.Sudden = lexicon.SuddenEvents.Has(r.words[w.head].Lemma)
	case "while", "whilst":
		if !r.goesOn(w.head) { // "while sales rose, profits fell" only contrasts
			return
		}
		l.Ended, l.Within, l.Confidence = false, true, min(confidence, Implied)
	case "since":
		l.Ended, l.Confidence = false, min(confidence, Implied)
	case "before", "prior", "ahead":
		l.First, l.Second, l.Gap = outer, inner, r.gapBefore(i)
	case "until", "till":
		if l.Ended = false; !r.isNegated(r.events[outer]) {
			l.First, l.Second = outer, inner
			r.end(outer, AtEvent, inner, confidence)
		}
	default:
		return
	}
	if l.Gap != "" {
		r.shifts[outer] = max(r.shifts[outer], soon)
	}
	r.link(i, l)
}

// goesOn reports whether the clause w tells of a state, or of something under way.
func (r *reader) goesOn(w int) bool {
	at := r.words[w]
	return at.Tag == "VBG" || at.POS != "VERB" || lexicon.Lasting.Has(at.Lemma) || r.has(w, "aux", "being") || oneOf(at.Lemma, "sleep", "wait", "watch", "sit", "stand", "lie")
}

// eventAbove returns the event that the phrase headed by w modifies.
func (r *reader) eventAbove(w int) (event int, confidence float64) {
	confidence = Stated
	if r.child(w, isCopula) != none && r.isNoun(w) { // "the vote was after the debate"
		if subject := r.eventChild(w, "nsubj"); subject != none {
			return subject, confidence
		}
	}
	own := r.eventOf(w)
	for range maxClimb {
		if w = r.words[w].head; w == none {
			break
		}
		if e := r.eventOf(w); e != none && e != own {
			return e, confidence
		}
		if r.words[w].POS == "VERB" {
			break
		}
		if r.words[w].time == none {
			confidence = Implied
		}
	}
	return none, 0
}

// gapBefore returns the length of time named just before the word i, as in
// "five minutes after", and marks that time as explained.
func (r *reader) gapBefore(i int) string {
	if r.lowerAt(i, i-1) == "" {
		return ""
	}
	t := r.words[i-1].time
	if t != none && r.doc.Times[t].Type == document.Duration {
		time, p := r.doc.Times[t], r.times[t]
		// "for a week after", "within days after" and "more than a year after" fix no date.
		return gapIf(!oneOf(r.lowerAt(i, p.first-1), "for", "within", "in", "than", "over", "under", "to", "least") &&
			!oneOf(r.words[p.first].lower, "more", "less", "over", "under", "within", "at", "up"), time.Value)
	}
	// "The day after the fire" counts from the fire, whatever value it was given.
	unit := r.words[i-1].lower
	if !oneOf(r.lowerAt(i, i-2), "the", "a") || !oneOf(r.words[i].lower, "after", "before", "following") {
		return ""
	}
	if unit == "morning" && r.words[i].lower != "before" || oneOf(unit, "night", "evening") && r.words[i].lower == "before" {
		unit = "day"
	}
	if !oneOf(unit, "day", "week", "month", "year") {
		return ""
	}
	if t != none {
		r.spent[t] = true
	} else if oneOf(r.lowerAt(i, i-3), "for", "within", "in", "than", "over", "of") {
		return ""
	}
	return "P1" + strings.ToUpper(unit[:1])
}

func gapIf(exact bool, value string) string {
	if exact {
		return value
	}
	return ""
}

// readAdverb reads "then" or "two days earlier", which count from the event
// that the story has reached.
func (r *reader) readAdverb(i int, backward bool) {
	if oneOf(r.lowerAt(i, i+1), "than", "-") || r.lowerAt(i, i+1) == "this" && !r.pointsBack(i+1) ||
		oneOf(r.lowerAt(i, i-1), "since", "until", "by", "back") {
		return
	}
	event, confidence := r.eventAbove(i)
	if event == none {
		return
	}
	previous, word := r.previousEvent(event), r.words[i].lower
	l := Link{First: previous, Second: event, Ended: true, Gap: r.gapBefore(i), Confidence: min(confidence, Implied)}
	if oneOf(word, "eventually", "finally") { // these need not count from the last event
		l.Confidence = Plausible
	}
	switch {
	case backward:
		l.First, l.Second, r.shifts[event] = event, previous, away
	case l.Gap != "" && !strings.HasPrefix(l.Gap, "PT"):
		r.shifts[event] = away
	case word != "then":
		r.shifts[event] = max(r.shifts[event], soon)
	}
	r.link(i, l)
}

// previousEvent returns the conjunct before an event, or else the last main
// event of the sentence before, looking through "police said".
func (r *reader) previousEvent(event int) int {
	at := r.words[r.events[event]]
	if at.head != none && oneOf(at.rel, "conj", "parataxis", "advcl") && at.head < r.events[event] {
		return r.lastConjunct(at.head, r.events[event])
	}
	if at.sentence == 0 || len(r.mains[at.sentence-1]) == 0 || at.rel == "acl" {
		return none
	}
	mains := r.mains[at.sentence-1]
	w := r.events[mains[len(mains)-1]]
	if reported := r.eventChild(w, "ccomp"); reported != none && r.doc.Events[event].Class != document.Reporting {
		w = r.events[reported]
	}
	return r.lastConjunct(w, r.events[event])
}

// lastConjunct returns the last event before the word limit in the list that w opens.
func (r *reader) lastConjunct(w, limit int) int {
	last := r.eventOf(w)
	children := r.words[w].children
	for _, c := range children[:min(len(children), maxChildren)] {
		if c < limit && r.words[c].rel == "conj" && r.words[c].event != none {
			last = r.words[c].event
		}
	}
	return last
}

// readVerb reads "A followed B" and "A was caused by B", where both are events.
func (r *reader) readVerb(i int) {
	w := r.words[i]
	subjectFirst := oneOf(w.Lemma, "precede", "cause", "trigger", "prompt", "spark", "provoke")
	if !subjectFirst && w.Lemma != "follow" {
		return
	}
	subject, object := r.eventChild(i, "nsubj"), r.eventChild(i, "obj")
	if agent := r.eventChild(i, "obl"); agent != none && r.has(r.events[agent], "case", "by") {
		if subject == none && w.head != none {
			subject = r.words[w.head].event
		}
		subject, object = agent, subject
	}
	if !subjectFirst {
		subject, object = object, subject
	}
	r.link(i, Link{First: subject, Second: object, Confidence: Stated})
}
