// Package train is the one training loop. It turns a recipe and corpora into a
// model folder.
//
// A run is a function of its recipe and its data: the seed fixes every step in
// advance, and a step's random numbers depend only on its place. A checkpoint
// therefore needs only the parameters, the optimiser's moments and a count, and
// a resumed run ends in the same bytes as an unbroken one. On a GPU it does so
// only up to rounding.
package train

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"thence/internal/files/atomicfile"
	"thence/internal/model"
	"thence/internal/model/mulco"
	"thence/internal/nn"
	"thence/internal/nn/cuda"
)

// What a run leaves in its folder, besides the model.
const (
	recipeFile     = "recipe.toml"
	checkpointFile = "checkpoint.safetensors"
)

// A course is what one kind of run teaches. It goes through all its steps once
// in each of its phases.
type course interface {
	size() (phases, steps int)
	// teach adds the gradients of one step.
	teach(t *nn.Tape, phase, step int, rng *rand.Rand)
	// check scores, on dev, the model that a phase trains.
	check(ctx context.Context, phase int) (float64, error)
	// documents lists the ids of those that the steps learn from.
	documents() []string
}

type run struct {
	recipe       Recipe
	dataDir, dir string
	log          io.Writer
	threads      int
	gpu          string // its name, if the run is on one
	model        *model.Model
	passing      nn.Params  // of the layers that serve training only
	addition     *nn.Params // of a matcher, if that is all that learns
	distiller    *mulco.Distiller
	optimiser    *nn.AdamW
	course       course
	cache        cache
	losses       meter
	data         uint32                  // a checksum
	teachers     map[string]*model.Model // while the run is prepared
	inherited    []string                // the documents that the starting model learned from

	done int // steps, over all phases
	Record
	best nn.Weights // of the present phase
}

// Run trains a model into the folder dir, going on from the checkpoint there
// if it has one. When ctx ends, Run writes a checkpoint and returns. Progress
// goes to log, which may be nil.
func Run(ctx context.Context, recipe Recipe, dataDir, dir string, log io.Writer) (err error) {
	defer cuda.Catch(&err)
	r, err := newRun(ctx, recipe, dataDir, dir, log)
	if err != nil {
		return err
	}
	if err := r.loop(ctx); err != nil {
		return err
	}
	return r.finish()
}

func newRun(ctx context.Context, recipe Recipe, dataDir, dir string, log io.Writer) (*run, error) {
	if err := claim(dir); err != nil {
		return nil, err
	}
	r := &run{recipe: recipe, dataDir: dataDir, dir: dir, log: log, threads: runtime.GOMAXPROCS(0), losses: meter{}, teachers: map[string]*model.Model{}}
	return r, r.prepare(ctx)
}

// claim makes the folder, unless that would lose a model that no run can go on from.
func claim(dir string) error {
	if _, err := os.Stat(filepath.Join(dir, checkpointFile)); err != nil {
		for _, name := range []string{model.ManifestFile, model.WeightsFile, model.TokenizerFile, recipeFile, model.DocumentsFile, model.AdapterFile, model.ChronicleFile, model.FinderFile, model.FormsFile, model.JoinerFile} {
			if _, err := os.Stat(filepath.Join(dir, name)); err == nil {
				return fmt.Errorf("%s already holds %s, which training would replace: choose another folder", dir, name)
			}
		}
	}
	atomicfile.Sweep(dir)
	return os.MkdirAll(dir, 0o777)
}

func (r *run) prepare(ctx context.Context) (err error) {
	if r.recipe.Task == taskChronology {
		return r.prepareChronology(ctx)
	}
	if r.recipe.Task == taskMerging {
		return r.prepareMerging(ctx)
	}
	if r.recipe.Task == taskPhrases {
		return r.preparePhrases(ctx)
	}
	if r.recipe.Task == taskForms {
		return r.prepareForms()
	}
	if r.recipe.Memory.GPU {
		if r.gpu, err = cuda.Open(); err != nil {
			return err
		}
		say(r.log, "training on %s", r.gpu)
	}
	sources, err := loadSources(r.recipe, r.dataDir, r.log)
	if err != nil {
		return err
	}
	switch {
	case r.recipe.adapts():
		r.model, r.inherited, err = r.adapt(sources)
	case r.recipe.From != "":
		r.model, r.inherited, err = refine(r.recipe.From)
	default:
		r.model, r.inherited, err = startFrom(ctx, r.recipe, sources, r.log)
	}
	if err != nil {
		return err
	}
	for i, s := range sources {
		if err := r.consultTeacher(ctx, &sources[i]); err != nil {
			return fmt.Errorf("teacher %s: %w", s.Teacher, err)
		}
	}
	clear(r.teachers)
	r.model.Encoder.Round(r.recipe.roundedLayers(r.model.Encoder.Layers))
	r.data, r.cache = checksum(sources, r.model.Checksum()), newCache(r.recipe, r.model, r.threads)
	r.place(r.model.Params)
	r.place(cmp.Or(r.model.Parser, r.model).Params)
	if r.model.MulCo != nil {
		r.distiller = mulco.NewDistiller(r.passing.Random(r.recipe.Seed).In("distiller"), r.recipe.Distillation, r.model.Config.MulCo, r.model.Encoder.Hidden)
	}
	switch r.recipe.Task {
	case taskQuestions:
		r.course, err = newQuestionCourse(ctx, r, sources)
	case taskPairs:
		r.course, err = newPairCourse(ctx, r, sources)
	default:
		r.course, err = newJointCourse(ctx, r, sources)
	}
	if err != nil {
		return err
	}
	if _, steps := r.course.size(); steps == 0 {
		return errors.New("the recipe's epochs come to less than one example")
	}
	r.prepareOptimiser()
	return nil
}

// place puts parameters where the run computes.
func (r *run) place(params *nn.Params) {
	if r.recipe.Memory.GPU {
		params.ToGPU()
	}
}

// finish writes the model, with a record of how it was made and from what.
func (r *run) finish() error {
	r.model.Params.FromGPU()
	r.passing.FromGPU()
	recipe, err := toml.Marshal(r.asTrained())
	if err != nil {
		return err
	}
	if err := atomicfile.WriteBytes(filepath.Join(r.dir, recipeFile), recipe); err != nil {
		return err
	}
	ids := strings.Join(slices.Compact(slices.Sorted(slices.Values(append(r.course.documents(), r.inherited...)))), "\n") + "\n"
	if err := atomicfile.WriteBytes(filepath.Join(r.dir, model.DocumentsFile), []byte(ids)); err != nil {
		return err
	}
	switch {
	case r.recipe.adapts():
		return cmp.Or(r.model.SaveAdapter(r.dir, r.recipe.Output.Int8), r.copyBase(model.AdapterFile))
	case r.recipe.Task == taskChronology:
		return cmp.Or(r.model.Chronicler.Save(r.dir, r.recipe.Output.Int8), r.copyBase(model.ChronicleFile))
	case r.recipe.Task == taskMerging:
		return cmp.Or(r.model.Joiner.Save(r.dir, r.recipe.Output.Int8), r.copyBase(model.JoinerFile))
	case r.recipe.Task == taskPhrases:
		return cmp.Or(r.model.Finder.Save(r.dir, r.recipe.Output.Int8), r.copyBase(model.FinderFile))
	case r.recipe.Task == taskForms:
		return cmp.Or(r.model.Forms.Save(r.dir, r.recipe.Output.Int8), r.copyBase(model.FormsFile))
	}
	r.model.Encoder.Merge()
	return r.model.Save(r.dir, r.recipe.Output.Int8)
}
