package model

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"

	"thence/internal/model/encoder"
	"thence/internal/model/match"
	"thence/internal/nn"
)

// A Matcher is a network that finds the happening which some words mean, on the
// encoder of the model that declared it.
type Matcher struct {
	*match.Model
	Params *nn.Params
	base   uint32

	// Learning to parse costs an encoder its sense of what sentences mean. LoRA
	// that undoes most of that training gives it back.
	restored *encoder.Model
	undoing  nn.Params
}

type matcherManifest struct {
	addition
	match.Config
}

// NewMatcher declares one for m in params, through b. m must have been loaded.
func (m *Model) NewMatcher(c match.Config, params *nn.Params, b nn.Builder) *Matcher {
	x := new(Matcher)
	x.declare(m, c, params, b, x.undoing.Random(0))
	return x
}

func (x *Matcher) declare(m *Model, c match.Config, params *nn.Params, b, undoing nn.Builder) {
	x.Params, x.base, x.restored = params, m.stored, m.Encoder.Clone()
	if c.Rank > 0 {
		x.restored.Adapt(undoing, 0, c.Rank)
	}
	encode := func(texts [][]string) []*nn.Tensor { return m.encodeWords(x.restored, x.restored.Layers, texts) }
	x.Model = match.New(b.In("match"), c, m.Encoder.Hidden, m.embedWords, encode)
}

// Restore brings the matcher's encoder near the pretrained one that it was made from.
func (x *Matcher) Restore(pretrained *encoder.Model) error { return x.restored.Approach(pretrained) }

// Save writes the FinderFile of a model folder.
func (x *Matcher) Save(dir string, inInt8 bool) error {
	head, weights := matcherManifest{addition{Base: x.base}, x.Config}, Store(x.Params, inInt8)
	maps.Copy(weights, Store(&x.undoing, inInt8))
	return head.save(filepath.Join(dir, FinderFile), weights, &head)
}

func (m *Model) parseMatcher(data []byte) (*Matcher, error) {
	var head matcherManifest
	weights, err := head.parse(data, "matcher", m, &head)
	if err := cmp.Or(err, head.Validate()); err != nil {
		return nil, err
	}
	x, params := new(Matcher), new(nn.Params)
	x.declare(m, head.Config, params, params.From(weights), x.undoing.From(weights))
	if err := cmp.Or(params.Err, x.undoing.Err, weights.CheckAllUsed(&nn.Params{List: slices.Concat(params.List, x.undoing.List)})); err != nil {
		return nil, err
	}
	params.Expand() // Its layers are too narrow to gain from int8.
	return x, nil
}
