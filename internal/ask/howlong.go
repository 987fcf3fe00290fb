package ask

import (
	"cmp"
	"fmt"
	"slices"

	"thence/document"
	"thence/internal/english/lexicon"
	"thence/internal/english/syntax"
)

// gap answers how long it was from one happening to another.
func (t *Text) gap(q query) document.Answer {
	a, b, all, failure := t.findTwo(q.subject, q.other, t.countable)
	if failure != nil {
		return *failure
	}
	for _, r := range []referent{a, b} {
		if r.isDenied() && r.chance >= likely {
			return t.denied(r.event)
		}
	}
	answer := t.between(pair{all[0].a, all[0].b, all[0].chance * (1 - a.absent) * (1 - b.absent)})
	answer.Text += caveat(a, b)
	return answer
}

// countable gives the odds that someone would count the time from a to b.
func (t *Text) countable(a, b *event) float64 {
	odds := choose(compare(a, b) < 0, 1, backwardOdds)
	for _, e := range []*event{a, b} {
		odds *= choose(e.when.Unit == document.NoUnit && e.Offset.IsZero(), uncountedOdds, 1)
	}
	switch {
	case !a.isDated() || !b.isDated() || !a.window.Start.Before(b.window.End) || !b.window.Start.Before(a.window.End):
	case a.when.Unit == b.when.Unit:
		odds *= sameDateOdds
	default:
		odds *= vagueOdds
	}
	return odds
}

// between says how far apart the starts of two events are.
func (t *Text) between(p pair) document.Answer {
	a, b := p.a, p.b
	if compare(a, b) > 0 {
		a, b = b, a
	}
	length, confidence := t.statedGap(a, b), p.chance*statedDateChance
	if length == "" {
		length, confidence = t.apart(a, b), p.chance*min(a.dateChance(), b.dateChance())
	}
	if length == "" {
		return t.about(document.AnswerUnknown, min(p.chance, guess), fmt.Sprintf("The text does not say how long it was from %s to %s.", a.named(), b.named()), a, b)
	}
	return t.about(document.AnswerDate, confidence, fmt.Sprintf("%s: from %s to %s.", hedged(confidence, length), a.named(), b.named()), a, b)
}

// apart is the time between two starts, by their dates or by their offsets from
// one origin, whichever is more exact. It is empty if neither gives it.
func (t *Text) apart(a, b *event) (length string) {
	if offset, ok := t.doc.Apart(*a.Event, *b.Event); ok && min(a.when.Unit, b.when.Unit) < offset.Unit {
		return byOffset(offset)
	}
	if a.isDated() && b.isDated() {
		_, length = distance(a.window, b.window)
	}
	return length
}

// ago answers how long before the writing something was.
func (t *Text) ago(q query) document.Answer {
	m, failure := t.find(q.subject, presumedLogit)
	if failure != nil {
		return *failure
	}
	if m.isDenied() {
		return t.denied(m.event)
	}
	now := t.parts[t.partAt(m.Start)].doc.Written()
	if !now.IsBounded() || !m.isDated() {
		return t.about(document.AnswerUnknown, guess, "The text does not say: that needs the date of writing, and a date for "+m.String()+".", m.event)
	}
	s, length := distance(m.window, t.network.instants(now))
	confidence := m.certainty() * m.dateChance()
	return t.about(document.AnswerDate, confidence, fmt.Sprintf("%s %s the date of writing: %s.", hedged(confidence, length), s, m.told()), m.event)
}

// wait answers "time to resolution". It counts from the start of the incident, or
// else from the chronology's first dated line.
func (t *Text) wait(q query) document.Answer {
	m, failure := t.find(q.subject, presumedLogit)
	if failure != nil {
		return *failure
	}
	finest := slices.MaxFunc(m.options, func(a, b option) int { return cmp.Compare(a.when.Unit, b.when.Unit) }).when.Unit
	m = m.leaning(func(e *event) float64 { return choose(e.when.Unit < min(finest, document.Day+1), vagueOdds, 1) })
	isExact := m.when.Unit > document.Day // A clock time is not counted from the years of background.
	isOrigin := func(e *event) bool {
		return e.isReal() && e.isDated() && (!isExact || e.when.Unit > document.Day) && compare(e, m.event) < 0 && e.window != m.window
	}
	start := t.weigh(edge("start", phrase{spelled("the"), spelled("incident")}), presumedLogit)
	for _, o := range start.options {
		if isOrigin(o.event) && start.certaintyOf(o.event) > 0.5 {
			return t.between(pair{o.event, m.event, m.certainty() * start.certaintyOf(o.event)})
		}
	}
	first := slices.IndexFunc(t.events, func(e *event) bool { return e.isListed() && isOrigin(e) })
	if first < 0 {
		return t.about(document.AnswerUnknown, guess, "The text does not say from when to count to "+m.String()+".", m.event)
	}
	return t.between(pair{t.events[first], m.event, m.certainty() * statusConfidence})
}

