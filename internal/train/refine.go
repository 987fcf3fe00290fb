package train

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"thence/internal/model"
	"thence/internal/nn"
)

// refine starts the run from the whole of a model that an earlier run made.
func (r *run) refine(dir string) (err error) {
	if r.model, err = model.LoadDir(dir); err != nil {
		return err
	}
	if slices.ContainsFunc(r.model.Params.List, func(p *nn.Param) bool { return p.Data == nil }) {
		return fmt.Errorf("model %s is in int8, which cannot be trained: write it again with output.int8=false", dir)
	}
	ids, err := os.ReadFile(filepath.Join(dir, model.DocumentsFile))
	r.inherited = model.DocumentIDs(ids)
	if errors.Is(err, os.ErrNotExist) {
		return fmt.Errorf("model %s has no %s, so what it was trained on would be lost", dir, model.DocumentsFile)
	}
	return err
}

// labelOwnTrees has the starting model tag and parse the examples that ask for
// it, each sentence alone. In a kind of text that has only ever taught order,
// the encoder uses its context for that, and the tagger's heads misread it.
// Out of context they read well, so they can teach themselves.
func (r *run) labelOwnTrees(ctx context.Context) error {
	for _, e := range slices.Concat(r.steps...) {
		if !e.ownTrees || e.hasTrees {
			continue
		}
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		sentences := e.sentences[e.lo:e.hi]
		var alone []model.Window
		for i := range sentences {
			alone = append(alone, r.model.Windows(sentences[i:i+1])...)
		}
		t := nn.NewTape(nn.Mode{Threads: r.threads, BFloat16: r.recipe.Training.BFloat16})
		features := r.model.Tagger.Features(t, r.model.Encode(t, alone...), sentences)
		r.model.Tagger.Tag(t, features, sentences)
		r.model.Tagger.Parse(t, features, sentences)
		t.Release()
		e.hasTrees = true
	}
	return nil
}
