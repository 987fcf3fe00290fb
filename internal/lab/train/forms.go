package train

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"slices"

	"thence/internal/lab/labels"
	"thence/internal/model/form"
	"thence/internal/nn"
)

// A formCourse teaches what a question asks, on questions that a grammar makes of
// the labels' phrases. An epoch is as many as the labels have.
type formCourse struct {
	*run
	grammar        *grammar
	steps, perStep int
	sources        []string
	dev            []labels.Question
}

func (r *run) prepareForms() error {
	if err := r.loadFrom(); err != nil {
		return err
	}
	c := &formCourse{run: r}
	if r.recipe.Selection.Corpus != "" {
		dev, err := labels.Load(r.dataDir, "dev")
		if err != nil {
			return err
		}
		for _, doc := range dev {
			c.dev = append(c.dev, doc.Questions...)
		}
	}
	docs, err := labels.Load(r.dataDir, "train")
	if err != nil {
		return err
	}
	return c.plan(docs)
}

// plan makes c the run's course.
func (c *formCourse) plan(docs []labels.Document) error {
	const questionTokens = 14
	questions := 0
	c.grammar = newGrammar()
	for i, doc := range docs {
		c.grammar.learn(&docs[i])
		questions, c.sources = questions+len(doc.Questions), append(c.sources, doc.ID)
	}
	if len(c.grammar.phrases) < len([]string{"did", "was", "noun", "clause", "name"}) {
		return errors.New("the labels have too few questions")
	}
	c.data = crc32.ChecksumIEEE(fmt.Append(nil, formsText, c.grammar.phrases))
	c.perStep = max(1, c.recipe.Training.StepTokens/questionTokens)
	if c.steps = int(c.epochs()*float64(questions)) / c.perStep; c.steps == 0 {
		return errors.New("the recipe's epochs come to less than one example")
	}
	say(c.log, "%d questions, in %d steps", c.steps*c.perStep, c.steps)
	c.course, c.addition = c, new(nn.Params)
	c.model.Forms = c.model.NewFormReader(c.recipe.Forms, c.addition, c.addition.Random(c.recipe.Seed))
	c.prepareOptimiser()
	return nil
}

func (c *formCourse) size() (phases, steps int) { return 1, c.steps }

func (c *formCourse) documents() []string { return c.sources }

func (c *formCourse) teach(t *nn.Tape, _, _ int, rng *rand.Rand) {
	questions, readings := make([][]string, c.perStep), make([]form.Reading, c.perStep)
	for i := range questions {
		d := c.grammar.make(rng)
		questions[i], readings[i] = d.words, d.Reading
	}
	loss := c.model.Forms.Loss(t, questions, readings)
	c.losses.add("form", loss.Data[0], c.perStep)
	t.Backward(t.Scale(loss, 1/float32(c.perStep)))
}

// labelledKinds are those that a question may have, by the kind of its answer.
var labelledKinds = map[string][]form.Kind{
	"date": {form.When}, "yes": {form.Whether}, "no": {form.Whether}, "events": {form.List, form.Which}, "duration": {form.Gap, form.Length, form.Ago, form.Wait},
}

// check returns the share, in percent, of the labels' own questions that are read
// as the right kind, with the first word of each labelled phrase in a phrase.
func (c *formCourse) check(ctx context.Context, _ int) (float64, error) {
	var right float64
	for _, q := range c.dev {
		words := tokensOf(q.Text)
		r := c.model.Forms.Read(words)
		isMissed := func(name labels.Name) bool {
			first := len(tokensOf(q.Text[:name.At.Start]))
			return first >= len(words) || r.Roles[first] != form.Subject && r.Roles[first] != form.Object
		}
		if kinds := labelledKinds[q.Kind]; (kinds == nil || slices.Contains(kinds, r.Kind)) && !slices.ContainsFunc(q.Names, isMissed) {
			right++
		}
	}
	return 100 * right / cmp.Or(float64(len(c.dev)), 1), ctx.Err()
}
