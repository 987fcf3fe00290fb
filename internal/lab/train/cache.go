package train

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"thence/internal/files/atomicfile"
	"thence/internal/model"
	"thence/internal/model/tdn"
	"thence/internal/nn"
)

// A cache keeps what the parts of the encoder that never change make of each
// window. They run without dropout, so that is the same in every epoch and run.
type cache struct {
	model  *model.Model
	mode   nn.Mode
	frozen int    // layers
	onGPU  bool   // where computing costs less than fetching
	dir    string // shared with other runs; empty for none
	owner  string // what else the values depend on
	room   int64  // bytes
	kept   map[string]*nn.Tensor
}

func newCache(r Recipe, m *model.Model, threads int) cache {
	frozen := min(r.Encoder.FreezeLayers, m.Encoder.Layers)
	if m.TDN != nil {
		frozen = min(frozen, m.SkippableLayers())
	}
	return cache{
		model: m, mode: nn.Mode{Threads: threads, BFloat16: r.Training.BFloat16},
		frozen: frozen, onGPU: r.Memory.GPU,
		dir: r.Memory.CacheDir, owner: fmt.Sprint(m.Checksum(), m.Config.Encoder, r.Training.BFloat16, r.roundedLayers(m.Encoder.Layers)),
		room: min(r.Memory.CacheMB, 1<<40) << 20, kept: map[string]*nn.Tensor{},
	}
}

// encode returns a row for each word of the windows.
func (c *cache) encode(t *nn.Tape, windows []model.Window) *nn.Tensor {
	if c.frozen == 0 {
		return c.model.Encode(t, windows...)
	}
	return c.model.EncodeFrom(t, c.input(t, windows), c.frozen, windows...)
}

// deliberate returns TDN's logits.
func (c *cache) deliberate(t *nn.Tape, bundles ...model.Bundle) tdn.Logits {
	return c.model.DeliberateFrom(t, c.input(t, model.WindowsOf(bundles)), c.frozen, bundles...)
}

// input returns that of the first layer that is not frozen.
func (c *cache) input(t *nn.Tape, windows []model.Window) *nn.Tensor {
	if c.frozen == 0 {
		return c.model.EncodeUpTo(t, 0, windows...)
	}
	if c.onGPU {
		return t.Steadily(func() *nn.Tensor { return c.model.EncodeUpTo(t, c.frozen, windows...) })
	}
	lower := make([]*nn.Tensor, len(windows))
	for i, w := range windows {
		lower[i] = c.lower(w)
	}
	return t.Stack(lower...)
}

// lower returns the output of the frozen layers, and keeps it while there is room.
func (c *cache) lower(w model.Window) *nn.Tensor {
	key := fmt.Sprint(c.frozen, " layers of ", w.Key())
	if x, ok := c.kept[key]; ok {
		return x
	}
	x := c.stored(key, w.Tokens(), func(t *nn.Tape) *nn.Tensor { return c.model.EncodeUpTo(t, c.frozen, w) })
	if bytes := 4 * int64(len(x.Data)); bytes <= c.room {
		c.kept[key], c.room = x, c.room-bytes
	}
	return x
}

// features returns the graphs' features of a sentence's words.
func (c *cache) features(alone model.Window) *nn.Tensor {
	sentence := alone.Sentences[0]
	key := "features of " + alone.Key()
	for _, word := range sentence {
		key += " " + word.Text
	}
	return c.stored(key, len(sentence), func(t *nn.Tape) *nn.Tensor { return c.model.NodeFeatures(t, alone) })
}

// stored returns what compute does, from the folder if it can. A file that is
// missing, damaged or cannot be written costs only time.
func (c *cache) stored(key string, rows int, compute func(*nn.Tape) *nn.Tensor) *nn.Tensor {
	shape := []int{rows, c.model.Encoder.Hidden}
	path := filepath.Join(c.dir, fmt.Sprintf("%x.safetensors", sha256.Sum256([]byte(c.owner+key))))
	if c.dir != "" {
		if values := readCached(path, shape); values != nil {
			return nn.Constant(shape[0], shape[1], values)
		}
	}
	t := nn.NewTape(c.mode)
	defer t.Release()
	values := slices.Clone(compute(t).Values())
	if c.dir != "" && os.MkdirAll(c.dir, 0o777) == nil {
		file := nn.Weights{}
		file.SetFloats("", shape, values)
		_ = atomicfile.Write(path, nn.Weights{fmt.Sprint(file.Checksum()): file[""]}.Write)
	}
	return nn.Constant(shape[0], shape[1], values)
}

// readCached reads a file whose one tensor is named after its checksum.
func readCached(path string, shape []int) []float32 {
	data, _ := os.ReadFile(path)
	file, _ := nn.ParseWeights(data)
	values, _ := file.Floats(fmt.Sprint(file.Checksum()), shape)
	return values
}
