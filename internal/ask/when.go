package ask

import (
	"fmt"
	"slices"
	"strings"

	"thence/document"
	"thence/internal/english/lexicon"
	"thence/internal/model/form"
)

// The chance that the right event has the right date.
const statedDateChance, inferredDateChance = 0.95, 0.85

func (e *event) dateChance() float64 {
	if len(e.conflicts) > 0 {
		return likely
	}
	return choose(e.Inferred, inferredDateChance, statedDateChance)
}

func (t *Text) when(q query) document.Answer {
	if q.Phase == form.Finish {
		return t.whenOver(q.subject)
	}
	m, failure := t.find(q.subject, doubtedLogit)
	if failure != nil {
		return *failure
	}
	m = m.leaning(func(e *event) float64 { return choose(e.when.Unit == document.NoUnit, undatedOdds, 1) })
	if m.isDenied() {
		return t.denied(m.event)
	}
	if len(t.otherParties(m)) > 0 {
		m.chance = min(m.chance, statusConfidence)
	}
	answer := t.dateOf(m)
	answer.Text += caveat(m)
	return t.withRival(answer, m)
}

// isDenied reports whether the text denies the very thing that was asked about.
func (r referent) isDenied() bool {
	return r.Status == document.Negated && !r.asked.has(lexicon.Denying) && r.isQuoted() && !r.isFailure()
}

// isFailure reports whether the phrase asks for the very lapse that the text tells:
// "he failed to appear", where he did not appear.
func (r referent) isFailure() bool {
	at := r.asked.index(lexicon.Failing)
	if r.Status != document.Negated || at < 0 || !r.asked.at(at+1, "to") || r.asked[at].isFormOf(r.term) {
		return false
	}
	isNot := func(w term) bool { return w.is(lexicon.Denying) }
	return !r.asked[at].isIn(r.own()) || !slices.ContainsFunc(r.own(), isNot) // "He did not fail to appear" is no lapse.
}

func (t *Text) dateOf(m referent) document.Answer {
	told, confidence := m.summary()+m.notes(), m.certainty()*m.dateChance()
	say := func(date, rest string) document.Answer {
		return t.about(document.AnswerDate, confidence, hedged(confidence, date)+": "+told+"."+rest, m.event)
	}
	switch at := t.timeOf(m.event); {
	case m.when.IsBounded():
		labels := []string{m.when.Label}
		for _, again := range m.lines[min(1, len(m.lines)):] {
			labels = append(labels, t.doc.Lines[again].When.Label)
		}
		return say(strings.Join(labels, " and "), "")
	case m.when.Label != "" && m.when.Label == m.Offset.Label:
		return say(m.when.Label, "")
	case at != nil && m.when.Unit == document.NoUnit:
		return say(fmt.Sprintf("%q, which the text does not tie to the calendar", at.Text), "")
	case m.when.Unit != document.NoUnit:
		return say(m.when.Label, "")
	case m.when.Label != "":
		return say(m.when.Label+", and the text says no more", t.neighbours(m))
	}
	return t.about(document.AnswerUnknown, m.certainty(), "The text gives no date for"+choose(m.certainty() < likely, " what fits best: ", ": ")+told+"."+t.neighbours(m), m.event)
}

// whenOver answers when the thing that p names came to an end.
func (t *Text) whenOver(p phrase) document.Answer {
	m, failure := t.find(p, presumedLogit)
	if failure == nil && m.Until().Label != "" {
		confidence := m.certainty() * statedDateChance
		return t.about(document.AnswerDate, confidence, hedged(confidence, m.Until().Label)+" is the end of: "+m.told()+".", m.event)
	}
	if _, end, ok := t.edges(p); ok {
		return t.withRival(t.dateOf(end), end)
	}
	if failure != nil {
		return *failure
	}
	return t.about(document.AnswerUnknown, m.certainty(), "The text does not say when this ended: "+m.told()+".", m.event)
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
func (t *Text) neighbours(m referent) string {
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
		if e.isListed() && e.isReal() && !x.isNamedBy(e) && e.Summary != m.Summary &&
			(old == nil || e.isDated() && !old.isDated() || p.side == before && e.isDated() == old.isDated()) {
			nearest[p.side+1] = e
		}
	}
	if e := nearest[during+1]; e != nil {
		return fmt.Sprintf(" It was probably at the time of %s.", e.named())
	}
	var parts []string
	for _, s := range []side{before, after} {
		if e := nearest[s+1]; e != nil {
			parts = append(parts, fmt.Sprintf("%s %s", -s, e.named()))
		}
	}
	if parts == nil {
		return ""
	}
	return " It comes " + strings.Join(parts, " and ") + "."
}
