package pipeline

import (
	"context"
	"slices"

	"thence/document"
	"thence/internal/lab/corpus"
	"thence/internal/nn"
	"thence/internal/read/anchor"
	"thence/internal/read/describe"
	"thence/internal/read/timex"
)

// An Opinion is the odds of one scheme's labels, for a pair that is the way
// round that the classifier takes it.
type Opinion struct {
	Pair
	Odds []float32
}

// Opinions returns, by the name of the scheme, all that a timeline of doc
// would ask the model, for another model to learn from. Where the text's dates
// say which of two events starts first, they overrule the model.
func (r *Reading) Opinions(ctx context.Context, doc *document.Document) (map[string][]Opinion, error) {
	end := len(r.Sentences)
	pairs, kinds := r.candidates(doc, 0, end, end)
	if err := r.EncodeForPairs(ctx); err != nil || len(pairs) == 0 {
		return nil, err
	}
	t := nn.NewTape(nn.Mode{})
	defer t.Release()
	odds, err := r.Relate(t, doc, 0, end, pairs)
	if err != nil {
		return nil, err
	}
	opinions, dates := map[string][]Opinion{}, r.statedDates(doc)
	for s, scheme := range r.model.MulCo.Schemes {
		for i, p := range pairs {
			if label := slices.Index(scheme.Labels, string(dates.order(p))); scheme.Name == corpus.SchemeStart && label >= 0 {
				clear(odds[s][i])
				odds[s][i][label] = 1
			}
			if r.suits(scheme, kinds[i]) {
				opinions[scheme.Name] = append(opinions[scheme.Name], Opinion{p, odds[s][i]})
			}
		}
	}
	return opinions, nil
}

// eventDates are the times in which events start, by the events' ids.
type eventDates map[string]timex.Interval

// statedDates has only those that the grammar joins to an event that is real.
func (r *Reading) statedDates(doc *document.Document) eventDates {
	described := *doc
	described.Events = slices.Clone(doc.Events)
	describe.Events(&described)
	dates := eventDates{}
	for _, tie := range anchor.Find(&described).Ties {
		interval, ok := timex.Bounds(doc.Times[tie.Time].Value)
		starts := tie.Kind == anchor.During || tie.Kind == anchor.Begins || tie.Kind == anchor.Opens
		if e := described.Events[tie.Event]; ok && starts && tie.Confidence >= anchor.Stated && anchor.Real(e) {
			dates[e.ID] = interval
		}
	}
	return dates
}

// order returns "" unless the dates settle which event starts first.
func (d eventDates) order(p Pair) corpus.Label {
	from, hasFrom := d[p.From]
	to, hasTo := d[p.To]
	switch {
	case !hasFrom || !hasTo || from.Zoned != to.Zoned:
	case !from.End.After(to.Start):
		return corpus.Before
	case !to.End.After(from.Start):
		return corpus.After
	}
	return ""
}
