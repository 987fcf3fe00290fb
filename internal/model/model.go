// Package model joins the networks into one: an encoder whose single pass over
// a text serves the tagger and MulCo. It also reads and writes model folders.
package model

import (
	"errors"
	"fmt"

	"thence/internal/model/encoder"
	"thence/internal/model/mulco"
	"thence/internal/model/tagger"
	"thence/internal/nn"
	"thence/internal/subword"
)

// Config shapes a whole model.
type Config struct {
	// Base names the pretrained encoder that training started from.
	Base string `json:"base"`
	// Window is the most subwords that the encoder reads at once.
	Window  int            `json:"window"`
	Encoder encoder.Config `json:"encoder"`
	Tagger  tagger.Config  `json:"tagger"`
	MulCo   mulco.Config   `json:"mulco"`
}

// Validate tells why c describes no usable model.
func (c Config) Validate() error {
	for _, err := range []error{c.Encoder.Validate(), c.Tagger.Validate(), c.MulCo.Validate()} {
		if err != nil {
			return err
		}
	}
	if c.Window < minWindow || c.Window > c.Encoder.MaxLength() {
		return fmt.Errorf("window is %d, but must be from %d to %d for this encoder", c.Window, minWindow, c.Encoder.MaxLength())
	}
	return nil
}

// A Model is safe for concurrent use as long as nothing trains it.
type Model struct {
	Config  Config
	Params  *nn.Params
	Encoder *encoder.Model
	Tagger  *tagger.Model
	MulCo   *mulco.Model

	tokenizer     *subword.Tokenizer
	tokenizerJSON []byte
}

// New puts heads from the builder on an encoder, all of whose parameters are in params.
func New(c Config, params *nn.Params, enc *encoder.Model, heads nn.Builder, tokenizerJSON []byte) (*Model, error) {
	tokenizer, err := subword.Parse(tokenizerJSON)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", TokenizerFile, err)
	}
	if tokenizer.Size() > c.Encoder.Vocabulary {
		return nil, errors.New(TokenizerFile + " has more subwords than the encoder")
	}
	return &Model{
		Config:        c,
		Params:        params,
		Encoder:       enc,
		Tagger:        tagger.New(heads.In("tagger"), c.Tagger, c.Encoder.Hidden),
		MulCo:         mulco.New(heads.In("mulco"), c.MulCo, c.Encoder.Hidden),
		tokenizer:     tokenizer,
		tokenizerJSON: tokenizerJSON,
	}, nil
}
