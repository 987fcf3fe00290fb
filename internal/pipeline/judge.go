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
)

// judge asks MulCo about each event's place against the creation time and
// the events that follow it.
func (r *Reading) judge(ctx context.Context, doc *document.Document) ([]order.Judgement, error) {
	if err := r.EncodeForPairs(ctx); err != nil {
		return nil, err
	}
	for kind := range pairKinds {
		r.ballots[kind] = r.ballotsFor(kind)
	}
	cuts := []int{0}
	for lo := 0; lo < len(r.Sentences); {
		lo = r.sentenceAfter(lo, passageWords)
		cuts = append(cuts, lo)
	}
	// Each passage has its place in one list, since a second copy of so many would set the peak of memory.
	places := []int{0}
	for i, hi := range cuts[1:] {
		pairs, _ := r.candidates(doc, cuts[i], hi, r.sentenceAfter(hi, reachWords), 0)
		places = append(places, places[i]+len(pairs))
	}
	all, errs := make([]order.Judgement, places[len(cuts)-1]), make([]error, len(cuts)-1)
	err := inParallel(ctx, len(errs), func(t *nn.Tape, i int) {
		found, err := r.judgePassage(t, doc, cuts[i], cuts[i+1])
		copy(all[places[i]:], found)
		errs[i] = err
		r.meter.pass(pairsCost, r.starts[cuts[i]], r.starts[cuts[i+1]])
	})
	return all, errors.Join(append(errs, err)...)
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
// partners lie before the sentence end. Each is also paired with up to the
// given number of times in its own sentence.
func (r *Reading) candidates(doc *document.Document, lo, hi, end, times int) (pairs []Pair, kinds []pairKind) {
	events := Events(doc, r.Sentences, lo, end)
	add := func(from, to string, kind pairKind) {
		pairs, kinds = append(pairs, Pair{from, to}), append(kinds, kind)
	}
	for i, e := range Events(doc, r.Sentences, lo, hi) {
		sentence := r.sentenceOf(e)
		add(e.ID, document.CreationTimeID, eventAndTime)
		if times > 0 {
			for _, time := range nearest(Times(doc, r.Sentences, sentence, sentence+1), e.Span, times) {
				add(e.ID, time.ID, eventAndTime)
			}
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
	pairs, kinds := r.candidates(doc, lo, hi, end, 0)
	if len(pairs) == 0 {
		return nil, nil
	}
	odds, err := r.Relate(t, doc, lo, end, pairs)
	if err != nil {
		return nil, err
	}
	index, first := map[string]int{document.CreationTimeID: order.Writing}, len(Events(doc, r.Sentences, 0, lo))
	for i, e := range Events(doc, r.Sentences, lo, end) {
		index[e.ID] = first + i
	}
	judgements := make([]order.Judgement, len(pairs))
	for i, p := range pairs {
		judgements[i] = r.ballots[kinds[i]].judgement(index[p.From], index[p.To], odds, i)
	}
	return judgements, nil
}

// nearest returns at most count times around a span.
func nearest(times []document.Time, span document.Span, count int) []document.Time {
	next, _ := slices.BinarySearchFunc(times, span.Start, func(t document.Time, start int) int { return t.Start - start })
	lo := max(0, min(next-count/2, len(times)-count))
	return times[lo:min(len(times), lo+count)]
}

type pairKind int

const (
	eventAndTime pairKind = iota
	nearEvents            // in one sentence, or in neighbouring ones
	farEvents
	pairKinds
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

// A ballot is the labels that give one meaning, among the suited schemes that can say so.
type ballot struct {
	labels  [][2]int // the scheme, and its label
	schemes float64
}

// chance is the mean over the schemes.
func (b ballot) chance(odds Odds, pair int) (sum float64) {
	for _, at := range b.labels {
		sum += float64(odds[at[0]][pair][at[1]])
	}
	return sum / max(1, b.schemes)
}

// ballots are those for all of a judgement.
type ballots struct{ before, after, includes, isIncluded, simultaneous, startsBefore, startsAfter, startsWith ballot }

func (r *Reading) ballotsFor(kind pairKind) ballots {
	of := func(meaning string) (b ballot) {
		for s, scheme := range r.model.MulCo.Schemes {
			meanings := scheme.Means()
			if !r.suits(scheme, kind) || !slices.Contains(meanings, meaning) {
				continue
			}
			b.schemes++
			for label, m := range meanings {
				if m == meaning {
					b.labels = append(b.labels, [2]int{s, label})
				}
			}
		}
		return b
	}
	return ballots{
		of(relation.MeansBefore), of(relation.MeansAfter), of(relation.MeansIncludes), of(relation.MeansIsIncluded), of(relation.MeansSimultaneous),
		of(relation.MeansStartsBefore), of(relation.MeansStartsAfter), of(relation.MeansStartsWith),
	}
}

func (b *ballots) judgement(from, to int, odds Odds, pair int) order.Judgement {
	return order.NewJudgement(from, to, order.StartOdds{
		Before: b.startsBefore.chance(odds, pair),
		After:  b.startsAfter.chance(odds, pair),
		Equal:  b.startsWith.chance(odds, pair),
	}, order.IntervalOdds{
		Before:       b.before.chance(odds, pair),
		After:        b.after.chance(odds, pair),
		Includes:     b.includes.chance(odds, pair),
		IsIncluded:   b.isIncluded.chance(odds, pair),
		Simultaneous: b.simultaneous.chance(odds, pair),
	})
}
