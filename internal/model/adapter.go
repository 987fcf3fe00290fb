package model

import (
	"cmp"
	"errors"
	"path/filepath"

	"thence/internal/model/tdn"
	"thence/internal/nn"
)

// An Adapter makes a whole model answer questions, and changes nothing else
// that it does: TDN, on its encoder with LoRA in the upper layers.
type Adapter struct {
	Window   int        `json:"window"`
	LoRAFrom int        `json:"lora_from"` // the number of layers below LoRA
	LoRARank int        `json:"lora_rank"`
	TDN      tdn.Config `json:"tdn"`
	Partial  bool       `json:"partial_training"` // as in Config
}

type adapterManifest struct {
	addition
	Adapter
}

// Adapt returns a model that answers questions, and that shares m's weights
// but for those that it declares in params through b. m must have been loaded.
func (m *Model) Adapt(a Adapter, params *nn.Params, b nn.Builder) (*Model, error) {
	c := Config{Base: m.Config.Base, Window: a.Window, Context: InWindow, Features: Shared, Encoder: m.Config.Encoder, TDN: &a.TDN, Partial: a.Partial}
	if err := c.Validate(); err != nil {
		return nil, err
	}
	if a.LoRAFrom < 0 || a.LoRARank < 1 {
		return nil, errors.New("an adapter's lora_rank must be positive, and its first layer not negative")
	}
	adapted := &Model{Config: c, Params: params, Encoder: m.Encoder.Clone(), Parser: m.Parser, adapter: &a, stored: m.stored, tokenizer: m.tokenizer}
	adapted.Encoder.Adapt(b, a.LoRAFrom, a.LoRARank)
	adapted.TDN = c.newTDN(b)
	return adapted, nil
}

// SaveAdapter writes the AdapterFile of a model that Adapt made.
func (m *Model) SaveAdapter(dir string, inInt8 bool) error {
	head := adapterManifest{addition{Base: m.stored}, *m.adapter}
	return head.save(filepath.Join(dir, AdapterFile), Store(m.Params, inInt8), &head)
}

// Reader returns the model that answers questions for m: itself, its adapter,
// or nil if there is none. An adapter is read on the first call.
func (m *Model) Reader() (*Model, error) {
	switch {
	case m.TDN != nil && m.Config.Pairs == nil:
		return m, nil
	case m.reader == nil:
		return nil, nil
	}
	return m.reader()
}

func (m *Model) parseAdapter(data []byte) (*Model, error) {
	var head adapterManifest
	weights, err := head.parse(data, "adapter", m, &head)
	if err != nil {
		return nil, err
	}
	params := new(nn.Params)
	adapted, err := m.Adapt(head.Adapter, params, params.From(weights))
	return adapted, cmp.Or(err, params.Err, weights.CheckAllUsed(params))
}
