package train

import (
	"math"
	"testing"

	"thence/internal/model"
	"thence/internal/nn/cuda"
)

func TestTheGPULearnsWhatTheProcessorDoes(t *testing.T) {
	if _, err := cuda.Open(); err != nil {
		wantError(t, Run(t.Context(), tiny(t, "memory.gpu=true"), dataDir, t.TempDir(), nil), "GPU: ")
		t.Skip(err)
	}
	teacher := trained(t)
	pairs, err := ReadRecipe("testdata/pairs.toml", []string{"selection.corpus=''"})
	must(t, err)
	for name, recipe := range map[string]Recipe{
		"pipeline":  tiny(t, "memory.recompute=true"),
		"taught":    tiny(t, "data.treebank.teacher="+teacher, "encoder.lora_rank=2"),
		"pairs":     pairs,
		"questions": questionRecipe(t, "tdn.mark_after=1", "tdn.joined_layers=1", "tdn.contrast=0.5", "selection.corpus=''"),
		"adapter":   questionRecipe(t, "from="+teacher, "encoder.name=''", "encoder.lora_rank=4", "selection.corpus=''"),
	} {
		// Low rates keep rounding from being amplified.
		recipe.Training.EncoderRate, recipe.Training.HeadRate, recipe.Memory.CacheDir = 1e-4, 1e-4, t.TempDir()
		learned := func(onGPU bool) (change []float32) {
			recipe.Memory.GPU = onGPU
			r, err := newRun(t.Context(), recipe, dataDir, t.TempDir(), nil)
			must(t, err)
			change = valuesOf(r.model)
			must(t, r.loop(t.Context()))
			for i, v := range valuesOf(r.model) {
				change[i] -= v
			}
			must(t, r.finish())
			return change
		}
		got, gap, length := learned(true), 0.0, 0.0
		for i, want := range learned(false) {
			gap, length = math.Hypot(gap, float64(got[i]-want)), math.Hypot(length, float64(want))
		}
		if !(gap < length/10) {
			t.Errorf("%s: what the GPU learns is off by %g in %g", name, gap, length)
		}
	}
	deberta := questionRecipe(t, "memory.gpu=true", "encoder.name=../../model/encoder/testdata/deberta-v3")
	wantError(t, Run(t.Context(), deberta, dataDir, t.TempDir(), nil), "DeBERTa")
}

func valuesOf(m *model.Model) (all []float32) {
	for _, p := range m.Params.List {
		all = append(all, p.Values()...)
	}
	return all
}
