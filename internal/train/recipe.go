package train

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"thence/internal/corpus"
	"thence/internal/model/mulco"
)

// A Recipe says everything about a training run. docs/training.md describes each key.
type Recipe struct {
	Seed         uint64              `toml:"seed"`
	From         string              `toml:"from"`
	Encoder      EncoderRecipe       `toml:"encoder"`
	Tagger       TaggerRecipe        `toml:"tagger"`
	MulCo        mulco.Config        `toml:"mulco"`
	Distillation mulco.DistillConfig `toml:"distillation"`
	Loss         LossWeights         `toml:"loss"`
	Training     Settings            `toml:"training"`
	Data         map[string]Source   `toml:"data"`
	Memory       Memory              `toml:"memory"`
	Output       Output              `toml:"output"`
}

// EncoderRecipe says which pretrained encoder to start from, and how to use it.
type EncoderRecipe struct {
	Name         string            `toml:"name"`
	SHA256       map[string]string `toml:"sha256"`
	Window       int               `toml:"window"`
	Embeddings   string            `toml:"embeddings"`
	FreezeLayers int               `toml:"freeze_layers"`
	LoRARank     int               `toml:"lora_rank"`
}

// The ways to train the encoder's embeddings.
const (
	embeddingsDense  = "dense"  // every row at every step, as PyTorch does
	embeddingsSparse = "sparse" // only the rows of a step's subwords
	embeddingsFrozen = "frozen"
)

// TaggerRecipe is the part of a tagger's shape that does not come from the data.
type TaggerRecipe struct {
	Size    int     `toml:"size"`
	Dropout float32 `toml:"dropout"`
}

// LossWeights say how much each task counts.
type LossWeights struct {
	Trees        float32 `toml:"trees"`
	Events       float32 `toml:"events"`
	Times        float32 `toml:"times"`
	Start        float32 `toml:"start"`
	Dense        float32 `toml:"dense"`
	Discourse    float32 `toml:"discourse"`
	TimeML       float32 `toml:"timeml"`
	Distillation float32 `toml:"distillation"`
}

func (w LossWeights) ofScheme(name string) float32 {
	return map[string]float32{
		corpus.SchemeStart: w.Start, corpus.SchemeDense: w.Dense,
		corpus.SchemeDiscourse: w.Discourse, corpus.SchemeTimeML: w.TimeML,
	}[name]
}

// Settings steer the optimiser.
type Settings struct {
	StepTokens    int     `toml:"step_tokens"`
	PassageTokens int     `toml:"passage_tokens"`
	EncoderRate   float64 `toml:"encoder_rate"`
	LayerDecay    float64 `toml:"layer_decay"`
	HeadRate      float64 `toml:"head_rate"`
	Warmup        float64 `toml:"warmup"`
	Schedule      string  `toml:"schedule"`
	WeightDecay   float64 `toml:"weight_decay"`
	Clip          float64 `toml:"clip"`
	BFloat16      bool    `toml:"bfloat16"`
	UseExcluded   bool    `toml:"use_excluded"`
}

// A Source is one or more corpora whose training documents are read together.
type Source struct {
	Corpora   []string `toml:"corpora"`
	Epochs    float64  `toml:"epochs"`
	Until     float64  `toml:"until"`
	SkipLinks bool     `toml:"skip_links"`
	OwnTrees  bool     `toml:"own_trees"`
}

// Memory trades memory against time. It has no bearing on what the model learns.
type Memory struct {
	Recompute bool  `toml:"recompute"`
	CacheMB   int64 `toml:"cache_mb"`
}

// Output says what a run writes. It has no such bearing either.
type Output struct {
	Int8            bool `toml:"int8"`
	CheckpointSteps int  `toml:"checkpoint_steps"`
}

func defaultRecipe() Recipe {
	return Recipe{
		Seed:         1,
		Encoder:      EncoderRecipe{Window: 256, Embeddings: embeddingsSparse},
		Tagger:       TaggerRecipe{Size: 256, Dropout: 0.1},
		MulCo:        mulco.Config{GraphSize: 128, GraphLayers: 2, Hidden: 256, Dropout: 0.1},
		Distillation: mulco.DistillConfig{Hops: 1, Size: 768, Projection: 2048, Temperature: 0.9, Pairs: 16},
		Loss:         LossWeights{Trees: 1, Events: 1, Times: 1, Start: 1, Dense: 1, Discourse: 1, TimeML: 1, Distillation: 1},
		Training: Settings{
			StepTokens: 768, PassageTokens: 1024, EncoderRate: 5e-5, LayerDecay: 1, HeadRate: 1e-3,
			Warmup: 0.05, Schedule: "linear", WeightDecay: 0.01, Clip: 1,
		},
		Memory: Memory{CacheMB: 4096},
		Output: Output{CheckpointSteps: 200},
	}
}

// ErrSetting marks a fault in a key=value setting, not in the recipe file.
var ErrSetting = errors.New("--set")

