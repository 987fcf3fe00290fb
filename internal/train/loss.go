package train

import (
	"math/rand/v2"
	"slices"

	"thence/internal/model/mulco"
	"thence/internal/nn"
	"thence/internal/pipeline"
	"thence/internal/syntax"
)

// fewPairs is the least that a step's summed pair loss is divided by, so that
// a handful of pairs cannot count for as much as a whole document's.
const fewPairs = 48

// A lesson gathers the losses of one step.
type lesson struct {
	*run
	tape  *nn.Tape
	terms []*nn.Tensor

	// The examples that have links, as MulCo takes them.
	linked   []*example
	passages []mulco.Passage
	words    []*nn.Tensor
}

// loss returns the weighted sum of all that a step's examples teach, or nil if
// that is nothing.
func (r *run) loss(t *nn.Tape, step []*example, rng *rand.Rand) *nn.Tensor {
	l := lesson{run: r, tape: t}
	words, row := r.encode(t, step), 0
	for _, e := range step {
		count := syntax.Starts(e.sentences[e.lo:e.hi])[e.hi-e.lo]
		l.learnWords(e, t.Slice(words, row, row+count))
		row += count
	}
	if len(l.linked) > 0 {
		l.learnPairs(rng)
	}
	if len(l.terms) == 0 {
		return nil
	}
	return t.Add(l.terms...)
}

// add takes a loss summed over count things, and gives each the weight 1/per.
func (l *lesson) add(task string, weight float32, sum *nn.Tensor, count, per int) {
	l.losses.add(task, sum.Data[0], count)
	l.terms = append(l.terms, l.tape.Scale(sum, weight/float32(per)))
}

func (l *lesson) learnWords(e *example, words *nn.Tensor) {
	t, tagger, weights, per := l.tape, l.model.Tagger, l.recipe.Loss, l.recipe.Training.StepTokens
	sentences := e.sentences[e.lo:e.hi]
	features := tagger.Features(t, words, sentences)
	if e.gold.Sentences != nil {
		l.add("trees", weights.Trees, tagger.TreeLoss(t, features, sentences), words.Rows, per)
	}
	if e.gold.HasEvents {
		l.add("events", weights.Events, tagger.EventLoss(t, features, sentences, pipeline.Events(e.doc, e.sentences, e.lo, e.hi)), words.Rows, per)
	}
	if e.gold.HasTimes {
		l.add("times", weights.Times, tagger.TimeLoss(t, features, sentences, pipeline.Times(e.doc, e.sentences, e.lo, e.hi)), words.Rows, per)
	}
	if len(e.gold.Links) == 0 {
		return
	}
	// The graphs rest on the model's own parse, as they will in use.
	if e.gold.Sentences == nil {
		quiet := nn.NewTape(nn.Mode{Threads: l.threads})
		tagger.Parse(quiet, tagger.Features(quiet, words, sentences), sentences)
		quiet.Release()
	}
	l.linked, l.words = append(l.linked, e), append(l.words, words)
	l.passages = append(l.passages, pipeline.Passage(e.doc, e.sentences, e.lo, e.hi))
}

func (l *lesson) learnPairs(rng *rand.Rand) {
	t, m := l.tape, l.model.MulCo
	graphs := mulco.NewGraphs(l.passages)
	state := m.Read(t, t.Stack(l.words...), graphs)
	var all []mulco.Pair
	for s, scheme := range m.Schemes {
		pairs, labels := l.labelled(graphs, scheme)
		if len(pairs) == 0 {
			continue
		}
		sum := t.CrossEntropy(m.Logits(t, m.Relate(t, state, pairs), s), labels)
		l.add(scheme.Name, l.recipe.Loss.ofScheme(scheme.Name), sum, len(pairs), max(len(pairs), fewPairs))
		all = append(all, pairs...)
	}
	if weight := l.recipe.Loss.Distillation; weight > 0 && len(all) > 1 {
		rng.Shuffle(len(all), func(a, b int) { all[a], all[b] = all[b], all[a] })
		l.add("distillation", weight, l.distiller.Loss(t, state, all[:min(len(all), l.distiller.Pairs)]), 1, 1)
	}
}

// labelled returns the pairs of the step that have a label of the scheme.
func (l *lesson) labelled(graphs *mulco.Graphs, scheme mulco.Scheme) (pairs []mulco.Pair, labels []int) {
	for passage, e := range l.linked {
		for _, link := range e.gold.Links {
			if link.Scheme != scheme.Name {
				continue
			}
			if pair, ok := graphs.Pair(passage, link.From, link.To); ok {
				pairs, labels = append(pairs, pair), append(labels, slices.Index(scheme.Labels, string(link.Label)))
			}
		}
	}
	return pairs, labels
}
