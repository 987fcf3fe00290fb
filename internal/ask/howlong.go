package ask

import (
	"fmt"
	"slices"
	"time"

	"thence/document"
	"thence/internal/english/syntax"
	"thence/internal/read/timex"
)

// gap answers how long it was from one event to another, or to the writing.
func (t *Text) gap(q query) document.Answer {
	a, failure := t.findExactly(q.subject)
	if failure != nil {
		return *failure
	}
	if q.other == nil {
		now, ok := t.network.bounds(t.doc.Date)
		if !ok || !a.isDated() {
			return t.about(document.AnswerUnknown, guess, "The text does not say: that needs the date of writing, and a date for "+a.String()+".", a.event)
		}
		s, length := distance(a.window, now)
		return t.about(document.AnswerDate, min(a.certainty(), boundConfidence), fmt.Sprintf("%s %s the date of writing: %s.", capitalized(length), s, a.line()), a.event)
	}
	b, failure := t.findExactly(q.other)
	if failure != nil {
		return *failure
	}
	confidence := min(a.certainty(), b.certainty(), boundConfidence)
	length := t.statedGap(a.event, b.event)
	if length == "" && a.isDated() && b.isDated() {
		_, length = distance(a.window, b.window)
	}
	if length == "" || a.first == b.first || a.Status == document.Negated || b.Status == document.Negated {
		return t.about(document.AnswerUnknown, guess, fmt.Sprintf("The text does not say how long it was between %s and %s.", b, a), a.event, b.event)
	}
	return t.about(document.AnswerDate, confidence,
		fmt.Sprintf("%s: %s comes %s %s.", capitalized(length), a, choose(a.rank < b.rank, before, after), b), a.event, b.event)
}

// statedGap returns the "a week" of "A a week before B", with either as A.
func (t *Text) statedGap(a, b *event) string {
	for _, pair := range [][2]*event{{a, b}, {b, a}} {
		e, other := pair[0], t.term(pair[1])
		s := t.sentences[e.sentence]
		for _, at := range t.durationsIn(e.sentence) {
			link := syntax.Locate(t.sentences, at.Span).End
			if link < len(s) && wordList("before after").has(s[link].Lemma) && s[link].Head != document.Root &&
				other.means(t.terms[e.sentence][s[link].Head]) && t.governor(e.sentence, s[s[link].Head].Head) == e {
				return at.Text
			}
		}
	}
	return ""
}

func (t *Text) durationsIn(sentence int) []document.Time {
	span := t.sentences[sentence].Span()
	return slices.DeleteFunc(slices.Clone(t.doc.Times), func(at document.Time) bool { return at.Type != document.Duration || !at.Overlaps(span) })
}

// governor returns the nearest event at or above a word in the parse, if any.
func (t *Text) governor(sentence, word int) *event {
	for range t.sentences[sentence] {
		if word == document.Root {
			break
		}
		if i := slices.IndexFunc(t.inSentence[sentence], func(e *event) bool { return e.word == word }); i >= 0 {
			return t.inSentence[sentence][i]
		}
		word = t.sentences[sentence][word].Head
	}
	return nil
}

const taking wordList = "last take continue spend"

// length answers how long an event lasted, if its sentence says.
func (t *Text) length(q query) document.Answer {
	m, failure := t.findExactly(q.subject.without(taking))
	if whole, none := t.findExactly(q.subject); none == nil { // "the war lasted" may be an event itself
		m, failure = whole, nil
	}
	if failure != nil {
		return *failure
	}
	s := t.sentences[m.sentence]
	for _, at := range t.durationsIn(m.sentence) {
		words := syntax.Locate(t.sentences, at.Span)
		if words.End < len(s) && wordList("before after later earlier ago").has(s[words.End].Lemma) {
			continue
		}
		verb := s[words.Head(s)].Head
		if t.governor(m.sentence, verb) == m.event || verb != document.Root && t.terms[m.sentence][verb].is(taking) {
			return t.about(document.AnswerDate, min(m.certainty(), statusConfidence), capitalized(at.Text)+": "+m.line()+".", m.event)
		}
	}
	return t.about(document.AnswerUnknown, guess, "The text does not say how long this lasted: "+m.line()+".", m.event)
}

// distance says on which side of b the window a lies, and how far from it, as
// exactly as the two allow.
func distance(a, b timex.Interval) (side, string) {
	s := after
	if a.Start.Before(b.Start) {
		s, a, b = before, b, a
	}
	const day, year = 24 * time.Hour, 366 * 24 * time.Hour
	// A unit counts the calendar's steps: from any time on Monday to any on Wednesday is 2 days.
	type unit struct {
		name  string
		count func(time.Time) int64
	}
	steps := func(d time.Duration) func(time.Time) int64 {
		return func(t time.Time) int64 {
			_, offset := b.Start.Zone()
			return (t.Unix() - time.Time{}.Unix() + int64(offset)) / int64(d/time.Second)
		}
	}
	u := unit{"year", func(t time.Time) int64 { return int64(t.Year()) }}
	switch grain, far := max(a.End.Sub(a.Start), b.End.Sub(b.Start)), a.End.Sub(b.Start); {
	case grain < day && far < 2*time.Minute && grain < time.Minute:
		u = unit{"second", steps(time.Second)}
	case grain <= time.Minute && far <= 5*time.Hour:
		u = unit{"minute", steps(time.Minute)}
	case grain < day && far <= 2*day:
		u = unit{"hour", steps(time.Hour)}
	case grain <= day && far <= 2*year, grain <= 31*day && far <= 100*day:
		u = unit{"day", steps(day)}
	case grain < 365*day && far <= 5*year:
		u = unit{"month", func(t time.Time) int64 { return int64(12*t.Year() + int(t.Month())) }}
	}
	least := max(0, u.count(a.Start)-u.count(b.End.Add(-time.Second)))
	most := max(u.count(a.End.Add(-time.Second))-u.count(b.Start), u.count(b.End.Add(-time.Second))-u.count(a.Start))
	name := u.name + choose(most == 1, "", "s")
	switch {
	case most == 0:
		return s, "less than one " + u.name
	case least == 0:
		return s, fmt.Sprintf("up to %d %s", most, name)
	case least < most:
		return s, fmt.Sprintf("%d to %d %s", least, most, name)
	}
	return s, fmt.Sprintf("%s%d %s", choose(u.name == "year" || u.name == "month" || u.name == "hour", "about ", ""), most, name)
}
