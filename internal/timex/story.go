package timex

import "thence/internal/syntax"

// A thread is what the text has said so far about when its story takes place.
type thread struct {
	main     moment // the latest time on the story's main line
	day      moment // the latest one that named a day
	local    moment // the latest time of any kind
	sentence int    // that holds local
	heading  moment // the date of the diary entry or note being read
	// headingEnd is the token at which heading lapses.
	headingEnd int
}

func newThread() thread {
	return thread{main: unknownMoment, day: unknownMoment, local: unknownMoment, heading: unknownMoment, sentence: -1}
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
	case t.sentence == r.sentenceOf(e) && t.local.precision() <= u:
		return t.local
	case t.main.precision() > u && t.day.known != nothing && t.main.contains(t.day):
		return t.day
	case t.main.known == nothing:
		return t.local
	}
	return t.main
}

// writingTime returns the day that "today" means at e.
func (r *resolver) writingTime(e expression) moment {
	if t := r.thread; e.first < t.headingEnd {
		return t.heading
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
	t.local, t.sentence = m, r.sentenceOf(e)
	if r.isAside(e) {
		return
	}
	t.main = m
	if m.precision() == Day {
		t.day = m
	}
	if end, ok := r.headingReach(e); ok && m.dated(Day) && (!r.written.dated(Day) || m.t.Before(r.written.t)) {
		t.heading, t.headingEnd = m.date(), end
	} else if ok {
		t.headingEnd = 0
	}
}

// isAside reports whether e is background, which leaves the story where it was:
// "(built in 1908)", "since 1993", "the 1919 treaty".
func (r *resolver) isAside(e expression) bool {
	p := r.parser
	if p.follows(e.first, "since|born") || r.inBrackets(e) {
		return true
	}
	if e.point.grain() == Year && e.point.era == Year {
		return p.follows(e.first, "the|a|an|s|of") || p.follows(e.first, possessives)
	}
	return false
}

func (r *resolver) inBrackets(e expression) bool {
	for i := e.first - 1; i > e.first-reach && r.parser.token(i).kind != barrier; i-- {
		switch r.parser.token(i).text {
		case "(":
			return true
		case ")":
			return false
		}
	}
	return false
}

// headingReach reports whether e dates an entry, as in a diary or a ward's
// notes, and at which token that entry ends at the latest.
func (r *resolver) headingReach(e expression) (int, bool) {
	p := r.parser
	if e.point.day == 0 || e.point.shift != nil {
		return 0, false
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

// isNarrative reports whether the text tells of another time than that of its
// writing. Dated years long past speak for that; "yesterday" and bare weekdays,
// which only a reader of the day can place, speak against.
func (r *resolver) isNarrative(found []expression) bool {
	if !r.written.dated(Year) {
		return true
	}
	distant, current := 0, 0
	for _, e := range found {
		switch pt := e.point; {
		case pt == nil:
		case pt.era == Year && !pt.centuryless:
			if pt.year < r.written.t.Year() && !r.isAside(e) {
				distant += when(pt.month > 0, 2, 1)
			}
		case pt.shift != nil && pt.shift.from == writing, pt.pointer != nil && pt.pointer.from == writing:
			current += 4
		case pt.open() && pt.slot() == Week, pt.open() && pt.slot() == Year && distant == 0 && !r.leadsRange(e):
			current += when(distant < 2, 4, 1)
		}
	}
	return distant > current
}

// leadsRange reports whether e is followed by the word that opens the rest of a range.
func (r *resolver) leadsRange(e expression) bool {
	return r.parser.match(e.end, rangeWords+"|and") > e.end
}
