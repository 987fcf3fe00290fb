package model

import (
	"cmp"
	"path/filepath"

	"thence/internal/model/chronicle"
	"thence/internal/nn"
)

// A Chronicler is the heads that read a chronology, and the model whose encoder
// they read it from.
type Chronicler struct {
	*chronicle.Model
	Params *nn.Params
	Base   *Model
}

type chroniclerManifest struct {
	addition
	chronicle.Config
}

// NewChronicler declares heads for m in params, through b. m must have been loaded.
func (m *Model) NewChronicler(c chronicle.Config, params *nn.Params, b nn.Builder) *Chronicler {
	return &Chronicler{chronicle.New(b.In("chronicle"), c, 2*m.Encoder.Hidden), params, m}
}

// Save writes the ChronicleFile.
func (c *Chronicler) Save(dir string, inInt8 bool) error {
	head := chroniclerManifest{addition{Base: c.Base.stored}, c.Config}
	return head.save(filepath.Join(dir, ChronicleFile), Store(c.Params, inInt8), &head)
}

func (m *Model) parseChronicler(data []byte) (*Chronicler, error) {
	var head chroniclerManifest
	weights, err := head.parse(data, "set of heads", m, &head)
	if err := cmp.Or(err, head.Validate()); err != nil {
		return nil, err
	}
	params := new(nn.Params)
	c := m.NewChronicler(head.Config, params, params.From(weights))
	if err := cmp.Or(params.Err, weights.CheckAllUsed(params)); err != nil {
		return nil, err
	}
	chronicle.ExpandTables(params)
	return c, nil
}
