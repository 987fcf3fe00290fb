package anchor

import (
	"slices"

	"thence/document"
)

// maxShared bounds the ties that one event passes on: a day, an hour, a range.
const maxShared = 3

// shareTies passes dates from events to those that grammar joins them to.
// An event with a date of its own takes no other.
func (r *reader) shareTies() {
	// Two rounds reach a dependent that stands before its head.
	for range 2 {
		for e, w := range r.events {
			head := r.words[w].head
			if head == none || r.words[head].event == none || r.words[head].event == e {
				continue
			}
			parent := r.words[head].event
			if r.undated(e) && r.shifts[e] == unshifted {
				r.share(parent, e, r.downward)
			} else if r.undated(parent) && r.shifts[parent] == unshifted {
				r.share(e, parent, r.upward)
			}
		}
	}
}

// undated reports whether nothing better than a hint dates the event.
func (r *reader) undated(event int) bool {
	return !slices.ContainsFunc(r.firstTies(event), func(t Tie) bool { return t.Confidence > Hinted })
}

func (r *reader) firstTies(event int) []Tie {
	return r.ties[event][:min(len(r.ties[event]), maxShared)]
}

// share copies ties, each with the confidence that the rule allows it.
func (r *reader) share(from, to int, rule func(from, to int, t Tie) float64) {
	if !Real(r.doc.Events[from]) && Real(r.doc.Events[to]) {
		return
	}
	var shared []Tie
	for _, t := range r.firstTies(from) {
		t.Confidence = min(t.Confidence, rule(r.events[from], r.events[to], t))
		if t.Event = to; t.Confidence > 0 {
			shared = append(shared, t)
		}
	}
	if len(shared) > 0 && (len(r.ties[to]) == 0 || shared[0].Confidence > Hinted) {
		r.ties[to] = shared
	}
}

// downward is how surely the date of the word head is that of its dependent w.
func (r *reader) downward(head, w int, t Tie) float64 {
	verb := r.words[head].Lemma
	switch at := r.words[w]; at.rel {
	case "conj", "parataxis", "list":
		return r.conjunct(head, w, t)
	case "xcomp":
		return confidenceIf(isAttempting(verb), Implied)
	case "nsubj":
		passive := at.Rel == "nsubj:pass"
		if r.harmer(head) == w {
			return Implied // "a crash killed five on Monday"
		}
		return confidenceIf(passive && isPerforming(verb) || !passive && r.onlyOccurs(head), Stated)
	case "obj":
		return confidenceIf(isPerforming(verb), Implied)
	case "advcl":
		if r.has(w, "mark", "while") && r.times[t.Time].first < w && w < head && r.doc.Times[t.Time].Type == document.Date {
			return Implied // "In 2018, while preparing for trial, he fled"
		}
		return r.clause(head, w)
	case "obl":
		return confidenceIf(r.has(w, "case", "in", "at"), Hinted)
	}
	return 0
}

// upward is how surely the date of the word w is that of its head.
func (r *reader) upward(w, head int, t Tie) float64 {
	verb := r.words[head].Lemma
	switch r.words[w].rel {
	case "xcomp":
		return confidenceIf(isAttempting(verb) || isStaying(verb) || oneOf(verb, "stop", "cease", "finish", "resume"), Implied)
	case "obj": // "tested the release in May", but not "denied the attack in May"
		own, above := r.doc.Events[r.words[w].event], r.doc.Events[r.words[head].event]
		acts := isPerforming(verb) || above.Class == document.Occurrence && above.Status == own.Status
		return confidenceIf(acts && r.times[t.Time].first > w, Implied)
	case "acl": // "the fire that destroyed a depot in July"
		return confidenceIf(r.harmer(w) == head && t.Kind == During, Implied)
	case "advcl":
		if oneOf(r.words[w].lower, "starting", "beginning") && r.times[t.Time].first <= w+2 {
			return Implied // "taught for years, starting in 1946"
		}
		return confidenceIf(r.has(w, "advmod", "when") || r.has(w, "mark", "when", "as"), r.clause(head, w))
	case "conj": // "was tried and convicted in May"
		return confidenceIf(w-head <= 2 && r.times[t.Time].first > w, Implied)
	case "obl": // "died in a crash on Monday"
		sameStatus := r.doc.Events[r.words[w].event].Status == r.doc.Events[r.words[head].event].Status
		during := r.has(w, "case", "in", "at", "during") || r.has(w, "case", "for") && r.doc.Events[r.words[w].event].Status == document.Future
		return confidenceIf(sameStatus && during && t.Kind == During && (r.times[t.Time].first > w || r.isPossessive(t.Time)), Implied)
	}
	return 0
}

// conjunct is how surely a date passes over "and". One that opens the sentence
// covers it all; one that follows the first verb may not: "was born in 1950 and
// studied law".
func (r *reader) conjunct(head, w int, t Tie) float64 {
	first, second := r.doc.Events[r.words[head].event], r.doc.Events[r.words[w].event]
	switch {
	case (first.Status == document.Future) != (second.Status == document.Future),
		r.isPastPerfect(w), second.Status == document.Ongoing && first.Status != document.Ongoing,
		r.words[w].rel == "parataxis" && second.Class == document.Reporting:
		return 0
	case r.times[t.Time].first < head, r.times[t.Time].first > w:
		return Implied
	case len(r.doc.Times[t.Time].Value) == len("2006-01-02") && r.child(w, isSubject) == none:
		return Implied
	}
	return Hinted
}

// clause is how surely an adverbial clause happens along with its main clause.
func (r *reader) clause(head, w int) float64 {
	marked := r.child(w, func(c word) bool { return oneOf(c.rel, "mark", "aux") }) != none
	switch {
	case r.isPastPerfect(w) != r.isPastPerfect(head), r.doc.Events[r.words[w].event].Class == document.State:
		return 0
	case r.has(w, "advmod", "when"), r.has(w, "mark", "when"):
		return confidenceIf(r.words[w].POS == "VERB" && r.words[w].Tag != "VBG" && r.words[head].Tag != "VBG", Implied)
	case r.has(w, "mark", "as", "while"):
		return Hinted
	}
	return confidenceIf(!marked && r.words[w].Tag == "VBG" && w > head, Implied) // ", killing three"
}

// harmer returns the noun of the sudden event, if any, that does the verb's harm.
func (r *reader) harmer(verb int) int {
	at, noun := r.words[verb], r.child(verb, isSubject)
	if noun == none || !isHarming(at.Lemma) || r.words[noun].Rel == "nsubj:pass" {
		return none
	}
	if at.rel == "acl" && oneOf(r.words[noun].lower, "that", "which") {
		noun = at.head
	}
	if noun == none || !isSudden(r.words[noun].Lemma) {
		return none
	}
	return noun
}

// onlyOccurs tells "the storm hit" from "the crash took three lives".
func (r *reader) onlyOccurs(verb int) bool {
	lemma := r.words[verb].Lemma
	if lemma == "take" {
		return r.has(verb, "obj", "place")
	}
	return isOccurring(lemma)
}

func isSubject(w word) bool { return w.rel == "nsubj" }

func confidenceIf(holds bool, confidence float64) float64 {
	if holds {
		return confidence
	}
	return 0
}
