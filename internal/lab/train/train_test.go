package train

import (
	"bytes"
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"thence/internal/english/segment"
	"thence/internal/lab/corpus"
	"thence/internal/lab/evaluate"
	"thence/internal/model"
	"thence/internal/model/builtin"
	"thence/internal/nn"
)

const dataDir = "testdata/data"

func tiny(t *testing.T, settings ...string) Recipe {
	t.Helper()
	r, err := ReadRecipe("testdata/tiny.toml", settings)
	must(t, err)
	return r
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("got error %v, want one with %q", err, part)
	}
}

// trained runs the tiny recipe and returns the model's folder.
func trained(t *testing.T, settings ...string) string {
	t.Helper()
	dir := t.TempDir()
	must(t, Run(t.Context(), tiny(t, settings...), dataDir, dir, nil))
	return dir
}

func read(t *testing.T, dir, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(dir, name))
	must(t, err)
	return data
}

func sameWeights(t *testing.T, a, b string) bool {
	t.Helper()
	return bytes.Equal(read(t, a, model.WeightsFile), read(t, b, model.WeightsFile))
}

// oneStep runs a recipe as if Ctrl-C came during its first step.
func oneStep(t *testing.T, r Recipe, dir string) error {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	return Run(ctx, r, dataDir, dir, nil)
}

func TestATinyModelLearnsItsTrainingData(t *testing.T) {
	m, err := model.LoadDir(trained(t, "data.treebank.epochs=120", "data.news.epochs=120"))
	must(t, err)
	for name, wants := range map[string][]string{
		"ewt":       {"XPOS     100.0", "LAS      100.0"},
		"tempeval3": {"class    100.0", "value    100.0", "ALL      100.0"},
	} {
		set, err := corpus.Load(dataDir, name, corpus.Train)
		must(t, err)
		result, err := evaluate.Run(t.Context(), m, set, nil)
		must(t, err)
		for _, want := range wants {
			if !strings.Contains(result.String(), want) {
				t.Errorf("no %q in\n%v", want, result)
			}
		}
	}
}

func TestOnlyTheSeedChangesTheResult(t *testing.T) {
	first := trained(t)
	if sameWeights(t, first, trained(t, "seed=2")) {
		t.Error("another seed gave the same weights")
	}
	if !sameWeights(t, first, trained(t, "memory.recompute=true")) {
		t.Error("recomputing changed the weights")
	}
	if !sameWeights(t, trained(t, "encoder.freeze_layers=1"), trained(t, "encoder.freeze_layers=1", "memory.cache_mb=0")) {
		t.Error("caching the frozen layers changed the weights")
	}
}

func TestAnInterruptedRunEndsInTheSameModel(t *testing.T) {
	for _, setting := range []string{"encoder.embeddings=sparse", "encoder.lora_rank=2"} {
		dir, runs := t.TempDir(), 1
		for err := oneStep(t, tiny(t, setting), dir); err != nil; runs++ {
			if !errors.Is(err, context.Canceled) {
				t.Fatal(err)
			}
			err = oneStep(t, tiny(t, setting), dir)
		}
		if runs < 3 || !sameWeights(t, dir, trained(t, setting)) {
			t.Errorf("%s: %d runs of one step each gave other weights than one whole run", setting, runs)
		}
	}
}

func TestWhatIsFrozenStaysAsItWas(t *testing.T) {
	const words, lower, upper = "embeddings.word_embeddings.weight", "encoder.layer.0.output.dense.weight", "encoder.layer.1.output.dense.weight"
	const norm = "encoder.layer.1.output.LayerNorm.weight"
	before, err := nn.ParseWeights(read(t, "../../model/encoder/testdata/bert", model.WeightsFile))
	must(t, err)
	for setting, want := range map[string][]string{
		"encoder.embeddings=sparse": {words, lower, upper, norm},
		"encoder.embeddings=frozen": {lower, upper, norm},
		"encoder.freeze_layers=1":   {upper, norm},
		"encoder.lora_rank=2":       {lower, upper},

		"training.int8=true encoder.freeze_layers=1":                     {upper, norm},
		"training.int8=true encoder.freeze_layers=1 encoder.lora_rank=2": {upper},
	} {
		after, err := nn.ParseWeights(read(t, trained(t, strings.Fields(setting)...), model.WeightsFile))
		must(t, err)
		changed := slices.DeleteFunc([]string{words, lower, upper, norm}, func(name string) bool {
			return bytes.Equal(before[name].Data(), after[name].Data())
		})
		if !slices.Equal(changed, want) {
			t.Errorf("%s changed %v, want %v", setting, changed, want)
		}
	}
}

