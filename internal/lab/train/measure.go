package train

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"thence/internal/lab/corpus"
	"thence/internal/lab/evaluate"
	"thence/internal/model/mulco"
	"thence/internal/model/relation"
	"thence/internal/nn"
	"thence/internal/nn/cuda"
	"thence/internal/pipeline"
)

// A split is held-out documents of the corpus that selects.
type split struct {
	set    *corpus.Set
	scheme int
	texts  []*text
}

// load prepares a split, with its pairs of events only.
func (c *pairCourse) load(ctx context.Context, name string) (s split, err error) {
	if s.set, err = corpus.Load(c.dataDir, c.recipe.Selection.Corpus, name); err != nil {
		return s, fmt.Errorf("selection: %w", err)
	}
	if s.scheme, err = evaluate.Head(c.model, s.set); err != nil {
		return s, fmt.Errorf("selection: the model is %w", err)
	}
	for _, d := range s.set.Documents {
		d.Links = slices.DeleteFunc(d.Links, func(l corpus.Link) bool { return !l.JoinsEvents() })
	}
	if s.texts, err = c.texts(ctx, name, s.set.Documents); err == nil && len(s.texts) == 0 {
		err = fmt.Errorf("selection: %s %s has no pairs of events within the recipe's distances", s.set.Name, name)
	}
	return s, err
}

func (c *pairCourse) check(ctx context.Context, phase int) (float64, error) {
	predictions, err := c.predict(ctx, c.pupil(phase), c.dev)
	return evaluate.Headline(c.dev.set, predictions).Value, err
}

// predict labels a split as "thence eval" would, but from the caches.
func (c *pairCourse) predict(ctx context.Context, m *mulco.Model, s split) (evaluate.Predictions, error) {
	predictions := evaluate.Predictions{}
	t := nn.NewTape(nn.Mode{Threads: c.threads})
	defer t.Release()
	for _, x := range s.texts {
		pairs := make([]pipeline.Pair, len(x.links))
		for i, link := range x.links {
			pairs[i] = pipeline.Pair{From: link.From, To: link.To}
		}
		odds, err := pipeline.Judge(t, m, x.passage, c.words(t, m, []excerpt{x.whole()}), pairs)
		if err = errors.Join(err, context.Cause(ctx)); err != nil {
			return nil, err
		}
		for i, p := range pairs {
			predictions[evaluate.Place{Document: x.id, From: p.From, To: p.To}] = relation.Label(m.Schemes[s.scheme].Labels[nn.ArgMax(odds[s.scheme][i])])
		}
		t.Release()
	}
	return predictions, nil
}

// A Measurement is a run, and its answers on each held-out split of the corpus
// that selects.
type Measurement struct {
	Record
	Predictions map[string]evaluate.Predictions
	Answers     map[string][]evaluate.Answers // to questions: in their bundles, and alone
}

// Measure is Run for an experiment, whose recipe must name a corpus that
// selects. It writes the model only if asked to.
func Measure(ctx context.Context, recipe Recipe, dataDir, dir string, keepModel bool, log io.Writer) (m Measurement, err error) {
	defer cuda.Catch(&err)
	r, err := newRun(ctx, recipe, dataDir, dir, log)
	if err != nil {
		return m, err
	}
	c, ok := r.course.(interface {
		measure(context.Context) (Measurement, error)
	})
	if !ok || recipe.Selection.Corpus == "" {
		return m, errors.New("the recipe names no corpus to measure on")
	}
	if m, err = c.measure(ctx); err == nil && keepModel {
		err = r.finish()
	}
	return m, err
}

func (c *pairCourse) measure(ctx context.Context) (m Measurement, err error) {
	splits := []split{c.dev}
	// The features of the test split must be made before the encoder changes.
	if test, err := c.load(ctx, corpus.Test); err == nil {
		splits = append(splits, test)
	} else if !errors.Is(err, corpus.ErrNoSplit) {
		return m, err
	}
	trained := append(c.documents(), c.inherited...)
	for _, s := range splits {
		if i := slices.IndexFunc(s.texts, func(x *text) bool { return slices.Contains(trained, x.id) }); i >= 0 {
			say(c.log, "warning: the model learns from documents of %s %s, such as %s, so its scores may be too high", s.set.Name, s.set.Split, s.texts[i].id)
		}
	}
	if err := c.loop(ctx); err != nil {
		return m, err
	}
	m = Measurement{Record: c.Record, Predictions: map[string]evaluate.Predictions{}}
	for _, s := range splits {
		if m.Predictions[s.set.Split], err = c.predict(ctx, c.model.MulCo, s); err != nil {
			return m, err
		}
	}
	return m, nil
}
