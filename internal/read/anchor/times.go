package anchor

import (
	"slices"
	"strings"

	"thence/document"
	"thence/internal/english/lexicon"
)

// readTimes ties each date or time of day to the event that it modifies.
func (r *reader) readTimes() {
	for t := range r.doc.Times {
		if !r.isPoint(t) || r.spent[t] || r.namesAnEvent(t) {
			continue
		}
		if noun := r.modifiedNoun(t); noun != none {
			if r.isPossessive(t) {
				r.tieOccasion(noun, t)
			} else if event := r.words[noun].event; event != none {
				r.tie(event, t, During, Stated)
			}
			continue
		}
		if noun := r.datedNoun(t); noun != none {
			r.tieOccasion(noun, t)
			continue
		}
		preposition, from := r.preposition(t)
		event, confidence := r.governor(from, preposition)
		if opened := r.clauseOpened(from, preposition); opened != none && (event == none || r.events[event] < from.first) {
			event, confidence = opened, Stated
		}
		if delayed := r.delayedClause(from, preposition); delayed != none {
			event, confidence, preposition = delayed, Stated, "on"
		}
		if r.isQuotedDay(t) {
			confidence = Hinted
		}
		if event == none || r.events[event] > from.end && oneOf(r.lowerAt(from.head, from.end), "who", "which") {
			continue // A relative clause does not reach back for a date.
		}
		if w := r.events[event]; oneOf(r.words[w].lower, "starting", "beginning") && w < from.first && from.first-w <= 2 && r.child(w, isSubject) == none {
			if begun, _ := r.eventAbove(w); begun != none && r.events[begun] < w { // "suspended it, starting on Monday"
				r.ties[begun] = append(r.ties[begun], Tie{Event: begun, Time: t, Kind: Begins, Confidence: Stated})
			}
		}
		if end := r.rangeEnd(t, preposition); end != none {
			r.spent[end] = true
			r.tieRange(event, t, end, preposition, confidence)
		} else {
			r.tieByPreposition(event, t, preposition, confidence)
			r.readFurtherDates(event, t, preposition)
		}
	}
}

// readFurtherDates reads the list that t opens in "on 3 March, 5 April and 9 May".
func (r *reader) readFurtherDates(event, t int, preposition string) {
	if !oneOf(preposition, "on", "in", "at") {
		return
	}
	var list []Tie
	for ; t+1 < len(r.times) && r.isPoint(t+1) && r.doc.Times[t+1].Type == r.doc.Times[t].Type && r.times[t+1].first-r.times[t].end <= 4; t++ {
		p, next := r.times[t], r.times[t+1]
		var joint []string
		for w := p.end; w < next.first; w++ {
			joint = append(joint, r.lowerAt(p.head, w))
		}
		// In "left on Monday and on Tuesday returned" the second date has its own verb.
		if slices.ContainsFunc(joint, func(w string) bool { return !oneOf(w, ",", "and", "again", preposition) }) ||
			r.events[event] < p.first && r.clauseAt(next, next.end+countIf(r.lowerAt(p.head, next.end) == ",")) != none {
			return
		}
		if list = append(list, Tie{Event: event, Time: t + 1, Confidence: Stated}); slices.Contains(joint, "and") {
			for _, tie := range list {
				r.spent[tie.Time] = true
			}
			r.again = append(r.again, list...)
			return
		}
	}
}

