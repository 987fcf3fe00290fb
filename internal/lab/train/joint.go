package train

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"runtime"
	"slices"

	"thence/document"
	"thence/internal/english/segment"
	"thence/internal/lab/corpus"
	"thence/internal/model"
	"thence/internal/nn/parallel"
	"thence/internal/read/timex"
)

// A jointCourse teaches the tagger and MulCo together, from stretches of text.
type jointCourse struct {
	*run
	steps [][]*example
}

func newJointCourse(ctx context.Context, r *run, sources []source) (*jointCourse, error) {
	c := &jointCourse{r, plan(r.model, sources, r.recipe)}
	if r.recipe.From == "" && len(c.steps) > 0 {
		warnOfGaps(c.steps, r.log)
	}
	return c, c.labelOwnTrees(ctx)
}

func (c *jointCourse) size() (phases, steps int) { return 1, len(c.steps) }

func (c *jointCourse) check(context.Context, int) (float64, error) { return 0, errors.ErrUnsupported }

func (c *jointCourse) documents() (ids []string) {
	for _, e := range slices.Concat(c.steps...) {
		ids = append(ids, e.gold.ID)
	}
	return ids
}

// An example is consecutive sentences of a document, with whatever labels they have.
type example struct {
	gold      *corpus.Document
	doc       *document.Document  // its events and times, as the pipeline takes them
	sentences []document.Sentence // of the whole document
	lo, hi    int
	windows   []model.Window
	tokens    int
	// hasTrees says that the sentences are labelled; ownTrees, that the model is to label them.
	hasTrees, ownTrees bool
	opinions           opinions // a teacher's, on the whole document
}

func (e *example) hasPairs() bool { return len(e.gold.Links)+len(e.opinions) > 0 }

func windowsOf(step []*example) (windows []model.Window) {
	for _, e := range step {
		windows = append(windows, e.windows...)
	}
	return windows
}

// examples cuts documents into single windows or, where pairs join their
// sentences, into passages of at most the given size. A pair between two
// passages is not learned from.
func examples(m *model.Model, s source, passageTokens int) []*example {
	var all []*example
	for _, gold := range s.documents {
		doc := &document.Document{Text: gold.Text, Date: gold.Date, Events: gold.Events, Times: gold.Times}
		sentences := gold.Sentences
		if sentences == nil {
			sentences = segment.Split(gold.Text)
		}
		if len(gold.Links) > 0 && !gold.HasTimes {
			timex.Annotate(doc, sentences, nil) // for the time graph only
		}
		var last *example
		done := 0
		for _, w := range m.Windows(sentences) {
			if last == nil || !last.hasPairs() || last.tokens+w.Tokens() > passageTokens {
				last = &example{gold: gold, doc: doc, sentences: sentences, lo: done, hasTrees: gold.Sentences != nil, ownTrees: s.OwnTrees, opinions: s.opinions[gold]}
				all = append(all, last)
			}
			done += len(w.Sentences)
			last.hi, last.windows, last.tokens = done, append(last.windows, w), last.tokens+w.Tokens()
		}
	}
	return all
}

// plan decides every step of a run. Each source is shuffled anew for each of
// its epochs and spread evenly over its part of the run, and the mixture is cut
// into steps of about the wanted size.
func plan(m *model.Model, sources []source, r Recipe) [][]*example {
	var turns []turn[*example]
	pools := make([][]*example, len(sources))
	parallel.For(runtime.GOMAXPROCS(0), len(pools), func(i int) { pools[i] = examples(m, sources[i], r.Training.PassageTokens) })
	for i, s := range sources {
		rng, pool := rand.New(rand.NewPCG(r.Seed, uint64(i))), pools[i]
		count := int(s.Epochs * float64(len(pool)))
		for n := range count {
			if n%len(pool) == 0 {
				rng.Shuffle(len(pool), func(a, b int) { pool[a], pool[b] = pool[b], pool[a] })
			}
			e := pool[n%len(pool)]
			turns = append(turns, turn[*example]{e, e.tokens, cmp.Or(s.Until, 1) * (float64(n) + rng.Float64()) / float64(count)})
		}
	}
	return intoSteps(turns, r.Training.StepTokens)
}
