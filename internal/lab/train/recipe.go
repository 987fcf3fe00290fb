package train

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"thence/internal/model"
	"thence/internal/model/chronicle"
	"thence/internal/model/form"
	"thence/internal/model/match"
	"thence/internal/model/mulco"
	"thence/internal/model/relation"
	"thence/internal/model/same"
	"thence/internal/model/tdn"
)

// A Recipe says everything about a training run. docs/training.md describes each key.
type Recipe struct {
	Task         string              `toml:"task"`
	Seed         uint64              `toml:"seed"`
	From         string              `toml:"from"`
	Encoder      EncoderRecipe       `toml:"encoder"`
	Tagger       TaggerRecipe        `toml:"tagger"`
	MulCo        mulco.Config        `toml:"mulco"`
	Distillation mulco.DistillConfig `toml:"distillation"`
	TDN          tdn.Config          `toml:"tdn"`
	Chronology   chronicle.Config    `toml:"chronology,omitempty"`
	Matcher      match.Config        `toml:"matcher,omitempty"`
	Forms        form.Config         `toml:"forms,omitempty"`
	Merging      same.Config         `toml:"merging,omitempty"`
	Loss         LossWeights         `toml:"loss"`
	Training     Settings            `toml:"training"`
	Selection    Selection           `toml:"selection"`
	Data         map[string]Source   `toml:"data"`
	Memory       Memory              `toml:"memory"`
	Output       Output              `toml:"output"`
}

// The tasks.
const (
	taskPipeline   = "pipeline"   // the tagger and MulCo on one pass of the encoder
	taskPairs      = "pairs"      // MulCo alone, as in its paper
	taskQuestions  = "questions"  // TDN, alone or as an adapter
	taskChronology = "chronology" // the heads that read a chronology, for a finished pipeline
	taskPhrases    = "phrases"    // the matcher that finds what a question names, likewise
	taskForms      = "forms"      // the network that reads what a question asks, likewise
	taskMerging    = "merging"    // the network that joins the lines of several documents, likewise
)

// EncoderRecipe says which pretrained encoder to start from, and how to use it.
type EncoderRecipe struct {
	Name         string            `toml:"name"`
	SHA256       map[string]string `toml:"sha256"`
	Window       int               `toml:"window"`
	Context      string            `toml:"context"`
	Features     string            `toml:"features"`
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
	Own          float32 `toml:"own"`
	Distillation float32 `toml:"distillation"`
}

func (w LossWeights) ofScheme(name string) float32 {
	return map[string]float32{
		relation.SchemeStart: w.Start, relation.SchemeDense: w.Dense,
		relation.SchemeDiscourse: w.Discourse, relation.SchemeTimeML: w.TimeML, relation.SchemeOwn: w.Own,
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
	Int8          bool    `toml:"int8"`
	UseExcluded   bool    `toml:"use_excluded"`
	MinDistance   int     `toml:"min_distance"`
	MaxDistance   int     `toml:"max_distance"`
	BundleSize    int     `toml:"bundle_size"`
}

// Selection says how a run chooses among the states that it passes through.
type Selection struct {
	Corpus string `toml:"corpus"` // whose SelectionSplit decides; empty to keep the last state
	Checks int    `toml:"checks"` // in each phase
}

// A Source is one or more corpora whose training documents are read together.
type Source struct {
	Corpora       []string `toml:"corpora"`
	Epochs        float64  `toml:"epochs"`
	Until         float64  `toml:"until"`
	SkipLinks     bool     `toml:"skip_links"`
	OwnTrees      bool     `toml:"own_trees"`
	SkipTimeLinks bool     `toml:"skip_time_links"`
	SkipVague     bool     `toml:"skip_vague"`
	TextOnly      bool     `toml:"text_only,omitempty"`
	Share         float64  `toml:"share,omitempty"`
	Teacher       string   `toml:"teacher,omitempty"`
}

// Memory trades memory against time. But for rounding, it has no bearing on
// what the model learns.
type Memory struct {
	Recompute bool   `toml:"recompute"`
	CacheMB   int64  `toml:"cache_mb"`
	CacheDir  string `toml:"cache_dir"`
	GPU       bool   `toml:"gpu,omitempty"`
}

// Output says what a run writes. It has no such bearing either.
type Output struct {
	Int8            bool `toml:"int8"`
	CheckpointSteps int  `toml:"checkpoint_steps"`
}

func defaultRecipe() Recipe {
	network := mulco.Defaults()
	network.GraphSize, network.GraphLayers, network.Hidden, network.Dropout = 128, 2, 256, 0.1
	return Recipe{
		Task:         taskPipeline,
		Seed:         1,
		Encoder:      EncoderRecipe{Window: 256, Context: model.InWindow, Features: model.Shared, Embeddings: embeddingsSparse},
		Tagger:       TaggerRecipe{Size: 256, Dropout: 0.1},
		MulCo:        network,
		Distillation: mulco.DistillConfig{Hops: 1, Size: 768, Projection: 2048, Temperature: 0.9, KLTemperature: 0.1, Pairs: 16},
		TDN:          tdn.Defaults(),
		Loss:         LossWeights{Trees: 1, Events: 1, Times: 1, Start: 1, Dense: 1, Discourse: 1, TimeML: 1, Own: 1, Distillation: 1},
		Training: Settings{
			StepTokens: 768, PassageTokens: 1024, EncoderRate: 5e-5, LayerDecay: 1, HeadRate: 1e-3,
			Warmup: 0.05, Schedule: "linear", WeightDecay: 0.01, Clip: 1, MaxDistance: -1, BundleSize: 6,
		},
		Selection: Selection{Checks: 10},
		Memory:    Memory{CacheMB: 4096},
		Output:    Output{CheckpointSteps: 200},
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
	if line, err := Decode(data, &r); err != nil {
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

// Decode changes only the keys of r that the TOML data names, and refuses others.
func Decode(data []byte, r any) (line int, err error) {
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
	_, err := Decode([]byte(key+"="+value), r)
	return err
}
