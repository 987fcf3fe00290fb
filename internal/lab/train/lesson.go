package train

import (
	"math/rand/v2"
	"slices"

	"thence/document"
	"thence/internal/model/tagger"
	"thence/internal/nn"
	"thence/internal/pipeline"
)

// A lesson gathers the losses of one step.
type lesson struct {
	*run
	tape     *nn.Tape
	examples []*example
	words    *nn.Tensor // of one example after another
	features *nn.Tensor // the tagger's, likewise
	terms    []term
}

// A term is a loss that is summed over count things, and the weight of each.
type term struct {
	task   string
	weight float32
	sum    *nn.Tensor
	count  int
}

// teach learns from the weighted sum of all that a step's examples teach.
func (c *jointCourse) teach(t *nn.Tape, _, number int, rng *rand.Rand) {
	l := lesson{run: c.run, tape: t, examples: c.steps[number]}
	_, sentences := l.part(func(*example) bool { return true })
	l.words = c.cache.encode(t, windowsOf(l.examples))
	l.features = c.model.Tagger.Features(t, l.words, sentences)
	l.learnWords()
	l.learnPairs(rng)
	if len(l.terms) == 0 {
		return
	}
	sums, weights := make([]*nn.Tensor, len(l.terms)), make([]float32, len(l.terms))
	for i, term := range l.terms {
		sums[i], weights[i] = term.sum, term.weight/float32(c.recipe.Training.StepTokens)
	}
	losses := t.Concat(sums...)
	for i, sum := range losses.Values() {
		c.losses.add(l.terms[i].task, sum, l.terms[i].count)
	}
	t.Backward(t.Dense(losses, nn.Constant(1, len(weights), weights), nil))
}

func (l *lesson) add(task string, weight float32, sum *nn.Tensor, count int) {
	l.terms = append(l.terms, term{task, weight, sum, count})
}

// part returns the rows of the words of some examples, and their sentences.
func (l *lesson) part(wanted func(*example) bool) (rows []int, sentences []document.Sentence) {
	row := 0
	for _, e := range l.examples {
		for _, s := range e.sentences[e.lo:e.hi] {
			if wanted(e) {
				for w := range s {
					rows = append(rows, row+w)
				}
				sentences = append(sentences, s)
			}
			row += len(s)
		}
	}
	return rows, sentences
}

func (l *lesson) learnWords() {
	t, m, weights := l.tape, l.model.Tagger, l.recipe.Loss
	if rows, trees := l.part(func(e *example) bool { return e.hasTrees }); len(rows) > 0 {
		l.add("trees", weights.Trees, m.TreeLoss(t, t.Gather(l.features, rows), trees), len(rows))
	}
	var events, times []int
	for _, e := range l.examples {
		if e.gold.HasEvents {
			events = append(events, tagger.EventClasses(e.sentences[e.lo:e.hi], pipeline.Events(e.doc, e.sentences, e.lo, e.hi))...)
		}
		if e.gold.HasTimes {
			times = append(times, tagger.TimeClasses(e.sentences[e.lo:e.hi], pipeline.Times(e.doc, e.sentences, e.lo, e.hi))...)
		}
	}
	if rows, _ := l.part(func(e *example) bool { return e.gold.HasEvents }); len(rows) > 0 {
		l.add("events", weights.Events, m.EventLoss(t, t.Gather(l.features, rows), events), len(rows))
	}
	if rows, _ := l.part(func(e *example) bool { return e.gold.HasTimes }); len(rows) > 0 {
		l.add("times", weights.Times, m.TimeLoss(t, t.Gather(l.features, rows), times), len(rows))
	}
}

// ownParse returns the model's trees for the examples that need them for their
// graphs. They are copies, since only the checkpoint may carry over to a later step.
func (l *lesson) ownParse() []document.Sentence {
	rows, sentences := l.part(func(e *example) bool { return e.hasPairs() && !e.hasTrees })
	if len(rows) == 0 {
		return nil
	}
	for i, s := range sentences {
		sentences[i] = slices.Clone(s)
	}
	quiet, m := nn.NewTape(nn.Mode{Threads: l.threads}), l.model.Tagger
	defer quiet.Release()
	m.Parse(quiet, m.Features(quiet, quiet.Gather(l.words, rows), sentences), sentences)
	return sentences
}