// ReadRecipe reads a recipe file, then applies settings such as "encoder.window=128".
func ReadRecipe(path string, settings []string) (Recipe, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return Recipe{}, err
	}
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	r := defaultRecipe()
	if line, err := decode(data, &r); err != nil {
		return r, fmt.Errorf("%s:%d: %w", path, line, err)
	}
	for _, setting := range settings {
		if err := r.set(setting); err != nil {
			return r, fmt.Errorf("%w %s: %w", ErrSetting, setting, err)
		}
	}
	if err := r.validate(); err != nil {
		return r, fmt.Errorf("%s: %w", path, err)
	}
	return r, nil
}

// decode changes only the keys that data names.
func decode(data []byte, r *Recipe) (line int, err error) {
	err = toml.NewDecoder(bytes.NewReader(data)).DisallowUnknownFields().Decode(r)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ = unknown.Errors[0].Position()
		return line, fmt.Errorf("unknown key %s", strings.Join(unknown.Errors[0].Key(), "."))
	}
	if malformed, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ = malformed.Position()
		return line, errors.New(strings.TrimPrefix(malformed.Error(), "toml: "))
	}
	return 1, err
}

func (r *Recipe) set(setting string) error {
	key, value, ok := strings.Cut(setting, "=")
	if !ok {
		return errors.New("want key=value, such as training.head_rate=0.002")
	}
	// A shell strips quotes, so what is no TOML value is taken for a string.
	if toml.Unmarshal([]byte("v="+value), new(map[string]any)) != nil {
		value = "'" + value + "'"
	}
	_, err := decode([]byte(key+"="+value), r)
	return err
}

func (r *Recipe) validate() error {
	t, w, m, d := r.Training, r.Loss, r.MulCo, r.Distillation
	rules := []struct {
		holds bool
		want  string
	}{
		{(r.Encoder.Name == "") != (r.From == ""), "encoder.name must name a Hugging Face model or a folder, unless from names a model to refine"},
		{min(r.Encoder.FreezeLayers, r.Encoder.LoRARank) >= 0, "encoder.freeze_layers and lora_rank must not be negative"},
		{slices.Contains([]string{embeddingsDense, embeddingsSparse, embeddingsFrozen}, r.Encoder.Embeddings), `encoder.embeddings must be "dense", "sparse" or "frozen"`},
		{r.Tagger.Size > 0, "tagger.size must be positive"},
		{max(r.Tagger.Size, r.Encoder.LoRARank, m.GraphSize, m.Hidden, m.Interaction, d.Size, d.Projection, d.Pairs) <= maxWidth, fmt.Sprint("no size of a layer, nor distillation.pairs, may be over ", maxWidth)},
		{max(m.GraphLayers, d.Hops) <= maxDepth, fmt.Sprint("mulco.graph_layers and distillation.hops may be at most ", maxDepth)},
		{r.Tagger.Dropout >= 0 && r.Tagger.Dropout < 1, "tagger.dropout must be at least 0 and less than 1"},
		{min(w.Trees, w.Events, w.Times, w.Start, w.Dense, w.Discourse, w.TimeML, w.Distillation) >= 0, "no weight under [loss] may be negative"},
		{min(t.StepTokens, t.PassageTokens) > 0, "training.step_tokens and passage_tokens must be positive"},
		{min(t.EncoderRate, t.HeadRate, t.LayerDecay) > 0, "training.encoder_rate, head_rate and layer_decay must be positive"},
		{min(t.WeightDecay, t.Clip) >= 0, "training.weight_decay and clip must not be negative"},
		{t.Warmup >= 0 && t.Warmup < 1, "training.warmup must be at least 0 and less than 1"},
		{t.Schedule == "linear" || t.Schedule == "constant", `training.schedule must be "linear" or "constant"`},
		{r.Output.CheckpointSteps > 0, "output.checkpoint_steps must be positive"},
		{len(r.Data) > 0, "there is no [data.NAME] table"},
	}
	for _, rule := range rules {
		if !rule.holds {
			return errors.New(rule.want)
		}
	}
	if err := r.MulCo.Validate(); err != nil {
		return fmt.Errorf("mulco: %w", err)
	}
	if err := r.Distillation.Validate(); err != nil {
		return fmt.Errorf("distillation: %w", err)
	}
	for _, name := range slices.Sorted(maps.Keys(r.Data)) {
		if r.Data[name].OwnTrees && r.From == "" {
			return fmt.Errorf("data.%s: own_trees needs a trained model, named by from", name)
		}
		if err := r.Data[name].validate(); err != nil {
			return fmt.Errorf("data.%s: %w", name, err)
		}
	}
	return nil
}

// These only keep a slip of the finger from filling the memory.
const (
	maxEpochs = 10_000
	maxWidth  = 4096
	maxDepth  = 16
)

func (s Source) validate() error {
	known := corpus.Names()
	for _, name := range s.Corpora {
		if !slices.Contains(known, name) {
			return fmt.Errorf("unknown corpus %q: choose from %s", name, strings.Join(known, ", "))
		}
	}
	switch {
	case len(s.Corpora) == 0:
		return errors.New("corpora must name at least one corpus")
	case !(s.Epochs > 0 && s.Epochs <= maxEpochs):
		return fmt.Errorf("epochs must be positive, and at most %d", maxEpochs)
	case !(s.Until >= 0 && s.Until <= 1):
		return errors.New("until must be from 0 to 1")
	}
	return nil
}
