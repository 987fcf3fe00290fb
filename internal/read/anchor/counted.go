package anchor

import (
	"slices"
	"strings"

	"thence/document"
	"thence/internal/english/lexicon"
	"thence/internal/read/timex"
)

// counted returns the events that start at a count, the surest first.
func (c *counter) counted(t *tally) []int {
	switch {
	case t.Kind == timex.History:
		return c.complaints(t)
	case t.Kind == timex.Lasting:
		return c.lasted(t)
	case t.Kind == timex.Elapsed && t.preposition != "":
		return nil
	case t.preposition == "until" && t.Kind != timex.Age: // "did not abate until day 5"
		if event := c.governed(t); event != none && c.isNegated(c.events[event]) && c.doc.Events[event].Status != document.Negated {
			return []int{event}
		}
		return nil
	case t.Kind == timex.Numbered && t.preposition == "" && t.Origin == "" && !t.Open && c.lowerAt(t.first, t.end-1) == "day", // "that first day"
		t.Kind == timex.Age && t.preposition == "" && !oneOf(c.words[t.first].lower, "aged", "when"),
		t.preposition == "by" && t.Kind != timex.Numbered, t.preposition == "within" && (t.Kind != timex.Away || t.Back),
		oneOf(t.preposition, "from", "since") && c.lowerAt(t.first, t.end-1) == "one", // "from day one"
		!oneOf(t.preposition, "", "on", "at", "by", "within", "from", "since", "starting", "beginning"):
		return nil
	case c.isSpent(t):
		return nil
	case c.isHeading(t):
		return c.headed(t)
	}
	event := c.governed(t)
	if event == none {
		return nil
	}
	events := []int{event}
	if begun := c.eventChild(c.events[event], "xcomp"); begun != none && oneOf(c.words[c.events[event]].Lemma, "begin", "start") {
		events = append(events, begun)
	}
	if had := c.eventChild(c.events[event], "obj"); had != none && t.Kind == timex.Age && oneOf(c.words[c.events[event]].Lemma, "have", "suffer", "develop", "undergo") {
		events = append(events, had) // The line may be that of the illness.
	}
	if w := c.events[event]; w > t.first { // A phrase that opens a clause holds for its other verbs.
		for _, next := range c.words[w].children {
			if at := c.words[next]; at.rel == "conj" && at.event != none {
				if c.movesOn(w, next) {
					break
				}
				events = append(events, at.event)
			}
		}
	}
	return events
}

// lasted returns the complaint that had gone on for so long when the patient came:
// "she had been unwell for three days". A treatment "for two weeks" may be long over.
func (c *counter) lasted(t *tally) []int {
	event, confidence := c.governor(t.phrase, "on")
	if event == none || confidence < Implied || c.nameOf(event) != "" || c.isNegated(c.events[event]) {
		return nil
	}
	w := c.events[event]
	if head := c.words[w].head; c.words[w].rel == "cop" && head != none {
		w = head
	}
	at := c.words[w]
	isOngoing := c.isPastPerfect(w) && (at.Tag == "VBG" || at.POS == "ADJ" || oneOf(at.Lemma, "persist", "last", "have", "experience", "suffer"))
	isComplaint := c.isNoun(w) && slices.ContainsFunc(c.mains[at.sentence], func(e int) bool { return oneOf(c.nameOf(e), presentation, timex.Admission) })
	if t.UpToNow || isOngoing || isComplaint {
		return []int{event}
	}
	return nil
}

// isSpent reports whether a length is the object of a verb: "she served 3 years after the trial".
func (c *counter) isSpent(t *tally) bool {
	if t.Kind != timex.Away || t.preposition != "" || c.lowerAt(t.first, t.first-1) == "" {
		return false
	}
	verb := t.first - 1
	return oneOf(c.words[verb].Lemma, "get", "receive", "serve", "spend", "take", "last", "face", "have", "need", "allow") &&
		c.words[verb].POS == "VERB" && !c.has(verb, "aux", "was", "were", "been", "is", "are", "be")
}

