package pipeline

import (
	"context"
	"fmt"
	"slices"
	"sort"

	"thence/document"
	"thence/internal/english/syntax"
	"thence/internal/model"
	"thence/internal/model/mulco"
	"thence/internal/nn"
	"thence/internal/read/timex"
)

// Passage returns MulCo's view of sentences [lo, hi) of doc.
func Passage(doc *document.Document, sentences []document.Sentence, lo, hi int) mulco.Passage {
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
func Events(doc *document.Document, sentences []document.Sentence, lo, hi int) []document.Event {
	return within(doc.Events, func(e document.Event) document.Span { return e.Span }, sentences, lo, hi)
}

// Times returns the times of doc that start in sentences [lo, hi).
func Times(doc *document.Document, sentences []document.Sentence, lo, hi int) []document.Time {
	return within(doc.Times, func(t document.Time) document.Span { return t.Span }, sentences, lo, hi)
}

func within[M any](mentions []M, span func(M) document.Span, sentences []document.Sentence, lo, hi int) []M {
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

// EncodeForPairs must come before Relate. It runs the encoder of a model that
// has left the first reading to another.
func (r *Reading) EncodeForPairs(ctx context.Context) (err error) {
	m := r.model
	if m == m.Parser {
		return nil
	}
	gather := func(windows []model.Window, read func(*nn.Tape, ...model.Window) *nn.Tensor) (vectors, error) {
		if r.shelf != nil {
			return newShelf(m, windows, func(t *nn.Tape, w model.Window) []*nn.Tensor { return []*nn.Tensor{read(t, w)} }).layer(lastLayer), nil
		}
		words, err := encode(ctx, m, windows, 1, func(t *nn.Tape, b batch) *nn.Tensor { return read(t, b.windows...) })
		return held(words), err
	}
	if m.MulCo.Method.ReadsText() || m.Config.Features == model.Shared {
		r.text, err = gather(m.Contexts(r.Sentences), m.Encode)
	}
	if err == nil && m.MulCo.Method.ReadsGraphs() && m.Config.Features == model.Pretrained {
		r.nodes, err = gather(m.Alone(r.Sentences), m.NodeFeatures)
	}
	return err
}

// Relate judges pairs that lie in sentences [lo, hi).
func (r *Reading) Relate(t *nn.Tape, doc *document.Document, lo, hi int, pairs []Pair) (Odds, error) {
	var words mulco.Words
	if r.text != nil {
		words.Text = r.text(t, r.starts[lo], r.starts[hi])
	}
	if words.Nodes = words.Text; r.nodes != nil {
		words.Nodes = r.nodes(t, r.starts[lo], r.starts[hi])
	}
	return Judge(t, r.model.MulCo, Passage(doc, r.Sentences, lo, hi), words, pairs)
}

// Judge gives the odds of one or more pairs in a passage, from its words' vectors.
func Judge(t *nn.Tape, m *mulco.Model, passage mulco.Passage, words mulco.Words, pairs []Pair) (Odds, error) {
	graphs := mulco.NewGraphs([]mulco.Passage{passage})
	numbered, turned := make([]mulco.Pair, len(pairs)), make([]bool, len(pairs))
	for i, p := range pairs {
		var ok bool
		if numbered[i], turned[i], ok = graphs.Pair(0, p.From, p.To); !ok {
			return nil, fmt.Errorf("%s or %s is no event or time of the text", p.From, p.To)
		}
	}
	state, odds := m.Read(t, words, graphs, numbered, 0), make(Odds, len(m.Schemes))
	const atOnce = 256 // pairs, whose vectors then stay in the cache
	own, done := t.Beside(), 0
	for some := range slices.Chunk(numbered, atOnce) {
		related := m.Relate(own, state, some)
		for scheme := range odds {
			logits, inverses := m.Logits(own, related, scheme), m.Schemes[scheme].Inverses()
			for i := range some {
				chances := nn.Probabilities(logits.Row(i))
				if turned[done+i] {
					for label, chance := range slices.Clone(chances) {
						chances[inverses[label]] = chance
					}
				}
				odds[scheme] = append(odds[scheme], chances)
			}
		}
		own.Release()
		done += len(some)
	}
	return odds, nil
}
