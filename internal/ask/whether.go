package ask

import (
	"fmt"
	"slices"
	"strings"

	"thence/document"
)

// whether answers "Did X happen?", "Is X over?" and "Did X happen before Y?".
func (t *Text) whether(q query) document.Answer {
	subject, f := q.subject, newFilter(q.subject)
	m, failure := t.findExactly(subject)
	switch {
	case f.phase == whole || f.phase == start:
	case failure == nil && t.term(m.event).is(ending):
		f.phase = whole // The text has the ending as an event of its own.
	case f.phase == finish && !asksEnd(subject):
		f.phase = whole
	default:
		m, failure = t.findExactly(subject.without(ending, lasting))
		if failure == nil && f.phase == finish && t.endOf(m.event) != nil {
			m.event, f.phase = t.endOf(m.event), whole
		}
	}
	if failure != nil {
		return *failure
	}
	if t.hasOtherRoles(subject, m.event) {
		return t.about(document.AnswerUnknown, guess, "The text does not say so. The closest is: "+m.line()+".", m.event)
	}
	say := func(kind document.AnswerKind, lead string) document.Answer {
		return t.about(kind, min(m.certainty(), statusConfidence), lead+": "+m.summary()+m.notes(m.date(), m.doubt())+".", m.event)
	}
	isAhead := slices.Contains(f.statuses, document.Future)
	switch {
	case m.Status == document.Negated:
		return say(document.AnswerNo, "No")
	case m.Status == document.Hypothetical:
		return say(document.AnswerUnknown, "The text does not say, and gives it only as possible")
	case (f.phase == finish || f.phase == course) && m.Status == document.Happened && t.isStart(m.event):
		return say(document.AnswerUnknown, "The text tells only of its start")
	case len(q.limits) > 0:
		return t.whetherWithin(m, q.limits, f.phase)
	case m.Status == document.Future && (!isAhead || f.phase == finish && !subject.has(planning)):
		return say(document.AnswerNo, "Not yet")
	case m.hasStarted() && subject.at(0, "will"):
		return say(document.AnswerUnknown, "The text tells of it only as past or under way")
	case f.phase == course && m.Status == document.Happened, f.phase == finish && m.Status == document.Ongoing:
		return say(document.AnswerNo, "No")
	}
	return say(document.AnswerYes, "Yes")
}

// isStart reports whether e is a word of "the strike began".
func (t *Text) isStart(e *event) bool {
	above := t.head(e).Head
	return t.term(e).is(starting) || above != document.Root && t.terms[e.sentence][above].is(starting)
}

// hasOtherRoles reports whether the one that acts in the question is not the one
// that acts in e: "Did the manager arrest the police?".
func (t *Text) hasOtherRoles(p phrase, e *event) bool {
	words := p.content()
	verb := slices.IndexFunc(words, func(w token) bool { return t.naming(w, e) > 0 })
	if verb < 1 || t.head(e).POS != "VERB" || words[verb].POS != "VERB" {
		return false
	}
	actor := words[:verb].without(starting, ending, roles)
	isAmong := func(terms []term) bool {
		return slices.ContainsFunc(actor, func(w token) bool { return w.isIn(terms) })
	}
	if p.has("be") && words[verb].Tag != "VBG" {
		return isAmong(t.dependents(e, "nsubj")) && len(t.dependents(e, "obj")) > 0
	}
	hasObject := verb+1 < len(words)
	return len(actor) > 0 && !isAmong(e.own) && !isAmong(e.implied) || hasObject && isAmong(t.dependents(e, "obj nsubj:pass"))
}

// whetherWithin says yes or no only where the order is known.
func (t *Text) whetherWithin(m match, limits []limit, f phase) document.Answer {
	limits, landmarks, failure := t.resolve(limits)
	if failure != nil {
		return *failure
	}
	yes, no := 1.0, 0.0
	events := []*event{m.event}
	var facts []string
	for i, l := range limits {
		p := landmarks[i].place(m.event)
		x, isEvent := landmarks[i].(*pivot)
		holds, fails := p.verdict(l, f, isEvent)
		yes, no = min(yes, holds), max(no, fails)
		switch {
		case !isEvent && landmarks[i].(*stretch).placeStart(m.event).side == during:
			continue // The event's own date says it all.
		case !isEvent:
		case x.first == m.first && !x.standsIn:
			return t.about(document.AnswerUnknown, guess, "Both parts of the question name one event: "+m.line()+".", m.event)
		case x.Status == document.Negated && !l.object.has(negations):
			return t.denied(x.event)
		default:
			events = append(events, x.event)
		}
		facts = append(facts, fmt.Sprintf(" comes %s %s", choose(l.side == during && p.overlap > 0, during, p.side), landmarks[i]))
	}
	line := m.String() + strings.Join(facts, " and") + "."
	switch {
	case isKnown(yes):
		return t.about(document.AnswerYes, min(yes, m.certainty()), "Yes: "+line, events...)
	case isKnown(no):
		return t.about(document.AnswerNo, min(no, m.certainty()), "No: "+line, events...)
	case facts == nil:
		return t.about(document.AnswerUnknown, guess, "The text does not say. It has only "+line, events...)
	}
	return t.about(document.AnswerUnknown, guess, "The text does not say. The timeline's guess is that "+line, events...)
}

// verdict says how surely an event lies within a limit, and how surely it does
// not. To be before or after, it need only start so.
func (p placing) verdict(l limit, f phase, isEvent bool) (yes, no float64) {
	yes = p.confidence(l, f)
	if l.side != during && p.side == l.side && f == whole {
		yes = p.starts
	}
	switch {
	case yes > 0 && isEvent && l.offset != "": // No dates say how far apart they are.
		return min(yes, guess), 0
	case yes > 0:
		return yes, 0
	case l.side == during && isEvent, p.side == before && (f == finish || f == course || p.lasts > 0):
		return 0, p.apart // Its start says nothing of its end.
	case p.side == during || p.side == l.side:
		return 0, p.overlap
	}
	return 0, p.starts
}

// which answers which of two events came first, or last.
func (t *Text) which(q query) document.Answer {
	a, failure := t.findExactly(q.subject)
	if failure != nil {
		return *failure
	}
	b, failure := t.findExactly(q.other)
	if failure != nil {
		return *failure
	}
	for _, m := range []match{a, b} {
		if m.Status == document.Negated {
			return t.denied(m.event)
		}
	}
	if a.rank == b.rank {
		return t.about(document.AnswerUnknown, guess, fmt.Sprintf("Neither: %s and %s start together.", a, b), a.event, b.event)
	}
	if a.rank > b.rank != q.last {
		a, b = b, a
	}
	line := fmt.Sprintf("%s comes %s %s.", a, choose(q.last, after, before), b)
	if confidence := min(a.certainty(), t.newPivot(b).place(a.event).starts); isKnown(confidence) {
		return t.about(document.AnswerEvents, confidence, line, a.event)
	}
	return t.about(document.AnswerUnknown, guess, "The text does not say. The timeline's guess is that "+line, a.event, b.event)
}
