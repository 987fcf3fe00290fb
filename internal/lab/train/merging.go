package train

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"thence/internal/lab/corpus"
	"thence/internal/lab/labels"
	"thence/internal/model/same"
	"thence/internal/nn"
)

// A mergingCourse teaches a joiner which lines tell one happening. Each epoch
// draws its pairs anew, and a step is a few of them.
type mergingCourse struct {
	*run
	lexicon *same.Lexicon
	steps   [][]comparison
	dev     []comparison
	ids     []string
}

// A comparison is two lines, and whether they tell one happening.
type comparison struct {
	same.Pair
	isSame bool
}

// wordsPerComparison is about what two lines have.
const wordsPerComparison = 25

func (r *Recipe) validateMerging() error {
	sources := slices.Collect(maps.Values(r.Data))
	switch {
	case r.From == "" || r.Memory.GPU:
		return errors.New(`task = "merging" needs from to name the model that it is for, and runs on the processor only`)
	case len(sources) > 1 || !slices.Equal(sources[0].Corpora, []string{corpus.ECB, chronologies}) || r.Selection.Corpus != "" && r.Selection.Corpus != corpus.ECB:
		return errors.New(`task = "merging" learns from corpora = ["ecbplus", "chronologies"], and selects on ecbplus`)
	}
	if err := r.Merging.Validate(); err != nil {
		return fmt.Errorf("merging: %w", err)
	}
	return nil
}

func (r *run) prepareMerging(ctx context.Context) (err error) {
	if err := r.loadFrom(); err != nil {
		return err
	}
	params := new(nn.Params)
	r.model.Joiner = r.model.NewJoiner(r.recipe.Merging, params, params.Random(r.recipe.Seed))
	c, rng := &mergingCourse{run: r, lexicon: r.model.Joiner.NewLexicon()}, rand.New(rand.NewPCG(r.recipe.Seed, 0))

	if r.recipe.Selection.Corpus != "" {
		topics, err := c.topics(ctx, corpus.Dev)
		if err != nil {
			return err
		}
		c.dev = drawPairs(topics, rng)
	}
	topics, err := c.topics(ctx, corpus.Train)
	if err != nil {
		return err
	}
	docs, err := labels.Load(r.dataDir, corpus.Train)
	if err != nil {
		return err
	}
	var matters []matter
	for some := range slices.Chunk(docs, 3) { // The network is too small to gain from them all.
		matters = append(matters, c.matter(some[0]))
	}

	draw := func() []comparison {
		return slices.Concat(drawPairs(topics, rng), drawRepeats(matters, rng), c.invent(matters, rng))
	}
	if c.steps, err = planEpochs(r, rng, draw, func(comparison) int { return wordsPerComparison }); err != nil {
		return err
	}
	say(r.log, "%d pairs from %d documents, in %d steps", len(slices.Concat(c.steps...)), len(c.ids), len(c.steps))
	r.course, r.addition = c, params
	r.prepareOptimiser()
	return nil
}

// learnsFrom notes a training document.
func (c *mergingCourse) learnsFrom(id, text string) {
	c.ids = append(c.ids, id)
	c.noteData(text)
}

func (c *mergingCourse) size() (phases, steps int) { return 1, len(c.steps) }

func (c *mergingCourse) documents() []string { return c.ids }

func (c *mergingCourse) loss(t *nn.Tape, comparisons []comparison) *nn.Tensor {
	pairs, targets := make([]same.Pair, len(comparisons)), make([]int, len(comparisons))
	for i, each := range comparisons {
		if pairs[i] = each.Pair; each.isSame {
			targets[i] = 1
		}
	}
	return t.CrossEntropy(c.lexicon.Logits(t, pairs), targets)
}

func (c *mergingCourse) teach(t *nn.Tape, _, step int, _ *rand.Rand) {
	loss := c.loss(t, c.steps[step])
	c.losses.add("same", loss.Data[0], len(c.steps[step]))
	t.Backward(t.Scale(loss, wordsPerComparison/float32(c.recipe.Training.StepTokens)))
}

// check returns the chance, in percent, that the joiner gives to a typical label.
func (c *mergingCourse) check(ctx context.Context, _ int) (float64, error) {
	sum := 0.0
	for some := range slices.Chunk(c.dev, 256) {
		t := nn.NewTape(nn.Mode{Threads: c.threads})
		sum += float64(c.loss(t, some).Data[0])
		t.Release()
	}
	return 100 * math.Exp(-sum/float64(max(1, len(c.dev)))), ctx.Err()
}
