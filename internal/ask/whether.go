package ask

import (
	"fmt"
	"slices"
	"strings"

	"thence/document"
	"thence/internal/english/lexicon"
	"thence/internal/model/form"
)

// whether answers "Did X happen?", "Is X over?" and "Did X happen before Y?".
func (t *Text) whether(q query) document.Answer {
	phase, subject := q.Phase, q.subject
	if phase == form.Finish {
		if _, _, ok := t.edges(subject); ok { // The text has the ending as an event of its own.
			phase, subject = form.Whole, edge("end", subject)
		}
	}
	if len(q.limits) == 1 && q.limits[0].ordersEvents() && phase <= form.Start {
		return t.whetherOrdered(subject, q.limits[0])
	}
	m, failure := t.find(subject, choose(len(q.limits) > 0 || q.Phase != form.Whole, presumedLogit, doubtedLogit))
	if failure != nil {
		return *failure
	}
	if t.hasOtherRoles(m.asked, m.event) || len(q.limits) == 0 && len(m.strange)+len(t.otherParties(m)) > 0 {
		return t.about(document.AnswerUnknown, min(guess, m.certainty()), "The text does not say so. The closest is: "+m.told()+".", m.event)
	}
	// "Did he miss the hearing?" is not denied by his not attending it.
	mayDeny := func(w token) bool {
		return w.POS == "VERB" && (w.is(lexicon.Negating) || w.is("miss")) && !w.isIn(m.own())
	}
	confidence := m.certainty() * statusChance
	say := func(kind document.AnswerKind, lead string) document.Answer {
		if kind != document.AnswerUnknown {
			lead = hedged(confidence, lead)
		}
		return t.about(kind, confidence, lead+": "+m.told()+".", m.event)
	}
	switch {
	case m.isFailure() && m.isQuoted() && len(q.limits) > 0:
		return t.whetherWithin(m, q.limits, phase)
	case m.isFailure() && m.isQuoted():
		return say(document.AnswerYes, "yes")
	case m.isFailure(), m.Status == document.Negated && slices.ContainsFunc(m.asked, mayDeny):
		return say(document.AnswerUnknown, "The text says only")
	case m.Status == document.Negated && (len(q.limits) == 0 || m.isDenied()):
		return say(document.AnswerNo, "no")
	case m.Status == document.Hypothetical:
		return say(document.AnswerUnknown, "The text does not say, and gives it only as possible")
	case (phase == form.Finish || phase == form.Course) && m.Status == document.Happened && t.isStart(m.event):
		return say(document.AnswerUnknown, "The text tells only of its start")
	case len(q.limits) > 0:
		return t.whetherWithin(m, q.limits, phase)
	case m.Status == document.Future && q.Mood != form.Ahead:
		return say(document.AnswerNo, "not yet")
	case m.hasStarted() && q.Mood == form.Ahead:
		return say(document.AnswerUnknown, "The text tells of it only as past or under way")
	case phase == form.Course && m.Status == document.Happened, phase == form.Finish && m.Status == document.Ongoing:
		return say(document.AnswerNo, "no")
	case !m.isQuoted() && m.certainty() < sure: // A yes that is wrong does more harm than none.
		return say(document.AnswerUnknown, "The text does not clearly say so. The closest is")
	}
	return say(document.AnswerYes, "yes")
}

// statusChance is how often a line has the right status.
const statusChance = 0.95

// isStart reports whether e is a word of "the strike began".
func (t *Text) isStart(e *event) bool {
	above := t.parse(e.sentence)[e.word].Head
	return e.term.is(lexicon.Starting) || above != document.Root && t.termsIn(e.sentence)[above].is(lexicon.Starting)
}

// hasOtherRoles reports whether those who act and are acted on in the question
// have changed places in e: "Did the manager arrest the police?".
func (t *Text) hasOtherRoles(p phrase, e *event) bool {
	words := p.content()
	verb := slices.IndexFunc(words, func(w token) bool { return w.isFormOf(e.term) })
	if verb < 1 || t.parse(e.sentence)[e.word].POS != "VERB" || words[verb].POS != "VERB" {
		return false
	}
	isAmong := func(terms []term) bool {
		return slices.ContainsFunc(words[:verb], func(w token) bool { return w.isIn(terms) })
	}
	if words[verb].isPassive {
		return isAmong(t.dependents(e, "nsubj")) && len(t.dependents(e, "obj")) > 0
	}
	return verb+1 < len(words) && isAmong(t.dependents(e, "obj nsubj:pass"))
}

// whetherWithin places m against dates, or against the whole course of events.
func (t *Text) whetherWithin(m referent, limits []limit, f form.Phase) document.Answer {
	limits, landmarks, failure := t.resolve(limits)
	if failure != nil {
		return *failure
	}
	yes, no, certainty := 1.0, 0.0, m.certainty()
	events := []*event{m.event}
	var facts []string
	for i, l := range limits {
		x, isEvent := landmarks[i].(*pivot)
		if isEvent {
			certainty *= x.certainty()
		}
		p := landmarks[i].place(m.event)
		holds, fails := p.verdict(l, f, isEvent)
		yes, no = min(yes, holds), max(no, fails)
		switch {
		case !isEvent && landmarks[i].(*stretch).placeStart(m.event).side == during:
			continue // The event's own date says it all.
		case !isEvent:
		case x.lead == m.lead && !x.standsIn:
			return t.about(document.AnswerUnknown, guess, "Both parts of the question name one event: "+m.told()+".", m.event)
		case x.isDenied():
			return t.denied(x.event)
		default:
			events = append(events, x.event)
		}
		facts = append(facts, fmt.Sprintf(" comes %s %s", choose(l.side == during && p.overlap > 0, during, p.side), landmarks[i]))
	}
	line := m.String() + strings.Join(facts, " and") + "." + caveat(m)
	switch {
	case isKnown(yes) || yes == guess && f <= form.Start:
		return t.about(document.AnswerYes, certainty*chanceOf(yes), hedged(certainty*chanceOf(yes), "yes: ")+line, events...)
	case isKnown(no) || no == guess && f <= form.Start:
		return t.about(document.AnswerNo, certainty*chanceOf(no), hedged(certainty*chanceOf(no), "no: ")+line, events...)
	}
	return t.about(document.AnswerUnknown, min(guess, certainty), "The text does not say. It has only: "+line, events...)
}

// verdict says how surely an event lies within a limit, and how surely it does
// not. To be before or after, it need only start so.
func (p placing) verdict(l limit, f form.Phase, isEvent bool) (yes, no float64) {
	yes = p.confidence(l, f)
	if l.side != during && p.side == l.side && f == form.Whole {
		yes = p.starts
	}
	switch {
	case yes > 0 && isEvent && l.offset != "": // No dates say how far apart they are.
		return min(yes, guess), 0
	case yes > 0:
		return yes, 0
	case l.side == during && isEvent, p.side == before && (f == form.Finish || f == form.Course || p.lasts > 0):
		return 0, p.apart // Its start says nothing of its end.
	case p.side == during || p.side == l.side:
		return 0, p.overlap
	}
	return 0, p.starts
}
