package model

import (
	"cmp"
	"path/filepath"

	"thence/internal/model/form"
	"thence/internal/nn"
)

// A FormReader is a network that reads what a question asks, through the encoder
// of the model that declared it.
type FormReader struct {
	*form.Model
	Params *nn.Params
	base   uint32
}

type formManifest struct {
	addition
	form.Config
}

// NewFormReader declares one for m in params, through b. m must have been loaded.
func (m *Model) NewFormReader(c form.Config, params *nn.Params, b nn.Builder) *FormReader {
	encode := func(texts [][]string) []*nn.Tensor {
		return m.encodeWords(m.Encoder, min(c.Below, m.Encoder.Layers), texts)
	}
	return &FormReader{form.New(b.In("form"), c, m.Encoder.Hidden, encode), params, m.stored}
}

// Save writes the FormsFile of a model folder.
func (x *FormReader) Save(dir string, inInt8 bool) error {
	head := formManifest{addition{Base: x.base}, x.Config}
	return head.save(filepath.Join(dir, FormsFile), Store(x.Params, inInt8), &head)
}

func (m *Model) parseFormReader(data []byte) (*FormReader, error) {
	var head formManifest
	weights, err := head.parse(data, "reader of forms", m, &head)
	if err := cmp.Or(err, head.Validate()); err != nil {
		return nil, err
	}
	params := new(nn.Params)
	x := m.NewFormReader(head.Config, params, params.From(weights))
	return x, cmp.Or(params.Err, weights.CheckAllUsed(params))
}
