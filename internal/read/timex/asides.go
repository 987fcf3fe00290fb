package timex

import "thence/internal/calendar"

// isAside reports whether e is background, which leaves the story where it was:
// "(built in 1908)", "since 1993", "the 1919 treaty".
func (r *resolver) isAside(e expression) bool {
	p := r.parser
	if p.follows(e.first, "since|born") || p.isTermDate(e) || r.narrative && p.token(e.first).quoted || r.inBrackets(e) {
		return true
	}
	if e.point.grain() == Year && e.point.era == Year {
		return p.follows(e.first, "the|a|an|s|of|until") || p.follows(e.first, possessives) || r.tenseOf(e) == future
	}
	return false
}

// isTermDate reports whether e is when something falls due or runs out: "a due date of 5 July".
func (p *parser) isTermDate(e expression) bool {
	first := e.first
	if p.follows(first, "of|is|was|:") {
		first--
	}
	return p.follows(first, "date") && p.follows(first-1, "due|expiry|expiration|maturity")
}

// labelsNoun reports whether e only says which thing is meant: "the 4 June 1967 borders".
func (r *resolver) labelsNoun(e expression) bool {
	s, i := r.wordOf(e)
	return i >= 0 && i+1 < len(s) && (s[i+1].Tag == "NN" || s[i+1].Tag == "NNS") && !r.parser.follows(e.first, timeCues+"|on")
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

// isGlossedBy reports whether a date in brackets says which weekday e is: "Wednesday (9/20)".
func (r *resolver) isGlossedBy(e, gloss expression) bool {
	return gloss.point != nil && gloss.point.day > 0 && gloss.first == e.end+1 && r.parser.follows(gloss.first, "(")
}

// glossesDay reports whether e is the weekday of the date just before it: "December 4 (Tuesday)".
func (r *resolver) glossesDay(e expression) bool {
	p, day := r.parser, r.thread.local
	return p.follows(e.first, "(") && p.token(e.end).text == ")" && r.thread.sentence == r.sentenceOf(e) &&
		day.dated(Day) && calendar.Weekday(day.t) == e.point.weekday
}

// relativeClauseEnd returns the comma that closes the clause of e, if that is
// an insertion: "Her father, who emigrated in 1949, died".
func (r *resolver) relativeClauseEnd(e expression) (int, bool) {
	p, first, end := r.parser, e.first, e.end
	for first > e.first-reach && p.token(first-1).kind != barrier && !p.follows(first, ",|.|;") {
		first--
	}
	for end < e.end+reach && p.token(end).kind != barrier && !list(",|.|;").has(p.token(end).text) {
		end++
	}
	return end, p.follows(first, ",") && list("who|whom|whose|which").has(p.token(first).text) && p.token(end).text == ","
}

// opensClause reports whether e comes first in its clause, but for a preposition.
func (r *resolver) opensClause(e expression) bool {
	p, first := r.parser, e.first
	if p.follows(first, "in|on|at|by|during") {
		first--
	}
	return p.startsSentence(first) || p.follows(first, "and|but|then|;") && p.follows(first-1, ",|.")
}

// retell makes "Next year we returned" count from the story, since what is past
// cannot lie after the date of writing.
func (r *resolver) retell(found []expression) {
	for _, e := range found {
		pt := e.point
		if pt == nil || r.parser.token(e.first).text != "next" || !r.opensClause(e) || r.verbTense(e) != past || r.saysWill(e) {
			continue
		}
		if pt.shift != nil {
			pt.shift.from = story
		} else if pt.pointer != nil {
			pt.pointer.from = story
		}
	}
}

// resumed places an open date at the recent day that the story left for some
// history, if it fits there: "Admitted on 3 March. A stroke in 2019. Home on 12 March."
func (r *resolver) resumed(e expression) (reading, bool) {
	const before, after = -7, 45 // days
	left := r.thread.left
	if left.known == nothing || !e.point.open() || e.point.day == 0 {
		return reading{}, false
	}
	out := choose(*e.point, left, leaning{})
	return out, out.t.After(left.t.AddDate(0, 0, before)) && out.t.Before(left.t.AddDate(0, 0, after)) && !out.t.After(r.written.t)
}

// noteDeparture keeps the day that the story stands at, if that is recent and m
// is a month or a year of long before, named in passing.
func (r *resolver) noteDeparture(e expression, m moment) {
	t := &r.thread
	switch {
	case m.precision() == Day || r.opensClause(e):
		t.left = unknownMoment
	case t.main.dated(Day) && r.written.dated(Day) && r.written.t.Sub(t.main.t) < longYear && m.dated(Year) && m.t.Year() < t.main.t.Year():
		t.left = t.main.date()
	}
}

// returnsToNews reports whether e opens a paragraph of news, some way after the
// month or year of some background. "The previous day" then counts from the news.
func (r *resolver) returnsToNews(e expression) bool {
	t := &r.thread
	return !r.narrative && r.parser.token(e.first).newLine && t.sentence < r.sentenceOf(e)-1 &&
		t.day.dated(Day) && t.main.t.Before(t.day.t)
}
