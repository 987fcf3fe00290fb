package anchor

import (
	"slices"

	"thence/document"
	"thence/internal/english/lexicon"
)

// An EndKind says what an event's end is measured by.
type EndKind int

// The kinds of end.
const (
	AtTime     EndKind = iota // "until May": it ends within the time
	AtEvent                   // "until the rollback": it ends as the other event starts
	AfterStart                // "for three years": it ends that long after it starts
)

// An End says when an event is over.
type End struct {
	Event      int
	Kind       EndKind
	By         int // a time or, for AtEvent, an event
	Confidence float64
	Words      document.Span // that say so
	InRange    bool          // its time closes a range: "Wednesday through Friday"
}

func (r *reader) end(event int, kind EndKind, by int, confidence float64) {
	if event == none || confidence < Implied || !Real(r.doc.Events[event]) {
		return
	}
	var other document.Span
	switch {
	case kind != AtEvent:
		other = r.doc.Times[by].Span
	case by == event || by == none || !Real(r.doc.Events[by]):
		return
	default:
		other = r.doc.Events[by].Span
	}
	r.ends = append(r.ends, End{Event: event, Kind: kind, By: by, Confidence: confidence, Words: r.doc.Events[event].Cover(other)})
	if w := r.words[r.events[event]]; w.rel == "xcomp" && w.head != none && w.head < r.events[event] && lexicon.Staying.Has(r.words[w.head].Lemma) {
		r.end(r.words[w.head].event, kind, by, confidence)
	}
}

// endAt ends an event within a time, unless that only closes a comparison:
// "rose from 2001 to 2005" may speak of two figures.
func (r *reader) endAt(event, t int, confidence float64) {
	if !lexicon.Changing.Has(r.words[r.events[event]].Lemma) {
		r.end(event, AtTime, t, confidence)
	}
}

// readLengths reads "stayed for six months" and "the hearing lasted two hours".
func (r *reader) readLengths() {
	for t, p := range r.times {
		if r.doc.Times[t].Type != document.Duration || !r.isExactLength(p) {
			continue
		}
		before := r.lowerAt(p.head, p.first-1)
		verb := p.first - 1
		if before == "for" {
			verb--
		}
		switch {
		case r.lowerAt(p.head, verb) != "" && r.words[verb].POS == "VERB" && oneOf(r.words[verb].Lemma, "last", "take"):
			if !r.isPerfect(verb) {
				r.readLasting(verb, t)
			}
		case before == "for":
			event, confidence := r.governor(p, "during")
			if event != none && !r.isPerfect(r.events[event]) && !lexicon.Allotting.Has(r.words[r.events[event]].Lemma) && !r.reschedules(event) {
				r.end(event, AfterStart, t, confidence)
			}
		}
	}
}

func (r *reader) readLasting(verb, t int) {
	lasting, subject := r.words[verb].event, r.subjectEvent(verb)
	r.end(lasting, AfterStart, t, Stated)
	r.end(subject, AfterStart, t, Stated)
	if lasting != none && subject != none && r.words[verb].rel != "conj" {
		r.together = append(r.together, [2]int{subject, lasting})
	}
}

// isExactLength tells "six months" from "about six months", "the past six
// months" and "six months or more".
func (r *reader) isExactLength(p phrase) bool {
	first := r.words[p.first]
	return (first.POS == "NUM" || oneOf(first.lower, "a", "an")) &&
		!oneOf(r.lowerAt(p.head, p.end), "or", "before", "after", "earlier", "later", "a", "per", "each", "every", "'", "’", "of")
}

// isPerfect reports whether a length is the time so far: "has lived there for a year".
func (r *reader) isPerfect(w int) bool {
	return r.isPastPerfect(w) || r.has(w, "aux", "has", "have", "'ve", "’ve", "having")
}

// subjectEvent returns the event that the subject of a verb is or names.
func (r *reader) subjectEvent(verb int) int {
	subject := r.subjectOf(verb)
	if subject == none || !r.isNoun(subject) {
		return none
	}
	return r.words[subject].event
}

// readEnding reads "the outage ended", which puts the outage's end at the ending.
func (r *reader) readEnding(verb int) {
	if oneOf(r.words[verb].Lemma, "end", "finish", "cease", "stop", "conclude") && r.eventChild(verb, "xcomp") == none &&
		r.child(verb, func(c word) bool { return c.rel == "obj" }) == none {
		r.end(r.subjectEvent(verb), AtEvent, r.words[verb].event, Stated)
	}
}

// sortEnds puts an end by the calendar before one that has to be worked out.
func sortEnds(ends []End) {
	slices.SortStableFunc(ends, func(a, b End) int { return int(a.Kind - b.Kind) })
}
