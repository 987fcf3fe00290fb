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

// A pair is all that is believed about two events, a mentioned before b.
type pair struct {
	a, b     int
	start    StartOdds
	interval IntervalOdds
	judged   float64     // how many judgements the odds are the mean of
	link     anchor.Link // the surest connective, if its Confidence is not zero
	weight   float64     // the log odds that a starts before b
}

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
	index   map[[2]int]int
	byEvent [][]int        // the pairs that each event is in
	writing []IntervalOdds // each event against the time of writing
}

func weigh(doc *document.Document, found anchor.Evidence, judgements []Judgement) *beliefs {
	n := len(doc.Events)
	b := &beliefs{
		pairs:   make([]pair, 0, len(judgements)+n),
		index:   make(map[[2]int]int, len(judgements)+n),
		byEvent: make([][]int, n),
		writing: make([]IntervalOdds, n),
	}
	b.addJudgements(doc, judgements)
	for _, l := range found.Links {
		if p := b.pair(l.First, l.Second); l.Confidence > p.link.Confidence {
			p.link = l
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
	for _, j := range judgements {
		e, ok := events[j.From]
		if !ok || j.From == j.To || !j.valid() {
			continue
		}
		if other, ok := events[j.To]; ok {
			b.pair(e, other).add(j, e > other)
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
	key := [2]int{min(x, y), max(x, y)}
	i, ok := b.index[key]
	if !ok {
		i = len(b.pairs)
		b.index[key] = i
		b.pairs = append(b.pairs, pair{a: key[0], b: key[1]})
		b.byEvent[x], b.byEvent[y] = append(b.byEvent[x], i), append(b.byEvent[y], i)
	}
	return &b.pairs[i]
}

// between returns the pair of two events, which must exist.
func (b *beliefs) between(x, y int) *pair { return &b.pairs[b.index[[2]int{min(x, y), max(x, y)}]] }

// add takes one more judgement into the mean.
func (p *pair) add(j Judgement, reversed bool) {
	s, i := j.Start, j.Interval
	if reversed {
		s, i = s.reversed(), i.reversed()
	}
	p.judged++
	mix := func(mean *float64, x float64) { *mean += (x - *mean) / p.judged }
	mix(&p.start.Before, s.Before)
	mix(&p.start.After, s.After)
	mix(&p.start.Equal, s.Equal)
	mix(&p.interval.Before, i.Before)
	mix(&p.interval.After, i.After)
	mix(&p.interval.Includes, i.Includes)
	mix(&p.interval.IsIncluded, i.IsIncluded)
	mix(&p.interval.Simultaneous, i.Simultaneous)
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
	weight := mentionWeight + logRatio(p.start.Before, p.start.After) +
		intervalWeight*logRatio(p.interval.Before+p.interval.Includes, p.interval.After+p.interval.IsIncluded) +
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
