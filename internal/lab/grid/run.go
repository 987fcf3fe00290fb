package grid

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"thence/internal/files/atomicfile"
	"thence/internal/lab/corpus"
	"thence/internal/lab/evaluate"
	"thence/internal/lab/train"
)

// Options say where a grid works, and on what.
type Options struct {
	Data, Out string
	Work      string   // for checkpoints, caches and the models that are kept
	Rows      []string // those to train, by the name of a row or a variant; empty for all
	NoTrain   bool     // only write the report
	Log       io.Writer
}

// ErrNoRow is wrapped by the error for a name that no row has.
var ErrNoRow = errors.New("no row")

// An experiment is a grid at work.
type experiment struct {
	*Grid
	Options
	sets      map[[2]string]*corpus.Set // by corpus and split
	checksums map[string]uint32         // of training data
}

func (g *Grid) start(opts Options) experiment {
	return experiment{g, opts, map[[2]string]*corpus.Set{}, map[string]uint32{}}
}

// Run trains the cells that have no result yet, and returns the report in
// Markdown. After each cell it writes the report and the curves to opts.Out.
func (g *Grid) Run(ctx context.Context, opts Options) (report string, err error) {
	x := g.start(opts)
	for _, name := range opts.Rows {
		if !slices.ContainsFunc(g.cells, func(c *cell) bool { return c.row == name || c.variant == name }) {
			return "", fmt.Errorf("%w is called %q: choose from %v", ErrNoRow, name, g.variants())
		}
	}
	if err := os.MkdirAll(filepath.Dir(cellPath(opts.Out, "")), 0o777); err != nil {
		return "", err
	}
	if err := x.findResults(); err != nil {
		return "", err
	}
	if err := x.checkParser(); err != nil {
		return "", err
	}
	for {
		if report, err = x.publish(); err != nil {
			return "", err
		}
		next := slices.IndexFunc(g.cells, x.wanted)
		if next < 0 {
			return report, nil
		}
		if err := x.train(ctx, g.cells[next]); err != nil {
			return "", fmt.Errorf("cell %s: %w", g.cells[next].name, err)
		}
		// Another process may have finished cells meanwhile.
		if err := x.findResults(); err != nil {
			return "", err
		}
	}
}

func (x experiment) tell(format string, args ...any) {
	if x.Log != nil {
		_, _ = fmt.Fprintf(x.Log, format+"\n", args...) // The grid goes on without its log.
	}
}

func (x experiment) wanted(c *cell) bool {
	rows := x.Options.Rows
	return c.result == nil && !x.NoTrain && (len(rows) == 0 || slices.Contains(rows, c.row) || slices.Contains(rows, c.variant))
}

func (x experiment) set(c *cell, split string) (set *corpus.Set, err error) {
	key := [2]string{c.recipe.Selection.Corpus, split}
	if x.sets[key] == nil {
		x.sets[key], err = corpus.LoadAny(x.Data, key[0], split)
	}
	return x.sets[key], err
}

func (x experiment) train(ctx context.Context, c *cell) error {
	x.tell("cell %s", c.name)
	recipe, dir := c.recipe, filepath.Join(x.Work, c.name)
	recipe.Memory.CacheDir = cmp.Or(recipe.Memory.CacheDir, filepath.Join(x.Work, "cache"))
	m, err := train.Measure(ctx, recipe, x.Data, dir, c.keep, x.Log)
	if err != nil {
		return err
	}
	if c.result, err = x.newResult(recipe, m.Record); err != nil {
		return err
	}
	for _, split := range []string{corpus.Dev, corpus.Test} {
		if predictions, ok := m.Predictions[split]; ok {
			set, err := x.set(c, split)
			if err != nil {
				return err
			}
			c.result.add(set, predictions)
		}
	}
	if err := x.addAnswers(c, m.Answers); err != nil {
		return err
	}
	if err := c.result.write(cellPath(x.Out, c.name)); err != nil || c.keep {
		return err
	}
	return train.Discard(dir)
}

// A trial is a variant's answers on a split, for each of its finished seeds.
type trial struct {
	set   *corpus.Set
	cells []*cell
	seeds []evaluate.Predictions
}

func (x experiment) trial(variant, split string) (t trial, err error) {
	for _, c := range x.cellsOf(variant) {
		if t.set, err = x.set(c, split); err != nil {
			return t, err
		}
		if c.result != nil {
			predictions, err := c.result.predictions(t.set)
			if err != nil {
				return t, fmt.Errorf("cell %s: %w", c.name, err)
			}
			t.cells, t.seeds = append(t.cells, c), append(t.seeds, predictions)
		}
	}
	return t, nil
}

func (x experiment) publish() (string, error) {
	write := x.pairTables
	if x.cells[0].asksQuestions() {
		write = x.questionTables
	}
	text, err := write()
	if err != nil {
		return "", err
	}
	return text, cmp.Or(
		atomicfile.WriteBytes(filepath.Join(x.Out, x.name+".md"), []byte(text)),
		atomicfile.Write(filepath.Join(x.Out, x.name+".svg"), x.writeCurves),
	)
}

func (x experiment) pairTables() (string, error) {
	r := report{experiment: x, dev: map[string]trial{}, shown: map[string]trial{}}
	for _, variant := range x.variants() {
		var devErr, err error
		r.dev[variant], devErr = x.trial(variant, corpus.Dev)
		r.shown[variant], err = x.trial(variant, x.Split)
		if err := cmp.Or(devErr, err); err != nil {
			return "", err
		}
		if err := x.writePredictions(r.shown[variant]); err != nil {
			return "", err
		}
	}
	return r.markdown(), nil
}

func (x experiment) writePredictions(t trial) error {
	for i, c := range t.cells {
		if c.keep && t.set.Split == corpus.Test {
			if err := atomicfile.Write(filepath.Join(x.Out, c.name+".tsv"), evaluate.Of(t.set, t.seeds[i]).WritePredictions); err != nil {
				return err
			}
		}
	}
	return nil
}
