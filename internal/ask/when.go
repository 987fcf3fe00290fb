package ask

import (
	"fmt"
	"slices"
	"strings"

	"thence/document"
)

// findExactly is like find, for an answer that would mislead if it were about
// another event.
func (t *Text) findExactly(p phrase) (match, *document.Answer) {
	m, failure := t.find(p)
	if failure == nil && len(m.missing) > 0 {
		return m, new(t.notQuite(m))
	}
	return m, failure
}

// certainty is the highest confidence of an answer about m.
func (m match) certainty() float64 { return choose(len(m.missing)+len(m.presumed) > 0, guess, 1) }

func (t *Text) when(q query) document.Answer {
	m, failure := t.findExactly(q.subject)
	if failure != nil {
		return *failure
	}
	told := m.summary() + m.notes(m.doubt())
	if asksEnd(q.subject) && !t.term(m.event).is(ending) {
		return t.about(document.AnswerUnknown, guess, "The text does not say when this ended: "+m.line()+".", m.event)
	}
	if m.Status == document.Negated && !q.subject.has(negations) {
		return t.denied(m.event)
	}
	confidence := min(m.certainty(), boundConfidence)
	if at := t.timeOf(m.event); at != nil && m.when.Unit == document.NoUnit && !m.when.IsBounded() {
		return t.about(document.AnswerDate, confidence, fmt.Sprintf("%q, which the text does not tie to the calendar: %s.", at.Text, told), m.event)
	}
	if m.when.IsBounded() {
		return t.about(document.AnswerDate, confidence, capitalized(m.when.Label)+": "+told+".", m.event)
	}
	line := "The text gives no date for: " + told + "."
	if m.when.Label != "" {
		line = capitalized(m.when.Label) + ", and the text says no more: " + told + "."
	}
	return t.about(choose(m.when.Label == "", document.AnswerUnknown, document.AnswerDate), confidence, line+t.neighbours(m), m.event)
}

// asksEnd reports whether p names the end of something, and not "the end of May".
func asksEnd(p phrase) bool {
	return slices.ContainsFunc(p, func(w token) bool {
		return w.is(ending) && w.time == nil && (w.POS == "VERB" || w.End == p[len(p)-1].End)
	})
}

// timeOf returns the time expression that holds e, if one does.
func (t *Text) timeOf(e *event) *document.Time {
	for _, r := range t.doc.Relations {
		if r.To == e.ID && r.Type == document.Includes && t.byID[r.From] == nil {
			if i := slices.IndexFunc(t.doc.Times, func(at document.Time) bool { return at.ID == r.From }); i >= 0 {
				return &t.doc.Times[i]
			}
		}
	}
	return nil
}

// neighbours places an undated event by the nearest events that are known to
// lie on each side of it, or to go with it. It prefers those with dates.
func (t *Text) neighbours(m match) string {
	x := t.newPivot(m)
	var nearest [3]*event // by side
	for _, e := range t.events {
		p := x.place(e)
		if p.overlap > 0 && e.isDated() && e.sentence == m.sentence {
			p.side = during
		} else if !isKnown(p.starts) || p.side == during {
			continue
		}
		old := nearest[p.side+1]
		if e.hasLine && e.isReal() && !x.isNamedBy(e) && e.Summary != m.Summary &&
			(old == nil || e.isDated() && !old.isDated() || p.side == before && e.isDated() == old.isDated()) {
			nearest[p.side+1] = e
		}
	}
	if e := nearest[during+1]; e != nil {
		return fmt.Sprintf(" It was probably at the time of %s.", match{event: e})
	}
	var parts []string
	for _, s := range []side{before, after} {
		if e := nearest[s+1]; e != nil {
			parts = append(parts, fmt.Sprintf("%s %s", -s, match{event: e}))
		}
	}
	if parts == nil {
		return ""
	}
	return " It comes " + strings.Join(parts, " and ") + "."
}
