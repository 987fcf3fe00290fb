package encoder

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"thence/internal/model/pytorch"
	"thence/internal/nn"
)

const layerPrefix = "encoder.layer."

// WordTable is the name of the parameter that has a row for each subword.
const WordTable = "embeddings.word_embeddings.weight"

// Load declares the encoder that a Hugging Face model folder holds, with its
// pretrained values.
func Load(params *nn.Params, dir string) (*Model, error) {
	configPath := filepath.Join(dir, "config.json")
	data, err := os.ReadFile(configPath)
	if err != nil {
		return nil, err
	}
	config, err := ParseConfig(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", configPath, err)
	}
	weightsPath, parse := filepath.Join(dir, "model.safetensors"), nn.ParseWeights
	if data, err = os.ReadFile(weightsPath); errors.Is(err, fs.ErrNotExist) {
		weightsPath, parse = filepath.Join(dir, "pytorch_model.bin"), pytorch.Parse
		data, err = os.ReadFile(weightsPath)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s has neither model.safetensors nor pytorch_model.bin", dir)
	} else if err != nil {
		return nil, err
	}
	stored, err := parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", weightsPath, err)
	}
	weights, err := ownNames(stored, config)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", weightsPath, err)
	}
	m := New(params.From(weights), config)
	if params.Err != nil {
		return nil, fmt.Errorf("%s: %w", weightsPath, params.Err)
	}
	return m, nil
}

// olderNames are TensorFlow's for a norm's parameters, and the original DeBERTa's.
var olderNames = strings.NewReplacer(
	"LayerNorm.gamma", "LayerNorm.weight", "LayerNorm.beta", "LayerNorm.bias",
	".q_bias", ".query_proj.bias", ".v_bias", ".value_proj.bias", ".pos_proj.", ".pos_key_proj.", ".pos_q_proj.", ".pos_query_proj.",
)

// ownNames returns a checkpoint's tensors as New asks for them.
func ownNames(stored nn.Weights, c Config) (nn.Weights, error) {
	// Checkpoints with a task head put the encoder under the family's name.
	prefix := strings.TrimSuffix(c.Family, "-v2") + "."
	weights := make(nn.Weights, len(stored))
	for name, tensor := range stored {
		weights[olderNames.Replace(strings.TrimPrefix(name, prefix))] = tensor
	}
	if c.Family == deberta {
		return weights, splitProjections(weights, c)
	}
	return weights, nil
}

// Depth tells how far up an encoder the named parameter lies: 0 for the
// embeddings, of distances too, and 1 for the first layer. It reports false for
// other parameters.
func Depth(name string) (depth int, ok bool) {
	rest, inLayer := strings.CutPrefix(name, layerPrefix)
	if !inLayer {
		return 0, strings.HasPrefix(name, "embeddings.") || strings.HasPrefix(name, distanceTable) || strings.HasPrefix(name, distanceNorm)
	}
	number, _, _ := strings.Cut(rest, ".")
	layer, err := strconv.Atoi(number)
	return layer + 1, err == nil
}
