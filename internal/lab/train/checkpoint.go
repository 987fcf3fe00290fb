package train

import (
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"thence/internal/files/atomicfile"
	"thence/internal/nn"
)

// checkpointFormat is the version that we write, and the newest that we read.
const checkpointFormat = 1

// stateTensor is the name of the bytes, among a checkpoint's tensors, that
// hold its state as JSON. One file can be replaced atomically; two cannot.
const stateTensor = "state"

type state struct {
	Format int    `json:"format"`
	Done   int    `json:"steps_done"`
	Recipe string `json:"recipe"`
	// Data is a checksum of the corpora and the pretrained encoder.
	Data uint32 `json:"data"`
	// Checksum is that of the other tensors.
	Checksum uint32 `json:"crc32"`
	Record
}

// bestPrefix marks the tensors of the best state so far.
const bestPrefix = "best."

func (r *run) checkpoint() error {
	recipe, err := toml.Marshal(r.recipe)
	if err != nil {
		return err
	}
	weights := nn.Weights{}
	r.optimiser.Save(weights)
	for name, tensor := range r.best {
		weights[bestPrefix+name] = tensor
	}
	data, err := json.Marshal(state{checkpointFormat, r.done, string(recipe), r.data, weights.Checksum(), r.Record})
	if err != nil {
		return err
	}
	weights.SetBytes(stateTensor, data)
	return atomicfile.Write(filepath.Join(r.dir, checkpointFile), weights.Write)
}

// DataChecksum is that of the texts and labels that a recipe trains on.
func (r Recipe) DataChecksum(dataDir string) (uint32, error) {
	sources, err := loadSources(r, dataDir, nil)
	return checksum(sources, 0), err
}

// checksum adds texts and labels to a sum. It names each field, so that it
// stays the same when the types gain others.
func checksum(sources []source, sum uint32) uint32 {
	add := func(values ...any) { sum = crc32.Update(sum, crc32.IEEETable, fmt.Appendln(nil, values...)) }
	for _, s := range sources {
		for _, d := range s.documents {
			add(d.ID, d.Date, d.Text)
			for _, w := range slices.Concat(d.Sentences...) {
				add(w.Start, w.End, w.Lemma, w.POS, w.Tag, w.Head, w.Rel)
			}
			for _, e := range d.Events {
				add(e.ID, e.Start, e.End, e.Class)
			}
			for _, t := range d.Times {
				add(t.ID, t.Start, t.End, t.Type, t.Value)
			}
			for _, l := range d.Links {
				add(l.From, l.To, l.Scheme, l.Label)
			}
			for _, p := range d.Passages {
				add(p.ID, p.Text)
				for bundle, questions := range p.Bundles {
					for _, q := range questions {
						add(bundle, q.Text, q.Answer)
					}
				}
			}
		}
	}
	return sum
}

// resume goes back to the folder's checkpoint, if it has one.
func (r *run) resume() error {
	path := filepath.Join(r.dir, checkpointFile)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	if err := r.restore(data); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

func (r *run) restore(data []byte) error {
	weights, err := nn.ParseWeights(data)
	if err != nil {
		return err
	}
	var s state
	err = json.Unmarshal(weights[stateTensor].Data(), &s)
	delete(weights, stateTensor)
	switch {
	case s.Format > checkpointFormat:
		return fmt.Errorf("the checkpoint has format %d, and this Thence reads up to format %d: upgrade Thence", s.Format, checkpointFormat)
	case err != nil || s.Checksum != weights.Checksum() || s.Done < 0:
		return errors.New("not a checkpoint, or a damaged one: remove it to start again")
	}
	if err := r.recipe.SameAs(s.Recipe); err != nil {
		return fmt.Errorf("the checkpoint comes from %w: use the same recipe, or choose another folder", err)
	}
	if s.Data != r.data {
		return errors.New("the checkpoint comes from other data or another encoder: use the same files, or choose another folder")
	}
	r.done, r.Record, r.best = s.Done, s.Record, nn.Weights{}
	for name, tensor := range weights {
		if plain, ok := strings.CutPrefix(name, bestPrefix); ok {
			r.best[plain] = tensor
		}
	}
	return r.optimiser.Restore(weights)
}

// SameAs tells in which part a recipe in TOML would teach something else than r.
func (r Recipe) SameAs(stored string) error {
	was := defaultRecipe()
	if _, err := Decode([]byte(stored), &was); err != nil {
		return fmt.Errorf("a recipe that cannot be read (%w)", err)
	}
	was.Memory, was.Output = r.Memory, r.Output
	if r.From != "" {
		was = was.withShapeOf(r)
	}
	for _, field := range reflect.VisibleFields(reflect.TypeFor[Recipe]()) {
		text := func(r Recipe) []byte { return fmt.Append(nil, reflect.ValueOf(r).FieldByIndex(field.Index)) }
		if !slices.Equal(text(was), text(r)) {
			return fmt.Errorf("a recipe that differs in %q", field.Tag.Get("toml"))
		}
	}
	return nil
}

// Discard removes a run's checkpoint, and its folder if nothing else is in it.
func Discard(dir string) error {
	err := os.Remove(filepath.Join(dir, checkpointFile))
	_ = os.Remove(dir) // It fails unless the folder is empty.
	return err
}
