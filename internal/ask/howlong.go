package ask

import (
	"fmt"
	"slices"

	"thence/document"
	"thence/internal/english/syntax"
)

// gap answers how long it was from one happening to another. Where the question
// can be cut in two in several ways, it takes the one whose halves fit best.
func (t *Text) gap(q query) document.Answer {
	var best pair
	var doubt string
	var failure *document.Answer
	for _, halves := range q.halves {
		a, b, all, none := t.findTwo(halves[0], halves[1])
		if none != nil {
			failure = none
			continue
		}
		for _, r := range []referent{a, b} {
			if r.isDenied() {
				return t.denied(r.event)
			}
		}
		if chance := all[0].chance * (1 - a.absent) * (1 - b.absent); chance > best.chance {
			best, doubt = pair{all[0].a, all[0].b, chance}, caveat(a, b)
		}
	}
	if best.a == nil {
		return *failure
	}
	answer := t.between(best)
	answer.Text += doubt
	return answer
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
	now := t.parts[t.partAt(m.Start)].doc.Written()
	if !now.IsBounded() || !m.isDated() {
		return t.about(document.AnswerUnknown, guess, "The text does not say: that needs the date of writing, and a date for "+m.String()+".", m.event)
	}
	s, length := distance(m.window, t.network.instants(now))
	confidence := m.certainty() * m.dateChance()
	return t.about(document.AnswerDate, confidence, fmt.Sprintf("%s %s the date of writing: %s.", hedged(confidence, length), s, m.told()), m.event)
}

// wait answers "time to resolution", which counts from the chronology's first dated line.
func (t *Text) wait(q query) document.Answer {
	m, failure := t.find(q.subject, presumedLogit)
	if failure != nil {
		return *failure
	}
	isExact := m.when.Unit > document.Day // A clock time is not counted from the years of background.
	first := slices.IndexFunc(t.events, func(e *event) bool {
		return e.isListed() && e.isReal() && e.isDated() && (!isExact || e.when.Unit > document.Day)
	})
	if first < 0 || compare(t.events[first], m.event) >= 0 {
		return t.about(document.AnswerUnknown, guess, "The text does not say from when to count to "+m.String()+".", m.event)
	}
	return t.between(pair{t.events[first], m.event, m.certainty()})
}

// statedGap returns the "a week" of "A a week before B", with either as A.
func (t *Text) statedGap(a, b *event) string {
	for _, pair := range [][2]*event{{a, b}, {b, a}} {
		e, other := pair[0], pair[1]
		s := t.parse(e.sentence)
		for _, at := range t.durationsIn(e.sentence) {
			link := syntax.Locate(t.sentences, at.Span).End
			if link < len(s) && wordList("before after").has(s[link].Lemma) && s[link].Head != document.Root &&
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

const taking wordList = "last take continue spend"

// length answers how long something lasted: as its sentence says, or by its ends.
func (t *Text) length(q query) document.Answer {
	m, failure := t.find(q.subject.without(taking, "for"), presumedLogit)
	if failure != nil {
		return *failure
	}
	say := func(length string) document.Answer {
		confidence := m.certainty() * statedDateChance
		return t.about(document.AnswerDate, confidence, hedged(confidence, length)+": "+m.told()+".", m.event)
	}
	if at := t.statedLength(m.event); at != "" {
		return say(at)
	}
	if until := m.Until(); until.IsBounded() && m.isDated() {
		_, length := distance(m.window, t.network.instants(until))
		return say(length)
	}
	start, end := t.ends(m)
	if start == nil || end == nil || compare(start, end) >= 0 {
		return t.about(document.AnswerUnknown, min(guess, m.certainty()), "The text does not say how long this lasted: "+m.told()+".", m.event)
	}
	chance := 0.0 // The phrase fits either end.
	for _, o := range m.options {
		if o.event == m.event || o.sentence == start.sentence || o.sentence == end.sentence {
			chance += o.chance * (1 - m.absent)
		}
	}
	return t.between(pair{start, end, min(chance, choose(end.tellsEnd(), 1, statusConfidence))})
}

// statedLength returns the "three days" of "the fever lasted three days".
func (t *Text) statedLength(e *event) string {
	s := t.parse(e.sentence)
	for _, at := range t.durationsIn(e.sentence) {
		words := syntax.Locate(t.sentences, at.Span)
		if words.End < len(s) && wordList("before after later earlier ago old").has(s[words.End].Lemma) {
			continue
		}
		verb := s[words.Head(s)].Head
		if t.governor(e.sentence, verb) == e || verb != document.Root && t.termsIn(e.sentence)[verb].is(taking) {
			return at.Text
		}
	}
	return ""
}
