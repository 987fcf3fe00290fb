package order

import (
	"cmp"
	"math"

	"thence/document"
	"thence/internal/read/anchor"
)

// The weights of the evidence about a pair, in units of log odds.
const (
	smoothing      = 0.5 // keeps one overconfident judgement from outvoting many
	intervalWeight = 0.1
	linkWeight     = 1.0
	mentionWeight  = 0.05 // texts tend to tell things in order
	tenseWeight    = 0.5
)

// A pair is all that is believed about two events, a mentioned before b. A long
// text has millions, so they point to the evidence, which must not be changed.
type pair struct {
	a, b   int
	odds   *Judgement   // of a against b
	judged float64      // how many judgements the odds are the mean of
	link   *anchor.Link // the surest connective, if its Confidence is not zero
	weight float64      // the log odds that a starts before b
}

var (
	unjudged Judgement
	unlinked anchor.Link
)

// other returns the event that is not e, and the log odds that e starts first.
func (p *pair) other(e int) (int, float64) {
	if e == p.a {
		return p.b, p.weight
	}
	return p.a, -p.weight
}

// beliefs are the judgements and connectives of a document, by index.
type beliefs struct {
	pairs   []pair
	byEvent [][]int        // the pairs that each event is in
	writing []IntervalOdds // each event against the time of writing
}

func weigh(doc *document.Document, found anchor.Evidence, judgements []Judgement) *beliefs {
	n := len(doc.Events)
	b := &beliefs{
		pairs:   make([]pair, 0, len(judgements)+n),
		byEvent: make([][]int, n),
		writing: make([]IntervalOdds, n),
	}
	b.addJudgements(doc, judgements)
	for i, l := range found.Links {
		if p := b.pair(l.First, l.Second); l.Confidence > p.link.Confidence {
			p.link = &found.Links[i]
		}
	}
	for e := 1; e < n; e++ {
		b.pair(e-1, e)
	}
	for i := range b.pairs {
		b.pairs[i].weight = b.logOdds(&b.pairs[i])
	}
	for _, l := range found.Leanings {
		b.pair(l.First, l.Second).weight += l.Odds * float64(cmp.Compare(l.Second, l.First))
	}
	return b
}

func (b *beliefs) addJudgements(doc *document.Document, judgements []Judgement) {
	events := make(map[string]int, len(doc.Events))
	for i, e := range doc.Events {
		events[e.ID] = i
	}
	for i, j := range judgements {
		e, ok := events[j.From]
		if !ok || j.From == j.To || !j.valid() {
			continue
		}
		if other, ok := events[j.To]; ok {
			b.pair(e, other).add(&judgements[i], e > other)
		} else if j.To == document.CreationTimeID {
			b.writing[e] = j.Interval
		}
	}
}

// valid reports whether every chance is a number from 0 to 1.
func (j Judgement) valid() bool {
	s, i := j.Start, j.Interval
	for _, p := range [...]float64{s.Before, s.After, s.Equal, i.Before, i.After, i.Includes, i.IsIncluded, i.Simultaneous} {
		if math.IsNaN(p) || p < 0 || p > 1 {
			return false
		}
	}
	return true
}

// pair returns the pair of two events, which it makes if need be.
func (b *beliefs) pair(x, y int) *pair {
	if p := b.between(x, y); p != nil {
		return p
	}
	i := len(b.pairs)
	b.pairs = append(b.pairs, pair{a: min(x, y), b: max(x, y), odds: &unjudged, link: &unlinked})
	b.byEvent[x], b.byEvent[y] = append(b.byEvent[x], i), append(b.byEvent[y], i)
	return &b.pairs[i]
}

// between returns the pair of two events, or nil if there is none.
func (b *beliefs) between(x, y int) *pair {
	if min(x, y) < 0 {
		return nil
	}
	fewer := b.byEvent[x]
	if len(b.byEvent[y]) < len(fewer) {
		fewer = b.byEvent[y]
	}
	for _, i := range fewer {
		if p := &b.pairs[i]; p.a == min(x, y) && p.b == max(x, y) {
			return p
		}
	}
	return nil
}

// add takes one more judgement into the mean.
func (p *pair) add(j *Judgement, reversed bool) {
	if p.judged++; p.judged == 1 && !reversed {
		p.odds = j
		return
	}
	s, i := j.Start, j.Interval
	if reversed {
		s, i = s.reversed(), i.reversed()
	}
	p.odds = new(*p.odds)
	mix := func(mean *float64, x float64) { *mean += (x - *mean) / p.judged }
	mix(&p.odds.Start.Before, s.Before)
	mix(&p.odds.Start.After, s.After)
	mix(&p.odds.Start.Equal, s.Equal)
	mix(&p.odds.Interval.Before, i.Before)
	mix(&p.odds.Interval.After, i.After)
	mix(&p.odds.Interval.Includes, i.Includes)
	mix(&p.odds.Interval.IsIncluded, i.IsIncluded)
	mix(&p.odds.Interval.Simultaneous, i.Simultaneous)
}

func (s StartOdds) reversed() StartOdds {
	s.Before, s.After = s.After, s.Before
	return s
}

func (i IntervalOdds) reversed() IntervalOdds {
	i.Before, i.After, i.Includes, i.IsIncluded = i.After, i.Before, i.IsIncluded, i.Includes
	return i
}

func (b *beliefs) logOdds(p *pair) float64 {
	first, second := b.writing[p.a], b.writing[p.b]
	weight := mentionWeight + logRatio(p.odds.Start.Before, p.odds.Start.After) +
		intervalWeight*logRatio(p.odds.Interval.Before+p.odds.Interval.Includes, p.odds.Interval.After+p.odds.Interval.IsIncluded) +
		tenseWeight*(first.Before*second.After-first.After*second.Before)
	if p.link.Confidence == 0 {
		return weight
	}
	if p.link.First == p.a {
		return weight + linkWeight*logit(p.link.Confidence)
	}
	return weight - linkWeight*logit(p.link.Confidence)
}

func logRatio(p, q float64) float64 { return math.Log((p + smoothing) / (q + smoothing)) }

func logit(p float64) float64 { return math.Log(p / (1 - p)) }
