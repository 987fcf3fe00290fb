package train

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"thence/document"
	"thence/internal/lab/corpus"
	"thence/internal/lab/evaluate"
	"thence/internal/model"
	"thence/internal/model/mulco"
	"thence/internal/model/tdn"
	"thence/internal/nn"
)

// A questionCourse teaches TDN, from TORQUE's questions or from pairs of
// events put as questions. A step is a few bundles.
type questionCourse struct {
	*run
	steps [][]evaluate.Sheet
	// perStep is the mean number of labels in a step. Dividing by it gives every
	// label the same weight, whatever step it falls in.
	perStep float32
	dev     quiz
}

// withTDN returns c with TDN in the place of MulCo.
func withTDN(c model.Config, recipe Recipe, sources []source) (model.Config, error) {
	schemes := c.MulCo.Schemes
	c.MulCo, c.TDN, c.Partial = mulco.Config{}, &recipe.TDN, isPartial(sources)
	switch {
	case slices.ContainsFunc(sources, source.isTORQUE):
	case len(schemes) == 1:
		c.Pairs = &schemes[0]
	default:
		return c, fmt.Errorf("TDN learns from torque, or from pairs with one scheme of labels, and the recipe's data has %d", len(schemes))
	}
	return c, nil
}

// A quiz is a split of the corpus that selects, posed to the model.
type quiz struct {
	set    *corpus.Set
	sheets []evaluate.Sheet
}

func newQuestionCourse(ctx context.Context, r *run, sources []source) (c *questionCourse, err error) {
	c = &questionCourse{run: r}
	if name := r.recipe.Selection.Corpus; name != "" {
		if c.dev, err = c.load(ctx, SelectionSplit(name)); err != nil {
			return nil, err
		}
	}
	var turns []turn[evaluate.Sheet]
	for i, s := range sources {
		sheets, err := evaluate.Sheets(ctx, r.model, s.documents, r.log)
		if err != nil {
			return nil, err
		}
		rng := rand.New(rand.NewPCG(r.recipe.Seed, uint64(i)))
		drawn := draw(sheets, s.Epochs, r.recipe.Training.BundleSize, rng)
		for n, sheet := range drawn {
			turns = append(turns, turn[evaluate.Sheet]{sheet, sheet.Tokens(), cmp.Or(s.Until, 1) * (float64(n) + rng.Float64()) / float64(len(drawn))})
		}
	}
	c.steps = intoSteps(turns, r.recipe.Training.StepTokens)
	labels, tokens := 0, 0
	for _, t := range turns {
		labels, tokens = labels+len(c.targets(t.item).Classes), tokens+t.tokens
	}
	c.perStep = float32(labels) / float32(len(c.steps))
	say(r.log, "%d bundles of %d subwords in all, in %d steps", len(turns), tokens, len(c.steps))
	return c, nil
}

// draw returns the sheets of so many epochs. In each, a sheet of l members comes
// ⌈l / size⌉ times, with at most size of them chosen at random.
func draw(sheets []evaluate.Sheet, epochs float64, size int, rng *rand.Rand) (all []evaluate.Sheet) {
	for ; epochs > 0; epochs-- {
		var epoch []evaluate.Sheet
		for _, s := range sheets {
			members := len(s.Questions)
			for left := members; left > 0; left -= size {
				epoch = append(epoch, s.Only(rng.Perm(members)[:min(members, size)]))
			}
		}
		rng.Shuffle(len(epoch), func(a, b int) { epoch[a], epoch[b] = epoch[b], epoch[a] })
		all = append(all, epoch[:int(min(epochs, 1)*float64(len(epoch)))]...)
	}
	return all
}

func (c *questionCourse) size() (phases, steps int) { return 1, len(c.steps) }

func (c *questionCourse) documents() (ids []string) {
	for _, s := range slices.Concat(c.steps...) {
		ids = append(ids, s.Document)
	}
	return ids
}

// targets returns what the rows of the sheets' logits should say.
func (c *questionCourse) targets(sheets ...evaluate.Sheet) (y tdn.Targets) {
	for _, s := range sheets {
		for _, link := range s.Links {
			y.Classes = append(y.Classes, slices.Index(c.model.Config.Pairs.Labels, string(link.Label)))
		}
		for _, q := range s.Asked {
			for w, word := range s.Passage {
				if logOdds, ok := q.Leanings[word.Span]; ok {
					y.Taught, y.Teacher = append(y.Taught, len(y.Classes)+w), append(y.Teacher, 0, logOdds)
				}
			}
			y.Classes = append(y.Classes, marks(s.Passage, q.Answer)...)
		}
	}
	return y
}

