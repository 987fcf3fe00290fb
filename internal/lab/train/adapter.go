package train

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"thence/internal/files/atomicfile"
	"thence/internal/model"
	"thence/internal/model/builtin"
	"thence/internal/nn"
)

// builtIn is the name by which a recipe calls the built-in model.
const builtIn = "built-in"

// folderOf returns a model's folder as package builtin takes it.
func folderOf(name string) string {
	if name == builtIn {
		return ""
	}
	return name
}

// adapts reports whether the recipe trains an adapter for a model.
func (r Recipe) adapts() bool { return r.Task == taskQuestions && r.From != "" }

// adapt returns a fresh adapter on the recipe's model, and the documents that
// the model learned from.
func (r *run) adapt(sources []source) (*model.Model, []string, error) {
	recipe := r.recipe
	dir, e := folderOf(recipe.From), recipe.Encoder
	parser, err := withTagger(builtin.Or, dir)
	if err != nil {
		return nil, nil, err
	}
	base, err := builtin.Copy(dir)
	if err != nil {
		return nil, nil, err
	}
	for _, p := range base.Params.List {
		p.Freeze()
	}
	base.Parser = parser
	r.place(base.Params)
	params := new(nn.Params)
	shape := model.Adapter{Window: e.Window, LoRAFrom: e.FreezeLayers, LoRARank: e.LoRARank, TDN: recipe.TDN, Partial: isPartial(sources)}
	m, err := base.Adapt(shape, params, params.Random(recipe.Seed))
	if err != nil {
		return nil, nil, fmt.Errorf("recipe: %w", err)
	}
	ids, err := builtin.TrainedOn(dir)
	return m, ids, err
}

func isPartial(sources []source) bool {
	return slices.ContainsFunc(sources, func(s source) bool { return s.partial })
}

// loadFrom gives the run its own copy of the model that it adds a file to.
func (r *run) loadFrom() (err error) {
	dir := folderOf(r.recipe.From)
	if r.model, err = withTagger(builtin.Copy, dir); err != nil {
		return err
	}
	r.inherited, err = builtin.TrainedOn(dir)
	return err
}

// withTagger loads a model that another network can be added to.
func withTagger(load func(dir string) (*model.Model, error), dir string) (*model.Model, error) {
	m, err := load(dir)
	if err == nil && m.Tagger == nil {
		return nil, fmt.Errorf(`model %s has no tagger: from needs a model of task = "pipeline"`, dir)
	}
	return m, err
}

// copyBase puts the files of the model beside the addition that the run has
// made for it, byte for byte.
func (r *run) copyBase(made string) error {
	for _, name := range slices.Concat(model.Additions, []string{model.WeightsFile, model.TokenizerFile, model.ManifestFile}) {
		data, err := builtin.ReadFile(folderOf(r.recipe.From), name)
		if name == made || errors.Is(err, fs.ErrNotExist) && slices.Contains(model.Additions, name) {
			continue
		}
		if err != nil {
			return err
		}
		if err := atomicfile.WriteBytes(filepath.Join(r.dir, name), data); err != nil {
			return err
		}
	}
	return nil
}
