package timex

import "thence/internal/english/syntax"

// A thread is what the text has said so far about when its story takes place.
type thread struct {
	main         moment // the latest time on the story's main line
	told         tense  // of the clause that gave main
	day          moment // the latest one that named a day
	local        moment // the latest time of any kind
	sentence     int    // that holds local
	localEnd     int    // the token at which local lapses within its sentence, if it does
	lead         moment // the day and clock that the text opens with, which a report is about
	leadSentence int
	past         moment // main, as it was before the text turned to plans
	left         moment // the recent day that main has left for some history
	// flashback is the latest time, if the text stepped back to reach it.
	flashback moment
	// years holds the year last stated for each day and month.
	years map[[2]int]int

	heading moment // the date of the diary entry or note being read
	// headingEnd is the token at which heading lapses.
	headingEnd int

	log logbook
}

func newThread() thread {
	none := unknownMoment
	return thread{
		main: none, lead: none, day: none, local: none, past: none, left: none, flashback: none,
		sentence: -1, years: map[[2]int]int{}, log: logbook{title: none, heading: none},
	}
}

func (r *resolver) sentenceOf(e expression) int {
	if len(r.sentences) == 0 {
		return 0
	}
	return syntax.Locate(r.sentences, r.parser.span(e)).Sentence
}

// storyTime returns the time at which the story stands, as needed for a step of unit u.
func (r *resolver) storyTime(e expression, u Unit) moment {
	t := &r.thread
	u = max(u, Day)
	switch {
	case t.sentence == r.sentenceOf(e) && t.local.precision() <= u && (t.localEnd == 0 || e.first < t.localEnd):
		return t.local
	case t.past.known != nothing && r.verbTense(e).isPast():
		return t.past
	case t.flashback.precision() <= u && e.point.shift != nil && e.point.shift.sign >= 0:
		return t.flashback
	case t.main.precision() > u && t.day.known != nothing && t.main.contains(t.day):
		return t.day
	case t.main.known == nothing:
		return t.local
	}
	return t.main
}

// writingTime returns the day that "today" means at e.
func (r *resolver) writingTime(e expression) moment {
	if written, ok := r.blockDate(e); ok {
		return written
	}
	if day := r.thread.log.day; r.inEntry(e) && day.dated(Day) {
		return day
	}
	if e.first < r.thread.headingEnd {
		return r.thread.heading
	}
	// A history's quotations were spoken in their own time.
	if r.narrative && r.parser.token(e.first).quoted && r.thread.main.dated(Year) {
		return r.storyTime(e, Day)
	}
	return r.written
}

// note moves the story on to m, the value of e.
func (r *resolver) note(e expression, m moment) {
	t := &r.thread
	if m.known == nothing && m.clock.grain == noUnit || m.openClock || m.grain > Year {
		return
	}
	if m.clock.grain == noUnit && m.precision() == Day && t.main.precision() == Day && t.main.contains(m) && m.dayPart == "" {
		m.clock = t.main.clock // naming the day again does not stop the clock
	}
	if t.local.known == nothing && e.point.day > 0 && m.dated(Day) && m.clock.grain != noUnit {
		t.lead, t.leadSentence = m, r.sentenceOf(e)
	}
	second := t.sentence == r.sentenceOf(e) // of its sentence
	t.local, t.sentence, t.localEnd = m, r.sentenceOf(e), 0
	if pt := e.point; pt.era == Year && pt.day > 0 {
		t.years[[2]int{pt.month, pt.day}] = m.t.Year()
	}
	t.flashback = unknownMoment
	onward := e.point.shift != nil && e.point.shift.from == story
	earlier := t.main.known != nothing && m.t.Before(t.main.t)
	switch clauseEnd, inserted := r.relativeClauseEnd(e); {
	case onward && e.point.shift.sign < 0 && t.main.known != nothing:
		if r.opensClause(e) { // In passing, it leads nowhere.
			t.flashback = m
		}
	case r.isStamp(e):
		r.noteStamp(e, m)
		r.advance(e, m)
	case earlier && inserted:
		t.localEnd = clauseEnd
	case r.isAside(e), earlier && t.main.t.Sub(m.t) > longYear && r.labelsNoun(e), earlier && second && r.followsParticiple(e), r.inEntry(e) && !onward && !r.opensClause(e):
	case earlier && r.verbTense(e) == pluperfect && t.told != pluperfect && !m.contains(t.main) && !r.opensClause(e):
		t.flashback = m
	case m.grain == Year && t.main.precision() < Year && m.contains(t.main) && e.point.stage == 0 && !r.parser.startsSentence(e.first-1):
		// The year in passing adds nothing.
	default:
		r.advance(e, m)
	}
}

// advance makes m, the value of e, the story's main line.
func (r *resolver) advance(e expression, m moment) {
	t := &r.thread
	r.noteDeparture(e, m)
	if planned := m.dated(Year) && r.written.dated(Day) && m.t.After(r.written.t) && !m.contains(r.written); !planned {
		t.past = unknownMoment
	} else if t.past.known == nothing {
		t.past = t.main
	}
	t.main, t.told = m, r.verbTense(e)
	if m.precision() == Day {
		t.day = m
		r.noteDay(e, m)
	}
	if end, ok := r.headingReach(e); ok && m.dated(Day) && (!r.written.dated(Day) || m.t.Before(r.written.t)) {
		t.heading, t.headingEnd = m.date(), end
	} else if ok {
		t.headingEnd = 0
	}
}

// passTime moves the story on by the length of "After three days, ...".
func (r *resolver) passTime(e expression) {
	p, t, l := r.parser, &r.thread, e.length
	if len(l.terms) == 0 || l.vague() || l.framed || l.finest() < Day || !p.follows(e.first, "after") || !p.startsSentence(e.first-1) ||
		!t.main.dated(l.finest()) || l.finest() > Week {
		return
	}
	period := l.period()
	t.main = shift{period: period, sign: 1, unit: period.Finest, exact: true}.apply(t.main)
}

// headingReach reports whether e dates an entry, as in a diary or a ward's
// notes, and at which token that entry ends at the latest.
func (r *resolver) headingReach(e expression) (int, bool) {
	p := r.parser
	if e.point.day == 0 || e.point.shift != nil {
		return 0, false
	}
	if r.headsMessage(e) {
		return len(p.tokens), true
	}
	first := e.first
	if p.follows(first, ":") && p.follows(first-1, "date|sent") {
		first -= 2
	}
	for first > e.first-6 && !p.token(first).newLine && p.follows(first, "#|*|=|[|-|•|_") {
		first--
	}
	if !p.token(first).newLine {
		return 0, false
	}
	end := e.end
	for end < e.end+6 && !p.token(end).newLine && list(":|*|=|]|#|_|-|—").has(p.token(end).text) {
		end++
	}
	if end == len(p.tokens) || p.token(end).newLine {
		return len(p.tokens), !p.token(first-1).alphanumeric() || !functionWords.has(p.token(first-1).text)
	}
	if end == e.end {
		return 0, false
	}
	for end < len(p.tokens) && !p.token(end).newLine {
		end++
	}
	return end, true
}