func TestTrainingInInt8RoundsOnlyWhatIsFrozen(t *testing.T) {
	for setting, rounds := range map[string]bool{"encoder.freeze_layers=0": false, "encoder.freeze_layers=1": true, "encoder.lora_rank=2": true} {
		if sameWeights(t, trained(t, setting), trained(t, setting, "training.int8=true")) == rounds {
			t.Errorf("%s: int8 should change what is learned: %t", setting, rounds)
		}
	}
}

func TestInt8StaysCloseToFloat(t *testing.T) {
	dir := trained(t)
	encode := func() []float32 {
		m, err := model.LoadDir(dir)
		must(t, err)
		return m.Encode(nn.NewTape(nn.Mode{}), m.Windows(segment.Split("The pump failed in May."))...).Data
	}
	want, size := encode(), len(read(t, dir, model.WeightsFile))
	must(t, Run(t.Context(), tiny(t, "output.int8=true"), dataDir, dir, nil))
	if smaller := len(read(t, dir, model.WeightsFile)); smaller > size*3/4 {
		t.Errorf("int8 takes %d bytes, and float32 %d", smaller, size)
	}
	for i, got := range encode() {
		if !(math.Abs(float64(got-want[i])) < 0.1) {
			t.Fatalf("value %d is %g in int8 and %g in float32", i, got, want[i])
		}
	}
}

func TestExcludedDocumentsAreLeftOutAndTheRestRecorded(t *testing.T) {
	data := t.TempDir()
	must(t, os.CopyFS(data, os.DirFS(dataDir)))
	must(t, os.WriteFile(filepath.Join(data, "excluded.txt"), []byte("shop\n"), 0o600))
	for setting, want := range map[string]string{
		"training.use_excluded=false": "ewt-train/sample-1\newt-train/sample-2\npump\n",
		"training.use_excluded=true":  "ewt-train/sample-1\newt-train/sample-2\npump\nshop\n",
	} {
		dir := t.TempDir()
		must(t, Run(t.Context(), tiny(t, setting), data, dir, nil))
		if got := string(read(t, dir, model.DocumentsFile)); got != want {
			t.Errorf("%s: trained on %q, want %q", setting, got, want)
		}
	}
}

func TestAFolderInUseIsNotOverwritten(t *testing.T) {
	dir := trained(t)
	wantError(t, Run(t.Context(), tiny(t, "training.head_rate=0.5"), dataDir, dir, nil), `differs in "training"`)

	data := t.TempDir()
	must(t, os.CopyFS(data, os.DirFS(dataDir)))
	must(t, os.WriteFile(filepath.Join(data, "excluded.txt"), []byte("shop\n"), 0o600))
	wantError(t, Run(t.Context(), tiny(t), data, dir, nil), "comes from other data")

	path, checkpoint := filepath.Join(dir, checkpointFile), read(t, dir, checkpointFile)
	must(t, os.WriteFile(path, bytes.Replace(checkpoint, []byte(`"format":1`), []byte(`"format":9`), 1), 0o600))
	wantError(t, Run(t.Context(), tiny(t), dataDir, dir, nil), "has format 9")
	checkpoint[len(checkpoint)/2]++
	must(t, os.WriteFile(path, checkpoint, 0o600))
	wantError(t, Run(t.Context(), tiny(t), dataDir, dir, nil), "damaged")

	must(t, os.Remove(path))
	wantError(t, Run(t.Context(), tiny(t), dataDir, dir, nil), "already holds model.json")
}

func TestACheckpointKnowsItsLabelsAndItsEncoder(t *testing.T) {
	for _, c := range []struct{ file, old, with string }{
		{"data/tempeval3/TBAQ-cleaned/AQUAINT/shop.tml", "BEFORE", "AFTER"},
		{"encoder/tokenizer.json", "{", "{ "},
	} {
		work := t.TempDir()
		data, base, out := filepath.Join(work, "data"), filepath.Join(work, "encoder"), filepath.Join(work, "out")
		must(t, errors.Join(os.CopyFS(data, os.DirFS(dataDir)), os.CopyFS(base, os.DirFS(tiny(t).Encoder.Name))))
		recipe := tiny(t, "encoder.name="+base)
		must(t, Run(t.Context(), recipe, data, out, nil))
		must(t, os.WriteFile(filepath.Join(work, c.file), bytes.Replace(read(t, work, c.file), []byte(c.old), []byte(c.with), 1), 0o600))
		wantError(t, Run(t.Context(), recipe, data, out, nil), "comes from other data or another encoder")
	}
}

