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
	byEvent [][]int32      // the pairs that each event is in
	writing []IntervalOdds // each event against the time of writing
}

func weigh(doc *document.Document, found anchor.Evidence, judgements []Judgement) *beliefs {
	n := len(doc.Events)
	b := &beliefs{
		pairs:   make([]pair, 0, len(judgements)+len(found.Links)+len(found.Leanings)+n),
		byEvent: make([][]int32, n),
		writing: make([]IntervalOdds, n),
	}
	b.addJudgements(judgements)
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

// addJudgements gives each pair the mean of its judgements.
func (b *beliefs) addJudgements(judgements []Judgement) {
	events, repeats := int32(len(b.byEvent)), map[[2]int]int{}
	for i := range judgements {
		switch j := &judgements[i]; {
		case j.From < 0 || j.To < Writing || max(j.From, j.To) >= events || j.From == j.To:
		case j.To == Writing:
			b.writing[j.From] = j.interval()
		default:
			p := b.pair(int(j.From), int(j.To))
			if j.From > j.To {
				j = j.reversed()
			}
			if key := [2]int{p.a, p.b}; p.isJudged() {
				repeats[key]++
				j = p.odds.with(j, 1+repeats[key])
			}
			p.odds = j
		}
	}
}

func (p *pair) isJudged() bool { return p.odds != &unjudged }

// pair returns the pair of two events, which it makes if need be.
func (b *beliefs) pair(x, y int) *pair {
	if p := b.between(x, y); p != nil {
		return p
	}
	i := int32(len(b.pairs))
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

func (b *beliefs) logOdds(p *pair) float64 {
	first, second := b.writing[p.a], b.writing[p.b]
	start, interval := p.odds.start(), p.odds.interval()
	weight := mentionWeight + logRatio(start.Before, start.After) +
		intervalWeight*logRatio(interval.Before+interval.Includes, interval.After+interval.IsIncluded) +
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
