// Package model joins the networks into one: an encoder whose single pass over
// a text serves the tagger and MulCo, or one that reads questions for TDN. It
// also reads and writes model folders.
package model

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"thence/internal/model/encoder"
	"thence/internal/model/mulco"
	"thence/internal/model/subword"
	"thence/internal/model/tagger"
	"thence/internal/model/tdn"
	"thence/internal/nn"
	"thence/internal/solve/calibration"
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
	MulCo    mulco.Config   `json:"mulco,omitzero"`
	// Calibration is that of MulCo's links, if it has been fitted.
	Calibration calibration.Curves `json:"calibration,omitempty"`

	// TDN takes the place of the tagger and MulCo. It answers questions or, if
	// it has a scheme in Pairs, labels pairs of events.
	TDN   *tdn.Config   `json:"tdn,omitempty"`
	Pairs *mulco.Scheme `json:"tdn_pairs,omitempty"`
	// Partial says that it learned from an incomplete copy of TORQUE.
	Partial bool `json:"partial_training,omitempty"`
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
	if err := cmp.Or(c.Encoder.Validate(), c.validateNetwork(), c.Calibration.Validate()); err != nil {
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

func (c Config) validateNetwork() error {
	switch {
	case c.TDN == nil:
		return c.MulCo.Validate()
	case c.Tagger != nil || c.Pairs != nil && len(c.Pairs.Labels) == 0:
		return errors.New("TDN goes with no tagger, and needs labels for pairs")
	case c.Window < minTDNWindow:
		return fmt.Errorf("window is %d, but TDN needs at least %d", c.Window, minTDNWindow)
	case c.TDN.Layers() > c.Encoder.Layers:
		return fmt.Errorf("joined_layers is %d, but the encoder has only %d", c.TDN.Layers(), c.Encoder.Layers)
	case c.TDN.MarkAfter > c.Encoder.Layers-c.TDN.Layers():
		return fmt.Errorf("mark_after is %d, but the layers that TDN reads start at %d", c.TDN.MarkAfter, c.Encoder.Layers+1-c.TDN.Layers())
	}
	return c.TDN.Validate()
}

func (c Config) newTDN(b nn.Builder) *tdn.Model {
	labels := 0
	if c.Pairs != nil {
		labels = len(c.Pairs.Labels)
	}
	return tdn.New(b.In("tdn"), *c.TDN, c.Encoder.Hidden, c.Encoder.Heads, labels)
}

// A Model is safe for concurrent use as long as nothing trains it.
type Model struct {
	Config  Config
	Params  *nn.Params
	Encoder *encoder.Model
	Tagger  *tagger.Model
	MulCo   *mulco.Model // nil if it has TDN
	TDN     *tdn.Model
	// Parser tags and parses for this model: itself, if it has a tagger. Else
	// whoever loads it must name another.
	Parser *Model
	// Chronicler reads chronologies for this model. If it has none of its own,
	// whoever loads it must name another's.
	Chronicler *Chronicler
	// Finder finds the happening that a phrase of a question means. It too may be another's.
	Finder *Matcher
	// Forms reads what a question asks, and may be another's likewise.
	Forms *FormReader
	// Joiner says which lines of several documents tell one happening. It is nil if the model has none of its own.
	Joiner *Joiner

	pretrained *pretrained // if the graphs need it

	stored  uint32                 // the checksum of the weights file that it was loaded from
	reader  func() (*Model, error) // loads its adapter
	adapter *Adapter               // if it is one

	tokenizer     *subword.Tokenizer
	tokenizerJSON []byte
}

// Schemes returns the labels that the model can give to pairs.
func (m *Model) Schemes() []mulco.Scheme {
	switch {
	case m.MulCo != nil:
		return m.MulCo.Schemes
	case m.Config.Pairs != nil:
		return []mulco.Scheme{*m.Config.Pairs}
	}
	return nil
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
	if c.TDN != nil {
		m.TDN = c.newTDN(heads)
		return m, nil
	}
	if c.Tagger != nil {
		m.Tagger, m.Parser = tagger.New(heads.In("tagger"), *c.Tagger, c.Encoder.Hidden, tokenizer.IsWord), m
	}
	m.MulCo = mulco.New(heads.In("mulco"), c.MulCo, c.Encoder.Hidden)
	return m, nil
}
