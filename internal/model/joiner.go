package model

import (
	"cmp"
	"path/filepath"

	"thence/internal/model/same"
	"thence/internal/nn"
)

// A Joiner is the network that says whether two lines tell one happening, on the
// embeddings of the model that declared it.
type Joiner struct {
	*same.Model
	Params *nn.Params
	base   uint32
}

type joinerManifest struct {
	addition
	same.Config
}

// NewJoiner declares one for m in params, through b. m must have been loaded.
func (m *Model) NewJoiner(c same.Config, params *nn.Params, b nn.Builder) *Joiner {
	return &Joiner{same.New(b.In("same"), c, m.Encoder.Hidden, m.embedWords), params, m.stored}
}

// Save writes the JoinerFile.
func (j *Joiner) Save(dir string, inInt8 bool) error {
	head := joinerManifest{addition{Base: j.base}, j.Config}
	return head.save(filepath.Join(dir, JoinerFile), Store(j.Params, inInt8), &head)
}

func (m *Model) parseJoiner(data []byte) (*Joiner, error) {
	var head joinerManifest
	weights, err := head.parse(data, "network for merging", m, &head)
	if err := cmp.Or(err, head.Validate()); err != nil {
		return nil, err
	}
	params := new(nn.Params)
	j := m.NewJoiner(head.Config, params, params.From(weights))
	if err := cmp.Or(params.Err, weights.CheckAllUsed(params)); err != nil {
		return nil, err
	}
	params.Expand() // Its layers are too narrow to gain from int8.
	return j, nil
}