// marks returns 1 for the first word of each part of an answer, and 0 for the rest.
func marks(passage document.Sentence, answer []document.Span) []int {
	classes := make([]int, len(passage))
	for _, span := range answer {
		if w := slices.IndexFunc(passage, func(w document.Word) bool { return w.Overlaps(span) }); w >= 0 {
			classes[w] = 1
		}
	}
	return classes
}

func (c *questionCourse) teach(t *nn.Tape, _, step int, _ *rand.Rand) {
	var bundles []model.Bundle
	for _, s := range c.steps[step] {
		bundles = append(bundles, s.Bundle)
	}
	y := c.targets(c.steps[step]...)
	loss := c.model.TDN.Loss(t, c.cache.deliberate(t, bundles...), y)
	c.losses.add("answers", loss.Values()[0], len(y.Classes))
	t.Backward(t.Scale(loss, 1/c.perStep))
}

func (c *questionCourse) load(ctx context.Context, split string) (q quiz, err error) {
	if q.set, err = corpus.LoadAny(c.dataDir, c.recipe.Selection.Corpus, split); err != nil {
		return q, fmt.Errorf("selection: %w", err)
	}
	if q.set.Name != corpus.TORQUE {
		if _, err := evaluate.Head(c.model, q.set); err != nil {
			return q, fmt.Errorf("selection: the model is %w", err)
		}
	}
	if q.sheets, err = evaluate.Sheets(ctx, c.model, q.set.Documents, c.log); err == nil && len(q.sheets) == 0 {
		err = fmt.Errorf("selection: %s %s has nothing to ask", q.set.Name, split)
	}
	return q, err
}

// cached answers as "thence eval" would, but from the cache.
func (c *questionCourse) cached() evaluate.Deliberation {
	return func(t *nn.Tape, b ...model.Bundle) *nn.Tensor { return c.cache.deliberate(t, b...).Final }
}

func (c *questionCourse) label(ctx context.Context, q quiz) (evaluate.Predictions, error) {
	return c.cached().Label(ctx, c.model, q.set, q.sheets, nil)
}

func (c *questionCourse) answer(ctx context.Context, q quiz, bundles string) (evaluate.Answers, error) {
	if bundles == evaluate.Lone {
		q.sheets = evaluate.Alone(q.sheets)
	}
	spans, err := c.cached().Answer(ctx, q.sheets, nil)
	return evaluate.Answers{Bundles: bundles, Partial: c.model.Config.Partial, Spans: spans}, err
}

// check gives the mean of F1, EM and C, or the usual score of pairs.
func (c *questionCourse) check(ctx context.Context, _ int) (mean float64, err error) {
	if c.model.Config.Pairs != nil {
		predictions, err := c.label(ctx, c.dev)
		return evaluate.Headline(c.dev.set, predictions).Value, err
	}
	answers, err := c.answer(ctx, c.dev, evaluate.Given)
	for _, s := range evaluate.OfAnswers(c.dev.set, answers).Scores {
		if s.Name != "Cp" {
			mean += s.Value / 3
		}
	}
	return mean, err
}

func (c *questionCourse) measure(ctx context.Context) (m Measurement, err error) {
	quizzes, onPairs, split := []quiz{c.dev}, c.model.Config.Pairs != nil, corpus.Dev
	if onPairs {
		split = corpus.Test
	}
	if q, err := c.load(ctx, split); err == nil {
		quizzes = append(quizzes, q)
	} else if !errors.Is(err, corpus.ErrNoSplit) {
		return m, err
	}
	if err := c.loop(ctx); err != nil {
		return m, err
	}
	m = Measurement{Record: c.Record, Predictions: map[string]evaluate.Predictions{}, Answers: map[string][]evaluate.Answers{}}
	for _, q := range quizzes {
		if onPairs {
			m.Predictions[q.set.Split], err = c.label(ctx, q)
		} else {
			given, givenErr := c.answer(ctx, q, evaluate.Given)
			lone, loneErr := c.answer(ctx, q, evaluate.Lone)
			m.Answers[q.set.Split], err = []evaluate.Answers{given, lone}, cmp.Or(givenErr, loneErr)
		}
		if err != nil {
			return m, err
		}
	}
	return m, nil
}

// SelectionSplit returns the split of a corpus on which a run chooses its best
// state. TORQUE's dev has to serve as its test.
func SelectionSplit(name string) string {
	if name == corpus.TORQUE {
		return corpus.HeldOut
	}
	return corpus.Dev
}
