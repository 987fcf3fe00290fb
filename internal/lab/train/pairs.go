package train

import (
	"context"
	"math/rand/v2"
	"slices"

	"thence/internal/lab/corpus"
	"thence/internal/model"
	"thence/internal/model/mulco"
	"thence/internal/nn"
)

// A pairCourse teaches MulCo alone, by any of the paper's methods. A step
// encodes a few sentences, and runs the graphs over their whole documents.
type pairCourse struct {
	*run
	teacher *mulco.Model // the first phase's, if there are two
	steps   [][]excerpt
	// perStep is the mean number of pairs in a step, by scheme. Dividing by it
	// gives a pair the same weight, whatever step it falls in.
	perStep map[string]float32
	dev     split
}

func newPairCourse(ctx context.Context, r *run, sources []source) (*pairCourse, error) {
	c := &pairCourse{run: r, perStep: map[string]float32{}}
	if config := r.model.Config.MulCo; config.Method.HasTeacher() {
		config.Method = mulco.GraphOnly
		c.teacher = mulco.New(r.passing.Random(r.recipe.Seed).In("teacher"), config, r.model.Encoder.Hidden)
	}
	var err error
	if r.recipe.Selection.Corpus != "" {
		if c.dev, err = c.load(ctx, corpus.Dev); err != nil {
			return nil, err
		}
	}
	var turns []turn[excerpt]
	for i, s := range sources {
		texts, err := c.texts(ctx, corpus.Train, s.documents)
		if err != nil {
			return nil, err
		}
		rng := rand.New(rand.NewPCG(r.recipe.Seed, uint64(i)))
		excerpts := epochsOf(texts, s.Epochs, r.recipe.Training.PassageTokens, rng)
		sayCoverage(c.log, texts, excerpts)
		for n, e := range excerpts {
			turns = append(turns, turn[excerpt]{e, e.tokens, (float64(n) + rng.Float64()) / float64(len(excerpts))})
		}
	}
	c.steps = intoSteps(turns, r.recipe.Training.StepTokens)
	for _, t := range turns {
		for _, link := range t.item.among {
			c.perStep[link.Scheme] += 1 / float32(len(c.steps))
		}
	}
	return c, nil
}

func (c *pairCourse) size() (phases, steps int) {
	if c.teacher != nil {
		return 2, len(c.steps)
	}
	return 1, len(c.steps)
}

func (c *pairCourse) documents() (ids []string) {
	for _, e := range slices.Concat(c.steps...) {
		ids = append(ids, e.id)
	}
	return ids
}

// pupil returns the model that a phase trains.
func (c *pairCourse) pupil(phase int) *mulco.Model {
	if c.teacher != nil && phase == 0 {
		return c.teacher
	}
	return c.model.MulCo
}

// words returns a row for each word of the excerpts' texts. Outside the
// excerpts those of the text branch are zeros.
func (c *pairCourse) words(t *nn.Tape, m *mulco.Model, excerpts []excerpt) (words mulco.Words) {
	var windows []model.Window
	var features []*nn.Tensor
	var rows []int // of the encoded words, counted from 1
	encoded := 0
	for _, e := range excerpts {
		first := len(rows)
		for _, s := range e.passage.Sentences {
			rows = append(rows, make([]int, len(s))...)
		}
		for _, u := range e.chosen {
			windows = append(windows, e.units[u].Window)
			for w := range e.units[u].words {
				encoded++
				rows[first+e.units[u].firstWord+w] = encoded
			}
		}
		features = append(features, e.features)
	}
	if m.Method.ReadsText() {
		width := c.model.Encoder.Hidden
		words.Text = t.Gather(t.Stack(nn.Constant(1, width, make([]float32, width)), c.cache.encode(t, windows)), rows)
	}
	if m.Method != mulco.TextOnly {
		words.Nodes = t.Stack(features...)
	}
	return words
}

// A batch is the labelled pairs of one step.
type batch struct {
	graphs *mulco.Graphs
	pairs  [][]mulco.Pair // by scheme
	labels [][]int
}

func (c *pairCourse) batch(excerpts []excerpt) batch {
	var passages []mulco.Passage
	for _, e := range excerpts {
		passages = append(passages, e.passage)
	}
	schemes := c.model.MulCo.Schemes
	b := batch{mulco.NewGraphs(passages), make([][]mulco.Pair, len(schemes)), make([][]int, len(schemes))}
	for s, scheme := range schemes {
		for i, e := range excerpts {
			pairs, labels := labelled(b.graphs, i, e.among, scheme)
			b.pairs[s], b.labels[s] = append(b.pairs[s], pairs...), append(b.labels[s], labels...)
		}
	}
	return b
}

func (c *pairCourse) teach(t *nn.Tape, phase, step int, rng *rand.Rand) {
	m, b, weights := c.pupil(phase), c.batch(c.steps[step]), c.recipe.Loss
	words, all, hops := c.words(t, m, c.steps[step]), slices.Concat(b.pairs...), 0
	contrasts := m != c.teacher && c.distiller.Contrasts() && len(all) > 1 && weights.Distillation > 0
	if contrasts {
		hops = c.distiller.Hops
	}
	state := m.Read(t, words, b.graphs, all, hops)

	// A teacher is frozen by running on a tape that learns nothing, except in DML.
	graphTape, graphState, taught := t, state, c.teacher != nil && m != c.teacher
	if taught {
		if m.Method != mulco.DML {
			graphTape = nn.NewTape(nn.Mode{Threads: c.threads, BFloat16: c.recipe.Training.BFloat16})
			defer graphTape.Release()
		}
		graphState = c.teacher.Read(graphTape, words, b.graphs, all, hops)
	}

	var terms []*nn.Tensor
	add := func(task string, weight float32, sum *nn.Tensor, count int) {
		c.losses.add(task, sum.Values()[0], count)
		terms = append(terms, t.Scale(sum, weight))
	}
	for s, scheme := range m.Schemes {
		pairs, each := b.pairs[s], weights.ofScheme(scheme.Name)/c.perStep[scheme.Name]
		if len(pairs) == 0 {
			continue
		}
		logits := m.Logits(t, m.Relate(t, state, pairs), s)
		add(scheme.Name, each, t.CrossEntropy(logits, b.labels[s]), len(pairs))
		if !taught {
			continue
		}
		graphLogits := c.teacher.Logits(graphTape, c.teacher.Relate(graphTape, graphState, pairs), s)
		if m.Method == mulco.DML {
			add("teacher", each, t.CrossEntropy(graphLogits, b.labels[s]), len(pairs))
		}
		if kl := c.distiller.Imitate(t, logits, graphLogits); kl != nil {
			add("imitation", each*weights.Distillation, kl, len(pairs))
		}
	}
	if contrasts {
		add("contrast", weights.Distillation, c.distiller.Contrast(t, state, graphState, sample(all, c.distiller.Pairs, rng)), 1)
	}
	t.Backward(t.Add(terms...))
}