func countIf(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

func (r *reader) isPoint(t int) bool {
	kind := r.doc.Times[t].Type
	return kind == document.Date || kind == document.TimeOfDay
}

// namesAnEvent reports whether a time is told by an event, as in "the week I
// left" or "the night before the vote". Its value is then no date of the text.
func (r *reader) namesAnEvent(t int) bool {
	p := r.times[t]
	return p.end-p.first <= 2 && r.lowerAt(p.head, p.end-2) == "the" &&
		oneOf(r.words[p.end-1].lower, "day", "week", "month", "year", "morning", "evening", "night") &&
		oneOf(r.lowerAt(p.head, p.end), "after", "before", "that", "when", "i", "we", "you", "he", "she", "it", "they")
}

// modifiedNoun returns the noun of "the 2019 crash" or "Monday's vote". Any
// preposition before such a time belongs to the noun.
func (r *reader) modifiedNoun(t int) int {
	p := r.times[t]
	at := r.words[p.head]
	if r.isPossessive(t) && at.head >= p.end && r.words[at.head].time == none && r.isNoun(at.head) && !lexicon.PartsOfTimes.Has(r.words[at.head].lower) {
		return at.head
	}
	attributive := oneOf(at.rel, "compound", "nummod", "amod") || at.Rel == "nmod:poss"
	// "In 2019 police arrested him" is easily misread as "2019 police".
	opening := at.Rel != "nmod:poss" && lexicon.BeforeTimes.Has(r.lowerAt(p.head, p.first-1)) && r.lowerAt(p.head, p.first-2) == ""
	if !attributive || opening || at.head < p.end || r.words[at.head].time != none || lexicon.PartsOfTimes.Has(r.words[at.head].lower) || !r.isNoun(at.head) {
		return none
	}
	return at.head
}

func (r *reader) isPossessive(t int) bool {
	return oneOf(r.lowerAt(r.times[t].head, r.times[t].end), "'s", "’s")
}

// datedNoun returns the letter of "a letter dated 6 July".
func (r *reader) datedNoun(t int) int {
	p := r.times[t]
	if r.lowerAt(p.head, p.first-1) != "dated" || r.lowerAt(p.head, p.first-2) == "" || !r.isNoun(p.first-2) {
		return none
	}
	return p.first - 2
}

// tieOccasion dates what was done "in last week's action" or "by a letter dated
// 6 July", as well as the noun that has the time t.
func (r *reader) tieOccasion(noun, t int) {
	at := r.words[noun]
	if at.event != none {
		r.tie(at.event, t, During, Stated)
	}
	if at.rel != "obl" || at.head < noun || !r.has(noun, "case", "in", "at", "during", "by") {
		return
	}
	if event := r.words[at.head].event; event != none && r.doc.Events[event].Status == document.Happened && !r.isPastPerfect(at.head) {
		r.tie(event, t, During, Implied)
	}
}

// isMisread reports whether a verb's tense rules out a date that comes from
// words such as "on Sunday". Their value is a guess, and the tense is surer.
func (r *reader) isMisread(event, time int) bool {
	w, t := r.events[event], r.doc.Times[time]
	if year := t.Value[:min(4, len(t.Value))]; strings.Contains(t.Text, year) {
		return false
	}
	if r.has(w, "aux", "will", "shall") {
		interval, ok := t.Bounds()
		return ok && !r.diary && !r.writing.End.IsZero() && !interval.End.After(r.writing.Start)
	}
	tag := r.words[w].Tag
	past := tag == "VBD" || tag == "VBN" && r.has(w, "aux", "was", "were", "has", "have", "had", "having")
	return past && r.doc.Events[event].Status == document.Happened && r.isUpcoming(time)
}

func (r *reader) isUpcoming(time int) bool {
	if r.writing.End.IsZero() {
		return false
	}
	interval, ok := r.doc.Times[time].Bounds()
	return ok && !interval.Start.Before(r.writing.End)
}

func (r *reader) tie(event, time int, kind Kind, confidence float64) {
	if kind != NotAfter && kind != Before && r.isMisread(event, time) {
		return
	}
	r.ties[event] = append(r.ties[event], Tie{Event: event, Time: time, Kind: kind, Near: r.isNear(time), Confidence: confidence})
}

// preposition returns the preposition of a time, if any, and the phrase that it
// opens, which in "at the end of May" is more than the time. It reads the words
// to the left, since they are surer than the parse.
func (r *reader) preposition(t int) (string, phrase) {
	p := r.times[t]
	if first := r.words[p.first].lower; lexicon.BeforeTimes.Has(first) && p.end-p.first > 1 {
		return first, p
	}
	for i := p.first - 1; i >= p.first-2*maxClimb; i-- {
		w, before := r.lowerAt(p.head, i), r.lowerAt(p.head, i-1)
		switch {
		case w == "of" && lexicon.PartsOfTimes.Has(before):
			i--
			p.first, p.head = i, i
		case w == "of" && oneOf(before, "as", "ahead"), w == "to" && oneOf(before, "prior", "up"),
			w == "than" && oneOf(before, "later", "earlier"), oneOf(w, "before", "after") && before == "or":
			return before + " " + w, p
		case lexicon.BeforeTimes.Has(w) && oneOf(before, "as", "than", "unlike"): // "worse than in May"
			return before, p
		case lexicon.BeforeTimes.Has(w):
			return w, p
		case w != "" && r.words[i].time != none && r.isPoint(r.words[i].time):
			p.first = i // "before 09:14 Monday"
		case !lexicon.TimeModifiers.Has(w):
			return "", p
		}
	}
	return "", p
}

// governor returns the event that the phrase modifies.
func (r *reader) governor(p phrase, preposition string) (event int, confidence float64) {
	w, confidence := p.head, Stated
	if r.child(w, isCopula) != none { // "the hearing is on Monday"
		return r.eventChild(w, "nsubj", "cop"), Stated
	}
	for range maxClimb {
		at := r.words[w]
		if at.head == none {
			break
		}
		head := r.words[at.head]
		switch {
		case at.rel == "conj" && head.time != none:
			return none, 0 // a second date is a second occasion
		case head.time != none && r.child(at.head, isCopula) != none:
			return r.eventChild(at.head, "nsubj", "cop"), confidence
		case head.time != none:
		case at.rel == "nsubj" && !oneOf(head.Lemma, "see", "bring", "mark"):
			return none, 0
		case oneOf(at.rel, "obj", "conj", "appos", "parataxis") && head.event != none:
			return head.event, min(confidence, Implied)
		case head.rel == "advcl" && head.head > at.head && r.opensAfter(at.head, p): // "In 1963, while teaching, she left"
		case r.eventOf(at.head) != none:
			return r.nearerVerb(r.eventOf(at.head), p, confidence)
		case !r.mayBelongHigher(at.head, p, preposition):
			return none, 0
		default:
			confidence = min(confidence, r.confidenceAbove(at.head))
		}
		w = at.head
	}
	return none, 0
}

// opensAfter reports whether the conjunction of the clause w comes after p.
func (r *reader) opensAfter(w int, p phrase) bool {
	return r.child(w, func(c word) bool { return c.rel == "mark" && c.Tag == "IN" }) >= p.end
}

// mayBelongHigher reports whether a time that hangs on w, which is no event,
// may date the clause around it. It does in "arrested a man on Monday", and not
// in "read the 2019 report" or "the worst since 2010".
func (r *reader) mayBelongHigher(w int, p phrase, preposition string) bool {
	at := r.words[w]
	if at.POS == "VERB" || oneOf(at.rel, "acl", "advcl", "ccomp") {
		return false
	}
	if preposition == "" {
		return at.POS == "ADV" || w < p.first && r.words[p.head].Rel != "appos" && r.lowerAt(w, p.first-1) != "("
	}
	return oneOf(preposition, "on", "in", "at", "during", "around", "between", "before", "after", "by", "until")
}

// confidenceAbove is how surely a time belongs higher than w. A noun after the
// verb seldom takes a date of its own: "signed a lease on 1 May".
func (r *reader) confidenceAbove(w int) float64 {
	if at := r.words[w]; at.POS == "NOUN" && w < at.head {
		return Plausible
	}
	return Implied
}

// nearerVerb mends the parse that hangs the date of "said the fire began on
// Monday" on the saying.
func (r *reader) nearerVerb(event int, p phrase, confidence float64) (int, float64) {
	w := r.events[event]
	if r.doc.Events[event].Class != document.Reporting || w > p.first {
		return event, confidence
	}
	if reported := r.eventChild(w, "ccomp"); reported != none && w < r.events[reported] && r.events[reported] < p.first {
		return reported, min(confidence, Implied)
	}
	return event, confidence
}
