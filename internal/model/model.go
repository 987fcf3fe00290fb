// Package model joins the networks into one: an encoder whose single pass over
// a text serves the tagger and MulCo. It also reads and writes model folders.
package model

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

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
	Window int `json:"window"`
	// Context is what MulCo's text branch reads with a sentence.
	Context string `json:"context"`
	// Features is where the graphs' nodes get their vectors from.
	Features string         `json:"features"`
	Encoder  encoder.Config `json:"encoder"`
	Tagger   *tagger.Config `json:"tagger,omitempty"` // nil in a model that only judges pairs
	MulCo    mulco.Config   `json:"mulco"`
}

// The contexts.
const (
	InWindow    = "window"    // whole sentences, as many as fit, so each is encoded once
	InHost      = "host"      // the sentence alone
	InNeighbour = "neighbour" // the sentence between those before and after it
)

// The sources of features.
const (
	Shared     = "shared"     // the text branch's vectors
	Pretrained = "pretrained" // each sentence alone, through the encoder as it was before training
)

// Defaults has the settings that a manifest may leave out.
func Defaults() Config { return Config{Context: InWindow, Features: Shared, MulCo: mulco.Defaults()} }

// Validate tells why c describes no usable model.
func (c Config) Validate() error {
	if err := cmp.Or(c.Encoder.Validate(), c.MulCo.Validate()); err != nil {
		return err
	}
	if c.Tagger != nil {
		if err := c.Tagger.Validate(); err != nil {
			return err
		}
	}
	if !slices.Contains([]string{InWindow, InHost, InNeighbour}, c.Context) {
		return fmt.Errorf("context is %q, but must be window, host or neighbour", c.Context)
	}
	if c.Features != Shared && c.Features != Pretrained {
		return fmt.Errorf("features is %q, but must be shared or pretrained", c.Features)
	}
	if c.Tagger != nil && (c.Context != InWindow || c.Features != Shared) {
		return errors.New("a model with a tagger reads each text once, so its context must be window and its features shared")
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
	// Parser tags and parses for this model: itself, if it has a tagger. Else
	// whoever loads it must name another.
	Parser *Model

	pretrained *pretrained // if the graphs need it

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
	m := &Model{
		Config:        c,
		Params:        params,
		Encoder:       enc,
		tokenizer:     tokenizer,
		tokenizerJSON: tokenizerJSON,
	}
	if c.Tagger != nil {
		m.Tagger, m.Parser = tagger.New(heads.In("tagger"), *c.Tagger, c.Encoder.Hidden, tokenizer.IsWord), m
	}
	m.MulCo = mulco.New(heads.In("mulco"), c.MulCo, c.Encoder.Hidden)
	return m, nil
}
