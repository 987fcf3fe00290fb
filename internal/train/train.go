// Package train is the one training loop. It turns a recipe and corpora into a
// model folder.
//
// A run is a function of its recipe and its data: the seed fixes every step in
// advance, and a step's random numbers depend only on its place. A checkpoint
// therefore needs only the parameters, the optimiser's moments and a count, and
// a resumed run ends in the same bytes as an unbroken one.
package train

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"thence/internal/atomicfile"
	"thence/internal/hub"
	"thence/internal/model"
	"thence/internal/model/encoder"
	"thence/internal/model/mulco"
	"thence/internal/model/tagger"
	"thence/internal/nn"
	"thence/internal/progress"
)

// What a run leaves in its folder, besides the model.
const (
	recipeFile     = "recipe.toml"
	checkpointFile = "checkpoint.safetensors"
)

type run struct {
	recipe      Recipe
	dir         string
	threads     int
	model       *model.Model
	distiller   *mulco.Distiller
	optimiser   *nn.AdamW
	data        uint32 // a checksum
	steps       [][]*example
	inherited   []string // the documents that the starting model learned from
	done        int
	losses      meter
	cachedBytes int64
}

// Run trains a model into the folder dir, going on from the checkpoint there
// if it has one. When ctx ends, Run writes a checkpoint and returns. Progress
// goes to log, which may be nil.
func Run(ctx context.Context, recipe Recipe, dataDir, dir string, log io.Writer) error {
	if err := claim(dir); err != nil {
		return err
	}
	r := &run{recipe: recipe, dir: dir, threads: runtime.GOMAXPROCS(0), losses: meter{}}
	if err := r.prepare(ctx, dataDir, log); err != nil {
		return err
	}
	if err := r.resume(); err != nil {
		return err
	}
	if r.done > 0 {
		say(log, "resuming after step %d of %d", r.done, len(r.steps))
	}
	if err := r.loop(ctx, log); err != nil {
		return err
	}
	return r.finish()
}

// claim makes the folder, unless that would lose a model that no run can go on from.
func claim(dir string) error {
	if _, err := os.Stat(filepath.Join(dir, checkpointFile)); err != nil {
		for _, name := range []string{model.ManifestFile, model.WeightsFile, model.TokenizerFile, recipeFile, model.DocumentsFile} {
			if _, err := os.Stat(filepath.Join(dir, name)); err == nil {
				return fmt.Errorf("%s already holds %s, which training would replace: choose another folder", dir, name)
			}
		}
	}
	atomicfile.Sweep(dir)
	return os.MkdirAll(dir, 0o777)
}

func (r *run) prepare(ctx context.Context, dataDir string, log io.Writer) error {
	sources, err := loadSources(r.recipe, dataDir, log)
	if err != nil {
		return err
	}
	if r.recipe.From != "" {
		err = r.refine(r.recipe.From)
	} else {
		r.model, err = startFrom(ctx, r.recipe, sources, log)
	}
	if err != nil {
		return err
	}
	r.data = checksum(sources, r.model)
	r.prepareOptimiser()
	if r.steps = plan(r.model, sources, r.recipe); len(r.steps) == 0 {
		return errors.New("the recipe's epochs come to less than one example")
	}
	if r.recipe.From == "" {
		warnOfGaps(r.steps, log)
	}
	return r.labelOwnTrees(ctx)
}

// startFrom puts fresh heads on the recipe's pretrained encoder.
func startFrom(ctx context.Context, recipe Recipe, sources []source, log io.Writer) (*model.Model, error) {
	trees, schemes := inventory(sources)
	if len(trees) == 0 {
		return nil, errors.New("the recipe's data has no treebank, such as ewt, and a model cannot work without its parser")
	}
	config := model.Config{
		Base:   recipe.Encoder.Name,
		Window: recipe.Encoder.Window,
		Tagger: tagger.Config{Size: recipe.Tagger.Size, Dropout: recipe.Tagger.Dropout},
		MulCo:  recipe.MulCo,
	}
	config.Tagger.Learn(trees)
	config.MulCo.Schemes = schemes

	dir, err := hub.Resolve(ctx, recipe.Encoder.Name, hub.Options{SHA256: recipe.Encoder.SHA256, Progress: log})
	if err != nil {
		return nil, err
	}
	params := new(nn.Params)
	enc, err := encoder.Load(params, dir)
	if err != nil {
		return nil, err
	}
	config.Encoder = enc.Config
	if err := config.Validate(); err != nil {
		return nil, fmt.Errorf("recipe: %w", err)
	}
	tokenizer, err := os.ReadFile(filepath.Join(dir, model.TokenizerFile))
	if err != nil {
		return nil, err
	}
	m, err := model.New(config, params, enc, params.Random(recipe.Seed), tokenizer)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", dir, err)
	}
	return m, nil
}

func (r *run) loop(ctx context.Context, log io.Writer) error {
	s, total := r.recipe.Training, len(r.steps)
	schedule := nn.Schedule{Steps: total, Warmup: int(s.Warmup * float64(total)), Decay: s.Schedule == "linear"}
	bar := progress.New(log, "training", int64(total))
	defer bar.Close()
	bar.Set(int64(r.done), "")
	for r.done < total {
		if err := r.step(schedule.At(r.done)); err != nil {
			return fmt.Errorf("step %d: %w: try lower rates", r.done+1, err)
		}
		r.done++
		bar.Set(int64(r.done), fmt.Sprintf("step %d/%d %v", r.done, total, r.losses))
		stopping := ctx.Err() != nil && r.done < total
		if stopping || r.done == total || r.done%r.recipe.Output.CheckpointSteps == 0 {
			if err := r.checkpoint(); err != nil {
				return err
			}
		}
		if stopping {
			return fmt.Errorf("%w after step %d of %d: the same command goes on from there", context.Cause(ctx), r.done, total)
		}
	}
	return nil
}

func (r *run) step(rateFraction float64) error {
	rng := rand.New(rand.NewPCG(^r.recipe.Seed, uint64(r.done)))
	t := nn.NewTape(nn.Mode{
		Threads: r.threads, Learn: true, Dropout: true, Seed: rng.Uint64(),
		BFloat16: r.recipe.Training.BFloat16, Recompute: r.recipe.Memory.Recompute,
	})
	defer t.Release()
	if loss := r.loss(t, r.steps[r.done], rng); loss != nil {
		t.Backward(loss)
	}
	return r.optimiser.Step(rateFraction)
}

// finish writes the model, with a record of how it was made and from what.
func (r *run) finish() error {
	recipe, err := toml.Marshal(r.recipe)
	if err != nil {
		return err
	}
	if err := atomicfile.WriteBytes(filepath.Join(r.dir, recipeFile), recipe); err != nil {
		return err
	}
	ids := strings.Join(documentIDs(r.steps, r.inherited), "\n") + "\n"
	if err := atomicfile.WriteBytes(filepath.Join(r.dir, model.DocumentsFile), []byte(ids)); err != nil {
		return err
	}
	r.model.Encoder.Merge()
	return r.model.Save(r.dir, r.recipe.Output.Int8)
}
