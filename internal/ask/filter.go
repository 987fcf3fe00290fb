package ask

import (
	"slices"

	"thence/document"
)

// A filter is what the words before a list's limits ask of its events.
type filter struct {
	statuses []document.Status
	phase    phase
	end      side   // before for only the first event, after for only the last
	topic    phrase // words that the event must be about

	isAboutTime bool
}

// A phase is the part of an event that a question is about.
type phase int

const (
	whole phase = iota
	start
	finish
	course // it was going on
)

func newFilter(p phrase) filter {
	f := filter{topic: p.without(doubtful, negations, adjacent, starting, ending, lasting, planning, earliest, latest, "list past present fail suppose anticipate order sequence everything", roles).content()}
	isNegated := p.has(negations) || p.has("fail")
	switch {
	case p.has(lasting) && !p.has(starting) && !p.at(p.index("going")+1, "to"), p.has(ending) && isNegated:
		f.phase, isNegated = course, isNegated && !p.has(ending)
	case p.has(ending):
		f.phase = finish
	case p.has(starting):
		f.phase = start
	}
	if p.has(earliest) {
		f.end = before
	} else if p.has(latest) {
		f.end = after
	}

	isAhead := p.has(planning) || p.has("going") && f.phase != course
	isPast := slices.ContainsFunc(p, func(w token) bool { return w.Tag == "VBD" || w.is("have happened") })
	switch {
	case isNegated && p.has("yet"):
		f.statuses = []document.Status{document.Future}
	case isNegated:
		f.statuses = []document.Status{document.Negated}
	case p.has(doubtful) && isPast:
		f.statuses = []document.Status{document.Hypothetical}
	case p.has(doubtful):
		f.statuses = []document.Status{document.Hypothetical, document.Future}
	case isAhead && !p.has("have"):
		f.statuses = []document.Status{document.Future}
	case isAhead || !isPast && f.phase != course || p.has("follow next"):
		f.statuses = []document.Status{document.Happened, document.Ongoing, document.Future}
	default:
		f.statuses = []document.Status{document.Happened, document.Ongoing}
	}
	f.isAboutTime = f.phase != whole || f.end != during || isAhead || p.has("happen occur occure transpire event place") ||
		p.has("past") || len(p) > 3 && p[3:].has("do") || p.has("follow precede")
	return f
}

// alone returns the filter of a question with no limit, where a phase is that
// at the time of writing.
func (f filter) alone() filter {
	switch {
	case !slices.Contains(f.statuses, document.Happened):
	case f.phase == course:
		f.statuses = []document.Status{document.Ongoing}
	case f.phase == finish:
		f.statuses = []document.Status{document.Happened}
	}
	return f
}

// admits says how surely e has a status that was asked for, and the topic.
func (t *Text) admits(s *search, e *event) float64 {
	isOwn := func(w token) bool { return w.isIn(e.own()) }
	isMissing := func(w token) bool { return !isOwn(w) && !w.isIn(t.termsIn(e.sentence)) }
	switch {
	case !slices.Contains(s.statuses, e.Status), s.concerned != nil && !s.concerned[e.lead]:
	case len(s.topic) == 0, slices.ContainsFunc(s.topic, isOwn) && !slices.ContainsFunc(s.topic, isMissing):
		return 1
	}
	return 0
}
