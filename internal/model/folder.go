package model

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"thence/internal/files/atomicfile"
	"thence/internal/model/encoder"
	"thence/internal/nn"
	"thence/internal/solve/calibration"
)

// The files of a model folder.
const (
	ManifestFile  = "model.json"
	WeightsFile   = "model.safetensors"
	TokenizerFile = "tokenizer.json"
	DocumentsFile = "documents.txt"          // the ids of those trained on; not needed to load the model
	AdapterFile   = "questions.safetensors"  // only in a model that has an Adapter
	ChronicleFile = "chronology.safetensors" // only in a model that has a Chronicler of its own
	FinderFile    = "phrases.safetensors"    // only in a model that has a Finder of its own
	FormsFile     = "forms.safetensors"      // only in a model that has Forms of its own
	JoinerFile    = "merging.safetensors"    // only in a model that has a Joiner
)

// format is the version of the model folder that Save writes, and the newest that Load reads.
const format = 1

type manifest struct {
	Format int `json:"format"`
	// Checksums are CRC-32s by file name. They show damage, not tampering.
	Checksums map[string]uint32 `json:"crc32"`
	Config
}

// minInt8Values keeps small matrices at full precision, where rounding saves nothing.
const minInt8Values = 1 << 10

// Store returns parameters as a weights file holds them, with matrices in int8 if asked.
func Store(params *nn.Params, inInt8 bool) nn.Weights {
	weights := nn.Weights{}
	for _, p := range params.List {
		if inInt8 && len(p.Shape) == 2 && len(p.Data) >= minInt8Values {
			weights.SetInt8(p.Name, p.Tensor)
		} else {
			weights.SetFloats(p.Name, p.Shape, p.Data)
		}
	}
	return weights
}

// Save writes the model into an existing folder. The manifest comes last, so a
// folder that has one is whole.
func (m *Model) Save(dir string, inInt8 bool) error {
	var stored bytes.Buffer
	weights := Store(m.Params, inInt8)
	m.pretrained.storeChanged(weights, inInt8)
	if err := weights.Write(&stored); err != nil {
		return err
	}
	head := manifest{Format: format, Checksums: map[string]uint32{}, Config: m.Config}
	for name, data := range map[string][]byte{WeightsFile: stored.Bytes(), TokenizerFile: m.tokenizerJSON} {
		if err := atomicfile.WriteBytes(filepath.Join(dir, name), data); err != nil {
			return err
		}
		head.Checksums[name] = crc32.ChecksumIEEE(data)
	}
	return head.save(dir)
}

// SaveCalibration replaces that of the model in a folder.
func SaveCalibration(dir string, curves calibration.Curves) error {
	data, err := os.ReadFile(filepath.Join(dir, ManifestFile))
	if err != nil {
		return err
	}
	head, err := parseManifest(data)
	if err != nil {
		return fmt.Errorf("%s: %w", ManifestFile, err)
	}
	head.Calibration = curves
	return head.save(dir)
}

func (head manifest) save(dir string) error {
	data, err := json.MarshalIndent(head, "", " ")
	if err != nil {
		return err
	}
	return atomicfile.WriteBytes(filepath.Join(dir, ManifestFile), append(data, '\n'))
}

// LoadDir reads the model folder dir.
func LoadDir(dir string) (*Model, error) {
	m, err := Load(func(name string) ([]byte, error) {
		data, err := os.ReadFile(filepath.Join(dir, name))
		if errors.Is(err, fs.ErrNotExist) && !slices.Contains(Additions, name) {
			return nil, fmt.Errorf("%s is missing: a model is a folder that \"thence train\" has finished", name)
		}
		return data, err
	})
	if err != nil {
		return nil, fmt.Errorf("model %s: %w", dir, err)
	}
	return m, nil
}

// Load reads a model from the files that read returns, which it may keep.
func Load(read func(name string) ([]byte, error)) (*Model, error) {
	data, err := read(ManifestFile)
	if err != nil {
		return nil, err
	}
	head, err := parseManifest(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", ManifestFile, err)
	}
	files := map[string][]byte{}
	for _, name := range []string{WeightsFile, TokenizerFile} {
		if files[name], err = read(name); err != nil {
			return nil, err
		}
		if crc32.ChecksumIEEE(files[name]) != head.Checksums[name] {
			return nil, fmt.Errorf("%s is damaged: its checksum is not the one in %s", name, ManifestFile)
		}
	}
	weights, err := nn.ParseWeights(files[WeightsFile])
	if err != nil {
		return nil, fmt.Errorf("%s: %w", WeightsFile, err)
	}
	params, original := new(nn.Params), splitPretrained(weights)
	b := params.From(weights)
	m, err := New(head.Config, params, encoder.New(b, head.Encoder), b, files[TokenizerFile])
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(params.Err, weights.CheckAllUsed(params), m.loadPretrained(original)); err != nil {
		return nil, fmt.Errorf("%s: %w", WeightsFile, err)
	}
	if m.stored = head.Checksums[WeightsFile]; m.Tagger != nil {
		m.reader = sync.OnceValues(func() (*Model, error) { return loadAddition(read, AdapterFile, m.parseAdapter) })
		if m.Chronicler, err = loadAddition(read, ChronicleFile, m.parseChronicler); err == nil {
			m.Finder, err = loadAddition(read, FinderFile, m.parseMatcher)
		}
		if err == nil {
			m.Forms, err = loadAddition(read, FormsFile, m.parseFormReader)
		}
		if err == nil {
			m.Joiner, err = loadAddition(read, JoinerFile, m.parseJoiner)
		}
	}
	return m, err
}

func parseManifest(data []byte) (head manifest, err error) {
	// A newer format may give other fields other types, so its number is read alone.
	var version struct{ Format int }
	if err := json.Unmarshal(data, &version); err != nil {
		return head, fmt.Errorf("damaged: %w", err)
	}
	switch {
	case version.Format > format:
		return head, fmt.Errorf("the model has format %d, and this Thence reads up to format %d: upgrade Thence", version.Format, format)
	case version.Format < 1:
		return head, errors.New("not the manifest of a Thence model: it has no format")
	}
	head.Config = Defaults()
	if err := json.Unmarshal(data, &head); err != nil {
		return head, fmt.Errorf("damaged: %w", err)
	}
	return head, head.Validate()
}

// Checksum is that of the encoder's weights and its tokenizer.
func (m *Model) Checksum() uint32 {
	if m.adapter != nil {
		return m.stored
	}
	weights := nn.Weights{}
	for _, p := range m.Params.List {
		if _, inEncoder := encoder.Depth(p.Name); inEncoder {
			weights.SetFloats(p.Name, p.Shape, p.Data)
		}
	}
	return crc32.Update(weights.Checksum(), crc32.IEEETable, m.tokenizerJSON)
}

// DocumentIDs reads the content of a DocumentsFile.
func DocumentIDs(list []byte) []string {
	return strings.FieldsFunc(string(list), func(r rune) bool { return r == '\n' || r == '\r' })
}

// Stored is the checksum of the weights file that the model was loaded from.
func (m *Model) Stored() uint32 { return m.stored }
