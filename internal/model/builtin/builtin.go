// Package builtin holds the model that is compiled into Thence. README.md
// beside this file is its model card.
//
// Its functions take a model's folder, or "" for the built-in model.
package builtin

import (
	"cmp"
	_ "embed" // for the model's files
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"thence/internal/model"
)

// Unlike an embed.FS, these are read where they lie, with no copy at start-up.
var (
	//go:embed files/model.json
	manifest []byte
	//go:embed files/model.safetensors
	weights []byte
	//go:embed files/tokenizer.json
	tokenizer []byte
	//go:embed files/documents.txt
	documents []byte
	//go:embed files/questions.safetensors
	adapter []byte
	//go:embed files/chronology.safetensors
	chronicler []byte
	//go:embed files/merging.safetensors
	joiner []byte
	//go:embed files/phrases.safetensors
	finder []byte
	//go:embed files/forms.safetensors
	forms []byte
)

// ReadFile returns one of a model's files, which must not be changed.
func ReadFile(dir, name string) ([]byte, error) {
	if dir != "" {
		return os.ReadFile(filepath.Join(dir, name))
	}
	data := map[string][]byte{
		model.ManifestFile: manifest, model.WeightsFile: weights,
		model.TokenizerFile: tokenizer, model.DocumentsFile: documents, model.AdapterFile: adapter,
		model.ChronicleFile: chronicler, model.FinderFile: finder, model.FormsFile: forms, model.JoinerFile: joiner,
	}[name]
	if data == nil {
		return nil, fs.ErrNotExist
	}
	return data, nil
}

// readAddition returns one of model.Additions, or nothing if the model lacks it.
func readAddition(dir, name string) ([]byte, error) {
	data, err := ReadFile(dir, name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return data, err
}

// Or returns the model in the folder dir, or else the built-in one, which also
// lends its parser, its chronicler and what reads questions to a model that lacks them.
func Or(dir string) (*model.Model, error) {
	if dir == "" {
		return load()
	}
	m, err := model.LoadDir(dir)
	if err != nil || m.Parser != nil && m.Chronicler != nil && m.Finder != nil && m.Forms != nil {
		return m, err
	}
	lender, err := load()
	if err != nil {
		return nil, err
	}
	m.Parser, m.Chronicler = cmp.Or(m.Parser, lender), cmp.Or(m.Chronicler, lender.Chronicler)
	m.Finder, m.Forms = cmp.Or(m.Finder, lender.Finder), cmp.Or(m.Forms, lender.Forms)
	return m, nil
}

var load = sync.OnceValues(func() (*model.Model, error) { return Copy("") })

// Copy loads a model anew. Unlike the built-in one that Or shares, it may be changed.
func Copy(dir string) (*model.Model, error) {
	if dir != "" {
		return model.LoadDir(dir)
	}
	m, err := model.Load(func(name string) ([]byte, error) { return ReadFile("", name) })
	if err != nil {
		return nil, fmt.Errorf("built-in model: %w", err)
	}
	return m, nil
}

// Stamp identifies a model, wherever it is kept. It is a checksum of the
// manifest, which holds those of the other files, and of any additions.
func Stamp(dir string) (string, error) {
	data, err := ReadFile(dir, model.ManifestFile)
	sum := crc32.ChecksumIEEE(data)
	for _, name := range model.Additions {
		more, additionErr := readAddition(dir, name)
		sum, err = crc32.Update(sum, crc32.IEEETable, more), cmp.Or(err, additionErr)
	}
	return fmt.Sprintf("%08x", sum), err
}

// TrainedOn returns the ids of the documents that a model was trained on.
func TrainedOn(dir string) ([]string, error) {
	list, err := ReadFile(dir, model.DocumentsFile)
	return model.DocumentIDs(list), err
}