// statedGap returns the "a week" of "A a week before B", with either as A.
func (t *Text) statedGap(a, b *event) string {
	for _, pair := range [][2]*event{{a, b}, {b, a}} {
		e, other := pair[0], pair[1]
		s := t.parse(e.sentence)
		for _, at := range t.durationsIn(e.sentence) {
			link := syntax.Locate(t.sentences, at.Span).End
			if link < len(s) && lexicon.List("before after").Has(s[link].Lemma) && s[link].Head != document.Root &&
				t.names(e.sentence, s[link].Head, other) && t.governor(e.sentence, s[s[link].Head].Head) == e {
				return at.Text
			}
		}
	}
	return ""
}

// names reports whether a word is a mention of e, or a form of e's own word.
func (t *Text) names(sentence, word int, e *event) bool {
	isMention := func(m *event) bool { return m.word == word && m.lead == e.lead }
	return e.term.isFormOf(t.termsIn(sentence)[word]) || slices.ContainsFunc(t.inSentence[sentence], isMention)
}

func (t *Text) durationsIn(sentence int) []document.Time {
	span := t.sentences[sentence].Span()
	return slices.DeleteFunc(slices.Clone(t.doc.Times), func(at document.Time) bool { return at.Type != document.Duration || !at.Overlaps(span) })
}

// length answers how long something lasted: as its sentence says, or by its ends.
func (t *Text) length(q query) document.Answer {
	const least = 0.1
	say := func(length string, e *event, chance float64) document.Answer {
		confidence := chance * statedDateChance
		return t.about(document.AnswerDate, confidence, hedged(confidence, length)+": "+e.told()+".", e)
	}
	m, failure := t.find(q.subject, presumedLogit)
	if failure == nil && m.isDenied() && m.chance >= likely {
		return t.denied(m.event)
	}
	for _, o := range m.options {
		if failure != nil || o.chance < least {
			break
		}
		if at := t.statedLength(o.event, "for over during"); at != "" {
			return say(at, o.event, m.certaintyOf(o.event))
		}
		if until := o.Until(); until.IsBounded() && o.isDated() {
			_, length := distance(o.window, t.network.instants(until))
			return say(length, o.event, m.certaintyOf(o.event))
		}
	}
	if ends, ok := t.span(q.subject); ok {
		if at := t.statedLength(ends.b, "after"); at != "" && t.apart(ends.a, ends.b) == "" { // She went home after five days.
			return say(at, ends.b, ends.chance)
		}
		return t.between(ends)
	}
	if failure != nil {
		return *failure
	}
	return t.about(document.AnswerUnknown, min(guess, m.certainty()), "The text does not say how long this lasted: "+m.told()+".", m.event)
}

// statedLength returns the "three days" of "the fever lasted three days", if it has
// no preposition or one of those given.
func (t *Text) statedLength(e *event, prepositions lexicon.List) string {
	s := t.parse(e.sentence)
	for _, at := range t.durationsIn(e.sentence) {
		words := syntax.Locate(t.sentences, at.Span)
		head := words.Head(s)
		hasOther := slices.ContainsFunc(s, func(w document.Word) bool { return w.Head == head && w.Rel == "case" && !prepositions.Has(w.Lemma) })
		if hasOther || words.End < len(s) && lexicon.List("before after later earlier ago old").Has(s[words.End].Lemma) {
			continue
		}
		if verb := s[head].Head; t.governor(e.sentence, verb) == e || verb != document.Root && verb == s[e.word].Head && s[e.word].Rel == "nsubj" {
			return at.Text
		}
	}
	return ""
}
