package pipeline

import (
	"fmt"
	"slices"
	"sort"

	"thence/document"
	"thence/internal/corpus"
	"thence/internal/model/mulco"
	"thence/internal/nn"
	"thence/internal/syntax"
	"thence/internal/timex"
)

// Passage returns MulCo's view of sentences [lo, hi) of doc.
func Passage(doc *document.Document, sentences []syntax.Sentence, lo, hi int) mulco.Passage {
	p := mulco.Passage{Sentences: sentences[lo:hi], Created: days(doc.Date), Events: Events(doc, sentences, lo, hi)}
	for _, time := range Times(doc, sentences, lo, hi) {
		covered := days(time.Value)
		if time.Value == "PRESENT_REF" {
			covered = p.Created
		}
		p.Times = append(p.Times, mulco.Time{ID: time.ID, Span: time.Span, Days: covered})
	}
	return p
}

// Events returns the events of doc that start in sentences [lo, hi).
func Events(doc *document.Document, sentences []syntax.Sentence, lo, hi int) []document.Event {
	return within(doc.Events, func(e document.Event) document.Span { return e.Span }, sentences, lo, hi)
}

// Times returns the times of doc that start in sentences [lo, hi).
func Times(doc *document.Document, sentences []syntax.Sentence, lo, hi int) []document.Time {
	return within(doc.Times, func(t document.Time) document.Span { return t.Span }, sentences, lo, hi)
}

func within[M any](mentions []M, span func(M) document.Span, sentences []syntax.Sentence, lo, hi int) []M {
	from := func(sentence int) int {
		return sort.Search(len(mentions), func(i int) bool { return syntax.Locate(sentences, span(mentions[i])).Sentence >= sentence })
	}
	return mentions[from(lo):from(hi)]
}

// days returns the days that a TIMEX3 value covers, by its own clock.
func days(value string) mulco.Days {
	interval, ok := timex.Bounds(value)
	if !ok {
		return mulco.Days{}
	}
	const day = 24 * 60 * 60
	const yearZero = -719528 * day // counting from here keeps the division from rounding up
	_, zone := interval.Start.Zone()
	return mulco.Days{
		First:    (interval.Start.Unix() + int64(zone) - yearZero) / day,
		Last:     (interval.End.Unix() - 1 + int64(zone) - yearZero) / day,
		Anchored: true,
	}
}

// A Pair names two events or times by their ids.
type Pair struct{ From, To string }

// Odds are the probabilities of labels: by scheme, in the order of the model's
// Schemes, then by pair.
type Odds [][][]float32

// Relate judges pairs that lie in sentences [lo, hi).
func (r *Reading) Relate(t *nn.Tape, doc *document.Document, lo, hi int, pairs []Pair) (Odds, error) {
	m := r.model.MulCo
	graphs := mulco.NewGraphs([]mulco.Passage{Passage(doc, r.Sentences, lo, hi)})
	numbered, turned := make([]mulco.Pair, len(pairs)), make([]bool, len(pairs))
	for i, p := range pairs {
		var ok bool
		if numbered[i], turned[i], ok = graphs.Pair(0, p.From, p.To); !ok {
			return nil, fmt.Errorf("%s or %s is no event or time of the text", p.From, p.To)
		}
	}
	related := m.Relate(t, m.Read(t, t.Slice(r.words, r.starts[lo], r.starts[hi]), graphs), numbered)
	odds := make(Odds, len(m.Schemes))
	for scheme := range odds {
		logits := m.Logits(t, related, scheme)
		for i := range pairs {
			chances := nn.Probabilities(logits.Row(i))
			if turned[i] {
				chances = inverse(chances, m.Schemes[scheme].Labels)
			}
			odds[scheme] = append(odds[scheme], chances)
		}
	}
	return odds, nil
}

// inverse gives each label's chance to its inverse.
func inverse(chances []float32, labels []string) []float32 {
	turned := slices.Clone(chances)
	for i, label := range labels {
		if j := slices.Index(labels, string(corpus.Label(label).Inverse())); j >= 0 {
			turned[j] = chances[i]
		}
	}
	return turned
}
