package train

import (
	"math/rand/v2"
	"slices"

	"thence/internal/corpus"
	"thence/internal/model/mulco"
	"thence/internal/nn"
	"thence/internal/pipeline"
	"thence/internal/syntax"
)

// tokensPerPair caps the weight of a pair at that of so many subwords, so that
// a handful of pairs cannot speak for a whole document.
const tokensPerPair = 10

// A lesson gathers the losses of one step.
type lesson struct {
	*run
	tape  *nn.Tape
	terms []*nn.Tensor

	// The examples that have links, as MulCo takes them.
	linked       []*example
	linkedTokens int
	passages     []mulco.Passage
	words        []*nn.Tensor
}

// teach learns from the weighted sum of all that a step's examples teach.
func (c *jointCourse) teach(t *nn.Tape, _, number int, rng *rand.Rand) {
	l, step := lesson{run: c.run, tape: t}, c.steps[number]
	words, row := c.cache.encode(t, windowsOf(step)), 0
	for _, e := range step {
		count := syntax.Starts(e.sentences[e.lo:e.hi])[e.hi-e.lo]
		l.learnWords(e, t.Slice(words, row, row+count))
		row += count
	}
	if len(l.linked) > 0 {
		l.learnPairs(rng)
	}
	if len(l.terms) > 0 {
		t.Backward(t.Add(l.terms...))
	}
}

// add takes a loss summed over count things, and gives each of them the weight.
func (l *lesson) add(task string, weight float32, sum *nn.Tensor, count int) {
	l.losses.add(task, sum.Data[0], count)
	l.terms = append(l.terms, l.tape.Scale(sum, weight/float32(l.recipe.Training.StepTokens)))
}

func (l *lesson) learnWords(e *example, words *nn.Tensor) {
	t, tagger, weights := l.tape, l.model.Tagger, l.recipe.Loss
	sentences := e.sentences[e.lo:e.hi]
	features := tagger.Features(t, words, sentences)
	if e.hasTrees {
		l.add("trees", weights.Trees, tagger.TreeLoss(t, features, sentences), words.Rows)
	}
	if e.gold.HasEvents {
		l.add("events", weights.Events, tagger.EventLoss(t, features, sentences, pipeline.Events(e.doc, e.sentences, e.lo, e.hi)), words.Rows)
	}
	if e.gold.HasTimes {
		l.add("times", weights.Times, tagger.TimeLoss(t, features, sentences, pipeline.Times(e.doc, e.sentences, e.lo, e.hi)), words.Rows)
	}
	if len(e.gold.Links) == 0 {
		return
	}
	// The graphs rest on the model's own parse, as they will in use. It goes into
	// a copy, since nothing but the checkpoint may carry over to a later step.
	passage := pipeline.Passage(e.doc, e.sentences, e.lo, e.hi)
	if !e.hasTrees {
		passage.Sentences = nil
		for _, s := range sentences {
			passage.Sentences = append(passage.Sentences, slices.Clone(s))
		}
		quiet := nn.NewTape(nn.Mode{Threads: l.threads})
		tagger.Parse(quiet, tagger.Features(quiet, words, sentences), passage.Sentences)
		quiet.Release()
	}
	l.linked, l.passages, l.words = append(l.linked, e), append(l.passages, passage), append(l.words, words)
	l.linkedTokens += e.tokens
}

func (l *lesson) learnPairs(rng *rand.Rand) {
	t, m := l.tape, l.model.MulCo
	graphs := mulco.NewGraphs(l.passages)
	var all []mulco.Pair
	for passage, e := range l.linked {
		for _, scheme := range m.Schemes {
			pairs, _ := labelled(graphs, passage, e.gold.Links, scheme)
			all = append(all, pairs...)
		}
	}
	if len(all) == 0 {
		return
	}
	words := t.Stack(l.words...)
	state := m.Read(t, mulco.Words{Text: words, Nodes: words}, graphs, all, l.distiller.Hops)
	for passage, e := range l.linked {
		for s, scheme := range m.Schemes {
			if pairs, labels := labelled(graphs, passage, e.gold.Links, scheme); len(pairs) > 0 {
				// A text counts by its length, however densely it is labelled.
				weight := l.recipe.Loss.ofScheme(scheme.Name) * min(tokensPerPair, float32(e.tokens)/float32(len(pairs)))
				l.add(scheme.Name, weight, t.CrossEntropy(m.Logits(t, m.Relate(t, state, pairs), s), labels), len(pairs))
			}
		}
	}
	if weight := l.recipe.Loss.Distillation; weight > 0 && len(all) > 1 && l.distiller.Contrasts() {
		mean := l.distiller.Contrast(t, state, state, sample(all, l.distiller.Pairs, rng))
		l.add("distillation", weight*float32(l.linkedTokens), mean, 1)
	}
}

// sample returns at most so many of the pairs.
func sample(pairs []mulco.Pair, most int, rng *rand.Rand) []mulco.Pair {
	pairs = slices.Clone(pairs)
	rng.Shuffle(len(pairs), func(a, b int) { pairs[a], pairs[b] = pairs[b], pairs[a] })
	return pairs[:min(len(pairs), most)]
}

// labelled returns those of the links that lie in a passage and have a label of the scheme.
func labelled(graphs *mulco.Graphs, passage int, links []corpus.Link, scheme mulco.Scheme) (pairs []mulco.Pair, labels []int) {
	inverses := pipeline.Inverses(scheme)
	for _, link := range links {
		pair, turned, ok := graphs.Pair(passage, link.From, link.To)
		if !ok || link.Scheme != scheme.Name {
			continue
		}
		label := slices.Index(scheme.Labels, string(link.Label))
		if label < 0 { // A refined model keeps its own labels.
			continue
		}
		if turned {
			label = inverses[label]
		}
		pairs, labels = append(pairs, pair), append(labels, label)
	}
	return pairs, labels
}