// governed returns the event that a count modifies.
func (c *counter) governed(t *tally) int {
	p := t.phrase
	if t.landmark >= p.end { // "Two days after she left" hangs by its verb.
		p.head = t.landmark
	}
	if c.words[t.first].lower == "when" && c.words[p.head].head != none && !c.inCount[c.words[p.head].head] {
		return c.eventOf(c.words[p.head].head)
	}
	if head := c.words[p.head].head; c.words[t.first].lower == "aged" && (head == none || c.isNoun(head)) {
		return none // "A man aged 80 died" may tell his age now.
	}
	event, confidence := c.governor(p, "on")
	if event != none && c.events[event] > p.end && c.lowerAt(p.first, p.end) == "and" && c.words[c.events[event]].rel == "conj" {
		return none // It ends the clause before.
	}
	if event != none && c.opensAside(c.events[event], p.first) {
		return none
	}
	if opened := c.clauseOpened(p, ""); opened != none && (event == none || c.events[event] < p.first) {
		return opened
	}
	if event != none && confidence >= Implied && !c.inCount[c.events[event]] && c.events[event] != t.landmark {
		return event
	}
	if s := c.words[p.first].sentence; p.first == c.sentences[s].first && len(c.mains[s]) > 0 && !c.inCount[c.events[c.mains[s][0]]] {
		return c.mains[s][0]
	}
	return none
}

// opensAside reports whether ", with" comes between a verb and a later word: "she was well, with similar values two days later".
func (c *counter) opensAside(verb, w int) bool {
	for i := max(verb, w-maxLook) + 1; i < w; i++ {
		if c.words[i].lower == "with" && c.words[i-1].lower == "," {
			return true
		}
	}
	return false
}

// movesOn reports whether the words from one verb to the end of the next one's clause tell of another time.
func (c *counter) movesOn(verb, next int) bool {
	for i := verb + 1; i < verb+maxLook && c.lowerAt(verb, i) != "" && (i <= next || c.words[i].lower != "," && c.words[i].rel != "conj"); i++ {
		if w := c.words[i]; c.inCount[i] || w.time != none || lexicon.Later.Has(w.lower) || oneOf(w.lower, "after", "until", "gradually", "ultimately", "since", ";") {
			return true
		}
	}
	return next >= verb+maxLook
}

// complaints returns the fever and the cough of "a 4-day history of fever and cough".
func (c *counter) complaints(t *tally) (events []int) {
	history := t.end - 2
	if history < t.first {
		return nil
	}
	if e := c.words[history].event; e != none {
		events = append(events, e)
	}
	first := c.words[history+1].head
	if first < t.end {
		return events
	}
	for _, w := range append([]int{first}, c.words[first].children...) {
		at := c.words[w]
		if w != first && (at.rel != "conj" || !c.isNoun(w)) {
			continue
		}
		if w != first && c.movesOn(first, w) {
			break
		}
		if at.event != none {
			events = append(events, at.event)
		}
	}
	return events
}

// isHeading reports whether a day's number opens a line, as "Day 3:" does, or stands alone on one.
func (c *counter) isHeading(t *tally) bool {
	s := c.words[t.first].sentence
	next := c.lowerAt(t.first, t.end)
	return t.Kind == timex.Numbered && t.preposition == "" && (next == "" || next == ":" || lexicon.Dashes.Has(next)) &&
		t.first-c.sentences[s].first <= 3 && !slices.ContainsFunc(c.words[c.sentences[s].first:t.first], func(w word) bool { return hasLetter(w.lower) })
}

// headed returns the main events of the paragraph that a heading opens, until the text tells of another time.
func (c *counter) headed(t *tally) (events []int) {
	isAlone := c.lowerAt(t.first, t.end+1) == ""
	for i := t.end; i < len(c.words) && !c.inCount[i]; i++ {
		w := c.words[i]
		if breaks := strings.Count(c.doc.Text[min(c.words[i-1].End, w.Start):w.Start], "\n"); i > t.end+1 && (breaks > 1 || breaks == 1 && !isAlone) {
			break
		}
		if i == c.sentences[w.sentence].first && slices.ContainsFunc(c.words[i:c.sentences[w.sentence].end], func(w word) bool {
			return w.time != none && c.doc.Times[w.time].Type != document.TimeOfDay || lexicon.Later.Has(w.lower) && w.lower != "then" || lexicon.Earlier.Has(w.lower)
		}) {
			break
		}
		if w.event != none && slices.Contains(c.mains[w.sentence], w.event) && !c.isPastPerfect(i) && c.doc.Events[w.event].Status != document.Future {
			events = append(events, w.event)
		}
	}
	return events
}
