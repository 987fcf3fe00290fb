package pipeline

import (
	"context"

	"thence/document"
	"thence/internal/nn"
)

// PairOdds are the odds of one scheme's labels, for a pair that is the way
// round that the classifier takes it.
type PairOdds struct {
	Pair
	Odds []float32
}

// AllOdds returns, by the name of the scheme, all that a timeline of doc would ask
// the model, and how each event lies against the times beside it.
func (r *Reading) AllOdds(ctx context.Context, doc *document.Document) (map[string][]PairOdds, error) {
	const timePartners = 8
	end := len(r.Sentences)
	pairs, kinds := r.candidates(doc, 0, end, end, timePartners)
	if err := r.EncodeForPairs(ctx); err != nil || len(pairs) == 0 {
		return nil, err
	}
	t := nn.NewTape(nn.Mode{})
	defer t.Release()
	odds, err := r.Relate(t, doc, 0, end, pairs)
	if err != nil {
		return nil, err
	}
	all := map[string][]PairOdds{}
	for s, scheme := range r.model.MulCo.Schemes {
		for i, p := range pairs {
			if r.suits(scheme, kinds[i]) {
				all[scheme.Name] = append(all[scheme.Name], PairOdds{p, odds[s][i]})
			}
		}
	}
	return all, nil
}
