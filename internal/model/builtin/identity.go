package builtin

import (
	"crypto/sha256"
	"encoding/hex"

	"thence/internal/model"
)

// An Identity tells one model from another, wherever each is kept.
type Identity struct {
	// SHA256 is that of the manifest, the weights, the tokenizer and any additions, end to end.
	SHA256 string `json:"sha256"`
	Base   string `json:"base"`
	Bytes  int    `json:"bytes"`
}

// Identify returns a model's identity, or why the model cannot be loaded.
func Identify(dir string) (Identity, error) {
	m, err := Or(dir)
	if err != nil {
		return Identity{}, err
	}
	digest, size := sha256.New(), 0
	for _, name := range []string{model.ManifestFile, model.WeightsFile, model.TokenizerFile} {
		data, err := ReadFile(dir, name)
		if err != nil {
			return Identity{}, err
		}
		digest.Write(data)
		size += len(data)
	}
	for _, name := range model.Additions {
		more, err := readAddition(dir, name)
		if err != nil {
			return Identity{}, err
		}
		digest.Write(more)
		size += len(more)
	}
	return Identity{SHA256: hex.EncodeToString(digest.Sum(nil)), Base: m.Config.Base, Bytes: size}, nil
}
