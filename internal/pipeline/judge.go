package pipeline

import (
	"context"
	"errors"
	"slices"

	"thence/document"
	"thence/internal/english/syntax"
	"thence/internal/model/mulco"
	"thence/internal/model/relation"
	"thence/internal/nn"
	"thence/internal/solve/order"
)

// These bound the pairs and the graphs, so that cost grows linearly with the
// text. Order between parts that lie further apart comes from their dates.
const (
	passageWords  = 600 // whose events one reading of the graphs judges
	reachWords    = 300 // after those, in which their partners may lie
	eventPartners = 20  // following events that each event is judged against
	timePartners  = 8   // times of its own sentence, likewise
)

// judge asks MulCo about each event's place against the creation time, the
// times in its sentence and the events that follow it.
func (r *Reading) judge(ctx context.Context, doc *document.Document) ([]order.Judgement, error) {
	if err := r.EncodeForPairs(ctx); err != nil {
		return nil, err
	}
	r.meanings = nil
	for _, scheme := range r.model.MulCo.Schemes {
		r.meanings = append(r.meanings, scheme.Means())
	}
	cuts := []int{0}
	for lo := 0; lo < len(r.Sentences); {
		lo = r.sentenceAfter(lo, passageWords)
		cuts = append(cuts, lo)
	}
	found, errs := make([][]order.Judgement, len(cuts)-1), make([]error, len(cuts)-1)
	err := inParallel(ctx, len(found), func(t *nn.Tape, i int) {
		found[i], errs[i] = r.judgePassage(t, doc, cuts[i], cuts[i+1])
	})
	return slices.Concat(found...), errors.Join(append(errs, err)...)
}

// sentenceAfter returns the first sentence that starts at least the given
// number of words after sentence lo does, or else the number of sentences.
func (r *Reading) sentenceAfter(lo, words int) int {
	hi, _ := slices.BinarySearch(r.starts, r.starts[lo]+words)
	return min(hi, len(r.Sentences))
}

func (r *Reading) sentenceOf(e document.Event) int {
	return syntax.Locate(r.Sentences, e.Span).Sentence
}

// candidates returns the pairs of the events in sentences [lo, hi), whose
// partners lie before the sentence end.
func (r *Reading) candidates(doc *document.Document, lo, hi, end int) (pairs []Pair, kinds []pairKind) {
	events := Events(doc, r.Sentences, lo, end)
	add := func(from, to string, kind pairKind) {
		pairs, kinds = append(pairs, Pair{from, to}), append(kinds, kind)
	}
	for i, e := range Events(doc, r.Sentences, lo, hi) {
		sentence := r.sentenceOf(e)
		add(e.ID, document.CreationTimeID, eventAndTime)
		for _, time := range nearest(Times(doc, r.Sentences, sentence, sentence+1), e.Span) {
			add(e.ID, time.ID, eventAndTime)
		}
		for _, other := range events[i+1 : min(len(events), i+1+eventPartners)] {
			if r.sentenceOf(other) <= sentence+1 {
				add(e.ID, other.ID, nearEvents)
			} else {
				add(e.ID, other.ID, farEvents)
			}
		}
	}
	return pairs, kinds
}

func (r *Reading) judgePassage(t *nn.Tape, doc *document.Document, lo, hi int) ([]order.Judgement, error) {
	end := r.sentenceAfter(hi, reachWords)
	pairs, kinds := r.candidates(doc, lo, hi, end)
	if len(pairs) == 0 {
		return nil, nil
	}
	odds, err := r.Relate(t, doc, lo, end, pairs)
	if err != nil {
		return nil, err
	}
	judgements := make([]order.Judgement, len(pairs))
	for i, p := range pairs {
		judgements[i] = r.judgement(p, kinds[i], odds, i)
	}
	return judgements, nil
}

// nearest returns at most timePartners times around a span.
func nearest(times []document.Time, span document.Span) []document.Time {
	next, _ := slices.BinarySearchFunc(times, span.Start, func(t document.Time, start int) int { return t.Start - start })
	lo := max(0, min(next-timePartners/2, len(times)-timePartners))
	return times[lo:min(len(times), lo+timePartners)]
}

type pairKind int

const (
	eventAndTime pairKind = iota
	nearEvents            // in one sentence, or in neighbouring ones
	farEvents
)

// suitedSchemes are the schemes whose odds are averaged for each kind of pair.
// Dense is in all, as the only one of intervals that can say "vague": the others
// have seen only pairs that are related, and alone they are too sure.
var suitedSchemes = [...][]string{
	eventAndTime: {relation.SchemeOwn, relation.SchemeDense, relation.SchemeTimeML},
	nearEvents:   {relation.SchemeOwn, relation.SchemeDense, relation.SchemeTimeML, relation.SchemeStart},
	farEvents:    {relation.SchemeOwn, relation.SchemeDense, relation.SchemeDiscourse, relation.SchemeStart},
}

// suits allows for a model's only scheme, which must serve for all pairs of events.
func (r *Reading) suits(scheme mulco.Scheme, kind pairKind) bool {
	if kind == eventAndTime {
		return !scheme.EventsOnly && slices.Contains(suitedSchemes[kind], scheme.Name)
	}
	return len(r.model.MulCo.Schemes) == 1 || slices.Contains(suitedSchemes[kind], scheme.Name)
}

func (r *Reading) judgement(p Pair, kind pairKind, odds Odds, pair int) order.Judgement {
	schemes := r.model.MulCo.Schemes
	// chance is the mean over the suited schemes that can say so.
	chance := func(meaning string) float64 {
		sum, count := 0.0, 0.0
		for s, scheme := range schemes {
			if !r.suits(scheme, kind) || !slices.Contains(r.meanings[s], meaning) {
				continue
			}
			count++
			for label, m := range r.meanings[s] {
				if m == meaning {
					sum += float64(odds[s][pair][label])
				}
			}
		}
		return sum / max(1, count)
	}
	return order.Judgement{
		From: p.From, To: p.To,
		Interval: order.IntervalOdds{
			Before:       chance(relation.MeansBefore),
			After:        chance(relation.MeansAfter),
			Includes:     chance(relation.MeansIncludes),
			IsIncluded:   chance(relation.MeansIsIncluded),
			Simultaneous: chance(relation.MeansSimultaneous),
		},
		Start: order.StartOdds{
			Before: chance(relation.MeansStartsBefore),
			After:  chance(relation.MeansStartsAfter),
			Equal:  chance(relation.MeansStartsWith),
		},
	}
}
