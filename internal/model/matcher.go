package model

import (
	"cmp"
	"path/filepath"

	"thence/internal/model/match"
	"thence/internal/nn"
)

// A Matcher is a network that finds the happening which some words mean, on the
// embeddings of the model that declared it.
type Matcher struct {
	*match.Model
	Params *nn.Params
	base   uint32
}

type matcherManifest struct {
	addition
	match.Config
}

// NewMatcher declares one for m in params, through b. m must have been loaded.
func (m *Model) NewMatcher(c match.Config, params *nn.Params, b nn.Builder) *Matcher {
	return &Matcher{match.New(b.In("match"), c, m.Encoder.Hidden, m.embedWords), params, m.stored}
}

// embedWords returns the mean of each word's subwords, with no context.
func (m *Model) embedWords(t *nn.Tape, words []string) *nn.Tensor {
	var ids []int
	lengths := make([]int, len(words))
	for i, w := range words {
		pieces := m.tokenizer.AppendWord(nil, plainQuotes.Replace(w), true)
		lengths[i] = min(len(pieces), maxWordPieces)
		for _, id := range pieces[:lengths[i]] {
			ids = append(ids, int(id))
		}
	}
	return t.Mean(m.Encoder.Subwords(t, ids), nn.Runs(lengths))
}

// Save writes the matcher as the named file of a model folder.
func (x *Matcher) Save(dir, name string, inInt8 bool) error {
	head := matcherManifest{addition{Base: x.base}, x.Config}
	return head.save(filepath.Join(dir, name), Store(x.Params, inInt8), &head)
}

func (m *Model) parseMatcher(data []byte) (*Matcher, error) {
	var head matcherManifest
	weights, err := head.parse(data, "matcher", m, &head)
	if err := cmp.Or(err, head.Validate()); err != nil {
		return nil, err
	}
	params := new(nn.Params)
	x := m.NewMatcher(head.Config, params, params.From(weights))
	if err := cmp.Or(params.Err, weights.CheckAllUsed(params)); err != nil {
		return nil, err
	}
	params.Expand() // Its layers are too narrow to gain from int8.
	return x, nil
}
