package train

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"thence/internal/lab/hub"
	"thence/internal/model"
	"thence/internal/model/builtin"
	"thence/internal/model/encoder"
	"thence/internal/model/subword"
	"thence/internal/model/tagger"
	"thence/internal/nn"
)

// startFrom puts fresh heads on the recipe's pretrained encoder. It also
// returns the documents that the encoder has learned from, if Thence trained it.
func startFrom(ctx context.Context, recipe Recipe, sources []source, log io.Writer) (*model.Model, []string, error) {
	config, err := configure(recipe, sources)
	if err != nil {
		return nil, nil, err
	}
	params := new(nn.Params)
	b, err := loadBase(ctx, recipe.Encoder, params, log)
	if err != nil {
		return nil, nil, err
	}
	config.Base, config.Encoder = b.name, b.encoder.Config
	if err := config.Validate(); err != nil {
		return nil, nil, fmt.Errorf("recipe: %w", err)
	}
	m, err := model.New(config, params, b.encoder, params.Random(recipe.Seed), b.tokenizer)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", recipe.Encoder.Name, err)
	}
	if m.TDN != nil {
		m.Parser, err = builtin.Or("")
		return m, b.documents, err
	}
	return m, b.documents, m.KeepPretrained()
}

// configure shapes the heads that the recipe's task and data call for.
func configure(recipe Recipe, sources []source) (model.Config, error) {
	e := recipe.Encoder
	config := model.Config{Window: e.Window, Context: e.Context, Features: e.Features, MulCo: recipe.MulCo}
	trees, schemes, err := inventory(sources)
	config.MulCo.Schemes = schemes
	switch {
	case err != nil:
	case recipe.Task == taskQuestions:
		return withTDN(config, recipe, sources)
	case recipe.Task == taskPairs && len(schemes) == 0:
		err = errors.New("the recipe's data has no labelled pairs")
	case recipe.Task == taskPipeline && len(trees) == 0:
		err = errors.New(`the recipe's data has no treebank, such as ewt, and a model cannot work without its parser: add one, or set task = "pairs" to use the built-in parser`)
	case recipe.Task == taskPipeline:
		config.Tagger = &tagger.Config{Size: recipe.Tagger.Size, Dropout: recipe.Tagger.Dropout}
		config.Tagger.Learn(trees)
	}
	return config, err
}

// A base is an encoder to start from.
type base struct {
	name      string
	encoder   *encoder.Model
	tokenizer []byte
	documents []string
}

// loadBase declares the encoder of a Hugging Face model, or of one of ours.
func loadBase(ctx context.Context, e EncoderRecipe, params *nn.Params, log io.Writer) (b base, err error) {
	if _, statErr := os.Stat(filepath.Join(e.Name, model.ManifestFile)); statErr == nil || e.Name == builtIn {
		m, documents, err := loadTrainable(e.Name)
		if err != nil {
			return b, err
		}
		b = base{name: m.Config.Base, documents: documents, encoder: encoder.New(params.From(model.Store(m.Params, false)), m.Config.Encoder)}
		b.tokenizer, err = builtin.ReadFile(folderOf(e.Name), model.TokenizerFile)
		return b, cmp.Or(params.Err, err)
	}
	dir, err := hub.Resolve(ctx, e.Name, hub.Options{SHA256: e.SHA256, Progress: log})
	if err != nil {
		return b, err
	}
	b.name = e.Name
	if b.encoder, err = encoder.Load(params, dir); err != nil {
		return b, err
	}
	b.tokenizer, err = subword.ReadFolder(dir)
	return b, err
}
