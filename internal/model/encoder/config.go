package encoder

import (
	"encoding/json"
	"errors"
	"fmt"
)

// The families, by their model_type. DeBERTa-v3 has that of v2.
const (
	bert      = "bert"
	roberta   = "roberta"
	deberta   = "deberta"
	debertaV2 = "deberta-v2"
)

// Config is the part of a Hugging Face config.json that shapes an encoder.
type Config struct {
	Family       string  `json:"model_type"`
	Vocabulary   int     `json:"vocab_size"`
	Hidden       int     `json:"hidden_size"`
	Layers       int     `json:"num_hidden_layers"`
	Heads        int     `json:"num_attention_heads"`
	FeedForward  int     `json:"intermediate_size"`
	Activation   string  `json:"hidden_act"`
	Positions    int     `json:"max_position_embeddings"`
	PositionKind string  `json:"position_embedding_type"`
	TokenTypes   int     `json:"type_vocab_size"`
	PadID        int     `json:"pad_token_id"`
	NormEpsilon  float32 `json:"layer_norm_eps"`
	Dropout      float32 `json:"hidden_dropout_prob"`
	Relative
}

// ParseConfig reads a config.json, with the defaults of the transformers library.
func ParseConfig(data []byte) (Config, error) {
	c := Config{Activation: "gelu", PositionKind: "absolute", TokenTypes: 2, PadID: 1, NormEpsilon: 1e-12, Dropout: 0.1}
	if err := json.Unmarshal(data, &c); err != nil {
		return c, err
	}
	if c.isDeBERTa() {
		return parseDeBERTa(data)
	}
	c.Relative = Relative{}
	return c, c.Validate()
}

// Validate tells why c describes no encoder that this package can run.
func (c Config) Validate() error {
	switch {
	case c.Family != bert && c.Family != roberta && !c.isDeBERTa():
		return fmt.Errorf("model_type %q is not supported: use a bert, roberta, deberta or deberta-v2 model", c.Family)
	case c.Activation != "gelu":
		return fmt.Errorf("hidden_act %q is not supported, only gelu", c.Activation)
	case c.PositionKind != "absolute":
		return fmt.Errorf("position_embedding_type %q is not supported, only absolute", c.PositionKind)
	case min(c.Vocabulary, c.Hidden, c.Layers, c.Heads, c.FeedForward, c.TokenTypes+1, c.MaxLength(), c.PadID+1) <= 0,
		c.TokenTypes == 0 && !c.isDeBERTa():
		return errors.New("a size of the encoder is missing or not positive")
	case c.Hidden%c.Heads != 0:
		return fmt.Errorf("hidden_size %d is not a multiple of num_attention_heads %d", c.Hidden, c.Heads)
	case c.NormEpsilon <= 0 || c.Dropout < 0 || c.Dropout >= 1:
		return errors.New("layer_norm_eps or hidden_dropout_prob is out of range")
	case c.isDeBERTa():
		return c.validateRelative()
	}
	return nil
}

// MaxLength is the most tokens that one sequence may have.
func (c Config) MaxLength() int { return c.Positions - c.firstPosition() }

// RoBERTa counts positions from just after its padding id.
func (c Config) firstPosition() int {
	if c.Family == roberta {
		return c.PadID + 1
	}
	return 0
}
