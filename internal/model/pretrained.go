package model

import (
	"bytes"
	"maps"
	"strings"

	"thence/internal/model/encoder"
	"thence/internal/nn"
)

// pretrainedPrefix marks, in a weights file, the first value of a tensor that
// training has changed.
const pretrainedPrefix = "pretrained."

// pretrained is a model's encoder as it was before training.
type pretrained struct {
	*encoder.Model
	params nn.Params
}

// KeepPretrained copies the encoder as it now is, if the model will need it
// after training.
func (m *Model) KeepPretrained() error { return m.loadPretrained(Store(m.Params, false)) }

func (m *Model) loadPretrained(weights nn.Weights) error {
	if m.Config.Features != Pretrained || m.MulCo == nil || !m.MulCo.Method.ReadsGraphs() {
		return nil
	}
	m.pretrained = new(pretrained)
	m.pretrained.Model = encoder.New(m.pretrained.params.From(weights), m.Config.Encoder)
	return m.pretrained.params.Err
}

// storeChanged adds to a model's weights the tensors of p that differ from
// them.
func (p *pretrained) storeChanged(weights nn.Weights, inInt8 bool) {
	if p == nil {
		return
	}
	for name, tensor := range Store(&p.params, inInt8) {
		if !bytes.Equal(tensor.Data(), weights[name].Data()) {
			weights[pretrainedPrefix+name] = tensor
		}
	}
}

// splitPretrained undoes storeChanged, and returns the weights as they first were.
func splitPretrained(weights nn.Weights) nn.Weights {
	original := maps.Clone(weights)
	for name, tensor := range weights {
		if plain, ok := strings.CutPrefix(name, pretrainedPrefix); ok {
			original[plain] = tensor
			delete(weights, name)
		}
	}
	return original
}

// NodeFeatures returns a row for each word of the windows: its mean over its
// subwords and over the last two layers of the pretrained encoder. A model that
// keeps no copy of that gives the right features only until it is trained.
func (m *Model) NodeFeatures(t *nn.Tape, windows ...Window) *nn.Tensor {
	e, sequences := m.Encoder, sequencesOf(windows)
	if m.pretrained != nil {
		e = m.pretrained.Model
	}
	return t.Scope(func() *nn.Tensor {
		lower := e.Through(t, e.Embed(t, sequences), sequences, 0, e.Layers-1)
		last := e.Through(t, lower, sequences, e.Layers-1, e.Layers)
		return t.Mean(t.Scale(t.Add(lower, last), 0.5), wordsOf(windows))
	})
}
