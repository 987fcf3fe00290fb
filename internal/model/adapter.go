package model

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"thence/internal/files/atomicfile"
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

// adapterFormat is the version of AdapterFile that we write, and the newest that we read.
const adapterFormat = 1

// An adapter is one file, whose manifest is JSON in the bytes of this tensor.
const manifestTensor = "manifest"

type adapterManifest struct {
	Format   int    `json:"format"`
	Base     uint32 `json:"base_crc32"` // of the weights file that it was trained on
	Checksum uint32 `json:"crc32"`      // of the other tensors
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
	weights := Store(m.Params, inInt8)
	head, err := json.Marshal(adapterManifest{adapterFormat, m.stored, weights.Checksum(), *m.adapter})
	if err != nil {
		return err
	}
	weights.SetBytes(manifestTensor, head)
	return atomicfile.Write(filepath.Join(dir, AdapterFile), weights.Write)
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

func (m *Model) loadAdapter(read func(name string) ([]byte, error)) (*Model, error) {
	data, err := read(AdapterFile)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	adapted, err := m.parseAdapter(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", AdapterFile, err)
	}
	return adapted, nil
}

func (m *Model) parseAdapter(data []byte) (*Model, error) {
	weights, err := nn.ParseWeights(data)
	if err != nil {
		return nil, err
	}
	var head adapterManifest
	err = json.Unmarshal(weights[manifestTensor].Data(), &head)
	delete(weights, manifestTensor)
	switch {
	case head.Format > adapterFormat:
		return nil, fmt.Errorf("the adapter has format %d, and this Thence reads up to format %d: upgrade Thence", head.Format, adapterFormat)
	case err != nil || head.Checksum != weights.Checksum():
		return nil, errors.New("not an adapter, or a damaged one")
	case head.Base != m.stored:
		return nil, fmt.Errorf("the adapter was trained on another %s: train it again, or remove it", WeightsFile)
	}
	params := new(nn.Params)
	adapted, err := m.Adapt(head.Adapter, params, params.From(weights))
	return adapted, cmp.Or(err, params.Err, weights.CheckAllUsed(params))
}
