package ask

import (
	"cmp"
	"slices"
	"strings"

	"thence/document"
)

// A pair is two happenings, with the chance that two phrases mean them.
type pair struct {
	a, b   *event
	chance float64
}

// pairs returns the ways in which two phrases can mean two happenings, the
// likeliest first, given the odds of asking about each pair. If those do not depend
// on which is first, nor does the result.
func pairs(a, b referent, odds func(a, b *event) float64) (all []pair) {
	const least = 0.0005
	total := 0.0
	for _, x := range a.options {
		for _, y := range b.options {
			if x.event != y.event {
				all = append(all, pair{x.event, y.event, x.chance * y.chance * odds(x.event, y.event)})
			}
		}
	}
	slices.SortFunc(all, func(p, q pair) int {
		return cmp.Or(cmp.Compare(q.chance, p.chance), min(p.a.index, p.b.index)-min(q.a.index, q.b.index), max(p.a.index, p.b.index)-max(q.a.index, q.b.index))
	})
	for _, p := range all {
		total += p.chance
	}
	if total < least || strings.EqualFold(a.asked.String(), b.asked.String()) {
		return nil
	}
	for i := range all {
		all[i].chance /= total
	}
	return all
}

// findTwo is find for two phrases that mean different happenings.
func (t *Text) findTwo(p, q phrase, odds func(a, b *event) float64) (a, b referent, all []pair, failure *document.Answer) {
	if a, failure = t.find(p, presumedLogit); failure != nil {
		return a, b, nil, failure
	}
	if b, failure = t.find(q, presumedLogit); failure != nil {
		return a, b, nil, failure
	}
	if all = pairs(a, b, odds); all == nil {
		failure = new(t.about(document.AnswerUnknown, a.certainty(), "Both parts of the question name one event: "+a.told()+".", a.event))
	}
	return a, b, all, failure
}
