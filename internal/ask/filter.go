package ask

import (
	"slices"

	"thence/document"
	"thence/internal/model/form"
)

// A filter is what the words before a list's limits ask of its events.
type filter struct {
	statuses []document.Status
	end      side   // before for only the first event, after for only the last
	words    phrase // that the event must be about
}

var moodStatuses = map[form.Mood][]document.Status{
	form.Past:     {document.Happened, document.Ongoing},
	form.Any:      {document.Happened, document.Ongoing, document.Future},
	form.Ahead:    {document.Future},
	form.Possible: {document.Hypothetical, document.Future},
	form.Supposed: {document.Hypothetical},
	form.Denied:   {document.Negated},
	form.Pending:  {document.Future},
}

func newFilter(q query) filter {
	f := filter{moodStatuses[q.Mood], map[form.Rank]side{form.First: before, form.Last: after}[q.Rank], slices.Concat(q.party, q.topic).content()}
	switch { // With no limit, a phase is that at the time of writing.
	case len(q.limits) > 0 || !slices.Contains(f.statuses, document.Happened):
	case q.Phase == form.Course:
		f.statuses = []document.Status{document.Ongoing}
	case q.Phase == form.Finish:
		f.statuses = []document.Status{document.Happened}
	}
	return f
}

// admits says how surely e has a status that was asked for, and the words.
func (t *Text) admits(s *search, e *event) float64 {
	isOwn := func(w token) bool { return w.isIn(e.own()) }
	isMissing := func(w token) bool { return !isOwn(w) && !w.isIn(t.termsIn(e.sentence)) }
	switch {
	case !slices.Contains(s.statuses, e.Status), s.concerned != nil && !s.concerned[e.lead]:
	case len(s.words) == 0, slices.ContainsFunc(s.words, isOwn) && !slices.ContainsFunc(s.words, isMissing):
		return 1
	}
	return 0
}
