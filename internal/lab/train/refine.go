package train

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"thence/internal/model"
	"thence/internal/model/builtin"
	"thence/internal/nn"
)

// refine returns the whole of a pipeline that an earlier run made, and the
// documents that it learned from.
func refine(dir string) (*model.Model, []string, error) {
	m, documents, err := loadTrainable(dir)
	if err != nil {
		return nil, nil, err
	}
	if m.Tagger == nil {
		return nil, nil, fmt.Errorf(`model %s has no tagger: from needs a model of task = "pipeline"; to take only its encoder, name it in encoder.name`, dir)
	}
	m.Config.Calibration = nil // It will not fit the new weights.
	return m, documents, nil
}

// asTrained returns the recipe with the sizes that the model really has, which
// under from are those of the starting model.
func (r *run) asTrained() Recipe {
	c := r.model.Config
	if r.recipe.adapts() {
		c = r.model.Parser.Config
	}
	if r.recipe.From == "" || c.Tagger == nil {
		return r.recipe
	}
	return r.recipe.withShapeOf(Recipe{
		Encoder: EncoderRecipe{Window: c.Window, Context: c.Context, Features: c.Features},
		Tagger:  TaggerRecipe{Size: c.Tagger.Size, Dropout: c.Tagger.Dropout},
		MulCo:   c.MulCo,
	})
}

// withShapeOf returns r with other's values for the keys that from overrules.
func (r Recipe) withShapeOf(other Recipe) Recipe {
	r.Tagger, r.MulCo = other.Tagger, other.MulCo
	r.Encoder.Context, r.Encoder.Features = other.Encoder.Context, other.Encoder.Features
	if !r.adapts() { // An adapter has a window of its own.
		r.Encoder.Window = other.Encoder.Window
	}
	return r
}

// loadTrainable returns a copy of a model, in floats however it is stored.
func loadTrainable(name string) (*model.Model, []string, error) {
	m, err := builtin.Copy(folderOf(name))
	if err != nil {
		return nil, nil, err
	}
	m.Params.Expand()
	ids, err := builtin.TrainedOn(folderOf(name))
	if errors.Is(err, os.ErrNotExist) {
		err = fmt.Errorf("model %s has no %s, so what it was trained on would be lost", name, model.DocumentsFile)
	}
	return m, ids, err
}

// labelOwnTrees has the starting model tag and parse the examples that ask for
// it, each sentence alone. In a kind of text that has only ever taught order,
// the encoder uses its context for that, and the tagger's heads misread it.
// Out of context they read well, so they can teach themselves.
func (c *jointCourse) labelOwnTrees(ctx context.Context) error {
	for _, e := range slices.Concat(c.steps...) {
		if !e.ownTrees || e.hasTrees {
			continue
		}
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		sentences := e.sentences[e.lo:e.hi]
		t := nn.NewTape(nn.Mode{Threads: c.threads, BFloat16: c.recipe.Training.BFloat16})
		features := c.model.Tagger.Features(t, c.model.Encode(t, c.model.Alone(sentences)...), sentences)
		c.model.Tagger.Tag(t, features, sentences)
		c.model.Tagger.Parse(t, features, sentences)
		t.Release()
		e.hasTrees = true
	}
	return nil
}
