package train

import (
	"slices"

	"thence/document"
	"thence/internal/model/relation"
	"thence/internal/pipeline"
	"thence/internal/read/anchor"
	"thence/internal/read/status"
	"thence/internal/read/timex"
)

// yieldToDates lets the text's dates overrule a teacher, where they say which
// of two events starts first.
func (o opinions) yieldToDates(doc *document.Document) {
	dates, labels := statedDates(doc), relation.Labels(relation.SchemeStart)
	for _, p := range o[relation.SchemeStart] {
		if label := slices.Index(labels, dates.order(p.Pair)); label >= 0 {
			clear(p.Odds)
			p.Odds[label] = 1
		}
	}
}

// eventDates are the times in which events start, by the events' ids.
type eventDates map[string]timex.Interval

// statedDates has only those that the grammar joins to an event that is real.
func statedDates(doc *document.Document) eventDates {
	described := *doc
	described.Events, described.Times = slices.Clone(doc.Events), slices.Clone(doc.Times)
	described.ReadDates()
	status.Set(&described)
	dates := eventDates{}
	for _, tie := range anchor.Find(&described, nil).Ties {
		interval, ok := described.Times[tie.Time].Bounds()
		starts := tie.Kind == anchor.During || tie.Kind == anchor.Begins || tie.Kind == anchor.Opens
		if e := described.Events[tie.Event]; ok && starts && tie.Confidence >= anchor.Stated && anchor.Real(e) {
			dates[e.ID] = interval
		}
	}
	return dates
}

// order returns "" unless the dates settle which event starts first.
func (d eventDates) order(p pipeline.Pair) relation.Label {
	from, hasFrom := d[p.From]
	to, hasTo := d[p.To]
	switch {
	case !hasFrom || !hasTo || from.Zoned != to.Zoned:
	case !from.End.After(to.Start):
		return relation.Before
	case !to.End.After(from.Start):
		return relation.After
	}
	return ""
}
