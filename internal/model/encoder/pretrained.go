package encoder

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"thence/internal/nn"
)

const layerPrefix = "encoder.layer."

// WordTable is the name of the parameter that has a row for each subword.
const WordTable = "embeddings.word_embeddings.weight"

// Load declares the encoder that a Hugging Face model folder holds, with its
// pretrained values.
func Load(params *nn.Params, dir string) (*Model, error) {
	configPath, weightsPath := filepath.Join(dir, "config.json"), filepath.Join(dir, "model.safetensors")
	data, err := os.ReadFile(configPath)
	if err != nil {
		return nil, err
	}
	config, err := ParseConfig(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", configPath, err)
	}
	if data, err = os.ReadFile(weightsPath); err != nil {
		return nil, err
	}
	stored, err := nn.ParseWeights(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", weightsPath, err)
	}
	// Checkpoints with a task head put the encoder under the family's name,
	// and the oldest have TensorFlow's names for a norm's parameters.
	oldNames := strings.NewReplacer("LayerNorm.gamma", "LayerNorm.weight", "LayerNorm.beta", "LayerNorm.bias")
	weights := make(nn.Weights, len(stored))
	for name, tensor := range stored {
		weights[oldNames.Replace(strings.TrimPrefix(name, config.Family+"."))] = tensor
	}
	m := New(params.From(weights), config)
	if params.Err != nil {
		return nil, fmt.Errorf("%s: %w", weightsPath, params.Err)
	}
	return m, nil
}

// Depth tells how far up an encoder the named parameter lies: 0 for the
// embeddings, 1 for the first layer. It reports false for other parameters.
func Depth(name string) (depth int, ok bool) {
	rest, inLayer := strings.CutPrefix(name, layerPrefix)
	if !inLayer {
		return 0, strings.HasPrefix(name, "embeddings.")
	}
	number, _, _ := strings.Cut(rest, ".")
	layer, err := strconv.Atoi(number)
	return layer + 1, err == nil
}
