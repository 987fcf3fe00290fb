package model

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"

	"thence/internal/files/atomicfile"
	"thence/internal/nn"
)

// Additions are the files that a model folder may lack. Each is trained later,
// on the model's finished weights.
var Additions = []string{AdapterFile, ChronicleFile, FinderFile, FormsFile, JoinerFile}

// additionFormat is the version of those files that we write, and the newest that we read.
const additionFormat = 1

// An addition is one file, whose manifest is JSON in the bytes of this tensor.
const manifestTensor = "manifest"

// An addition is how every such manifest starts.
type addition struct {
	Format   int    `json:"format"`
	Base     uint32 `json:"base_crc32"` // of the weights file that it was trained on
	Checksum uint32 `json:"crc32"`      // of the other tensors
}

// save writes weights with the manifest that a is part of.
func (a *addition) save(path string, weights nn.Weights, manifest any) error {
	a.Format, a.Checksum = additionFormat, weights.Checksum()
	head, err := json.Marshal(manifest)
	if err != nil {
		return err
	}
	weights.SetBytes(manifestTensor, head)
	return atomicfile.Write(path, weights.Write)
}

// parse fills in the manifest that a is part of, and returns the other tensors.
func (a *addition) parse(data []byte, kind string, base *Model, manifest any) (nn.Weights, error) {
	weights, err := nn.ParseWeights(data)
	if err != nil {
		return nil, err
	}
	err = json.Unmarshal(weights[manifestTensor].Data(), manifest)
	delete(weights, manifestTensor)
	switch {
	case a.Format > additionFormat:
		return nil, fmt.Errorf("the %s has format %d, and this Thence reads up to format %d: upgrade Thence", kind, a.Format, additionFormat)
	case err != nil || a.Checksum != weights.Checksum():
		return nil, fmt.Errorf("the file is no %s, or a damaged one", kind)
	case a.Base != base.stored:
		return nil, fmt.Errorf("the %s was trained on another %s: train it again, or remove it", kind, WeightsFile)
	}
	return weights, nil
}

// loadAddition returns nil if the model has no such file.
func loadAddition[T any](read func(name string) ([]byte, error), name string, parse func([]byte) (*T, error)) (*T, error) {
	data, err := read(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	loaded, err := parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return loaded, nil
}