func TestWhatIsNotLearnedIsSaid(t *testing.T) {
	cut, parserOnly := tiny(t, "training.passage_tokens=1", "encoder.window=18"), tiny(t)
	delete(parserOnly.Data, "news")
	for want, recipe := range map[string]Recipe{" of 6 labelled pairs lie in no passage": cut, "timelines will be meaningless": parserOnly} {
		var log strings.Builder
		must(t, Run(t.Context(), recipe, dataDir, t.TempDir(), &log))
		if !strings.Contains(log.String(), want) {
			t.Errorf("no %q in\n%s", want, &log)
		}
	}
}

func TestWhatAKillLeftBehindIsSwept(t *testing.T) {
	dir := t.TempDir()
	left := filepath.Join(dir, ".thence-123.tmp")
	must(t, os.WriteFile(left, nil, 0o600))
	must(t, Run(t.Context(), tiny(t), dataDir, dir, nil))
	if _, err := os.Stat(left); err == nil {
		t.Error("the temporary file is still there")
	}
}

func TestARefinedModelTeachesItselfTrees(t *testing.T) {
	base := trained(t)
	refined := func(ownTrees bool) (dir string, weights nn.Weights) {
		r := tiny(t, "encoder.name=''", "from="+base, "encoder.freeze_layers=2")
		r.Data = map[string]Source{"news": {Corpora: []string{"tempeval3"}, Epochs: 2, SkipLinks: true, OwnTrees: ownTrees}}
		dir = t.TempDir()
		must(t, Run(t.Context(), r, dataDir, dir, nil))
		weights, err := nn.ParseWeights(read(t, dir, model.WeightsFile))
		must(t, err)
		return dir, weights
	}
	dir, taught := refined(true)
	_, untaught := refined(false)
	for name, wantSame := range map[string]bool{"tagger.pos.weight": false, "mulco.first.weight": true, "encoder.layer.1.output.dense.weight": true} {
		if same := bytes.Equal(taught[name].Data(), untaught[name].Data()); same != wantSame {
			t.Errorf("%s is the same with its own trees as without: %t", name, same)
		}
	}
	if got, want := read(t, dir, model.DocumentsFile), read(t, base, model.DocumentsFile); !bytes.Equal(got, want) {
		t.Errorf("the refined model records the documents %q, want %q", got, want)
	}
}

func TestAModelInInt8IsTrainedFurtherFromItsRoundedValues(t *testing.T) {
	base := trained(t, "output.int8=true")
	before, err := nn.ParseWeights(read(t, base, model.WeightsFile))
	must(t, err)
	dir := trained(t, "encoder.name=''", "from="+base, "encoder.freeze_layers=1", "output.int8=true")
	after, err := nn.ParseWeights(read(t, dir, model.WeightsFile))
	must(t, err)
	for name, wantSame := range map[string]bool{"encoder.layer.0.output.dense.weight": true, "encoder.layer.1.output.dense.weight": false} {
		if before[name+".scale"].Data() == nil {
			t.Fatalf("%s is not in int8", name)
		}
		if same := bytes.Equal(before[name].Data(), after[name].Data()); same != wantSame {
			t.Errorf("%s kept its codes: %t", name, same)
		}
	}
}

func TestTrainingTheBuiltInModelLeavesTheSharedOneAlone(t *testing.T) {
	shared, err := builtin.Or("")
	must(t, err)
	for _, settings := range [][]string{{"encoder.name=''", "from=built-in"}, {"encoder.name=built-in"}} {
		r, err := newRun(t.Context(), tiny(t, settings...), dataDir, t.TempDir(), nil)
		must(t, err)
		inInt8 := func(p *nn.Param) bool { return p.Data == nil }
		if r.model.Encoder.Hidden != shared.Encoder.Hidden || slices.ContainsFunc(r.model.Params.List, inInt8) || !slices.ContainsFunc(shared.Params.List, inInt8) {
			t.Errorf("%q does not train a copy of the built-in model", settings)
		}
		if !slices.Contains(r.inherited, "wsj_0006") {
			t.Errorf("%q forgets what the built-in model learned from", settings)
		}
	}
}

func TestADivergingRunStops(t *testing.T) {
	err := Run(t.Context(), tiny(t, "training.head_rate=1e30", "training.encoder_rate=1e30"), dataDir, t.TempDir(), nil)
	wantError(t, err, "not finite")
}

// The sample is a run of its own recipe, stopped after one step.
func TestAFormat1CheckpointResumes(t *testing.T) {
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS("testdata/checkpoint-1")))
	recipe, err := ReadRecipe(filepath.Join(dir, recipeFile), nil)
	must(t, err)
	t.Chdir("..") // where its recipe's path to the encoder holds
	var log strings.Builder
	must(t, Run(t.Context(), recipe, filepath.Join("train", dataDir), dir, &log))
	if !strings.Contains(log.String(), "resuming after step 1 of") {
		t.Errorf("the run did not resume:\n%s", &log)
	}
	_, err = model.LoadDir(dir)
	must(t, err)
}
