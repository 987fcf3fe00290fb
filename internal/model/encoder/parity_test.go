package encoder_test

import (
	"encoding/json"
	"math"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"thence/internal/lab/hub"
	"thence/internal/model/encoder"
	"thence/internal/model/subword"
	"thence/internal/nn"
)

// The files under testdata come from reference/make_encoders.py.

var tinyNames = []string{"bert", "roberta", "deberta", "deberta-v2", "deberta-v3"}

func TestTinyCheckpointsMatchPython(t *testing.T) {
	for _, name := range tinyNames {
		t.Run(name, func(t *testing.T) { compareWithPython(t, filepath.Join("testdata", name), name, 2e-5) })
	}
}

func TestPublishedCheckpointsMatchPython(t *testing.T) {
	if os.Getenv("THENCE_TEST_HUB") != "1" {
		t.Skip("set THENCE_TEST_HUB=1 to download published checkpoints")
	}
	for _, name := range []string{"intfloat/e5-small-v2", "google-bert/bert-base-cased", "FacebookAI/roberta-base"} {
		t.Run(name, func(t *testing.T) {
			dir, err := hub.Resolve(t.Context(), name, hub.Options{})
			if err != nil {
				t.Fatal(err)
			}
			// Rounding moves the gradients of RoBERTa's embeddings by 2e-4 of their float64 values.
			compareWithPython(t, dir, path.Base(name), 5e-4)
		})
	}
}

// compareWithPython runs in one batch the inputs that Python encoded apart.
func compareWithPython(t *testing.T, dir, name string, tolerance float64) {
	var params nn.Params
	model, err := encoder.Load(&params, dir)
	if err != nil {
		t.Fatal(err)
	}
	sequences, seconds := tokenize(t, dir, name)
	want := map[string]summary{}
	for _, s := range readExpected[summary](t, name, "tensors.json") {
		want[s.Name] = s
	}
	if len(params.List) != len(want)-1 {
		t.Errorf("the model has %d parameters, want %d", len(params.List), len(want)-1)
	}

	forward := func(t *nn.Tape) *nn.Tensor {
		return model.Through(t, model.EmbedPairs(t, sequences, seconds), sequences, 0, model.Layers)
	}
	inference := nn.NewTape(nn.Mode{Threads: 1})
	want["hidden"].check(t, "hidden states in inference", forward(inference).Data, tolerance)
	inference.Release()

	tape := nn.NewTape(nn.Mode{Threads: 2, Learn: true})
	hidden := forward(tape)
	want["hidden"].check(t, "hidden states in training", hidden.Data, tolerance)
	tape.Backward(waveLoss(tape, hidden))
	for _, p := range params.List {
		s := want[p.Name]
		if strings.HasSuffix(p.Name, ".key.bias") || strings.HasSuffix(p.Name, ".pos_key_proj.bias") {
			// Softmax ignores a shift, so this gradient is only rounding error.
			s.scale = want[strings.Replace(p.Name, "key", "query", 1)].Norm
		}
		s.check(t, "gradient of "+p.Name, p.Grad, tolerance)
	}
}

func tokenize(t *testing.T, dir, name string) (sequences [][]int32, seconds []int) {
	data, err := subword.ReadFolder(dir)
	if err != nil {
		t.Fatal(err)
	}
	tokenizer, err := subword.Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	type input struct {
		Texts []string // one, or a pair
		IDs   []int32
	}
	begin, end, _ := tokenizer.Special()
	for _, want := range readExpected[input](t, name, "inputs.json") {
		var texts [2][]int32
		for i, text := range want.Texts {
			for _, token := range tokenizer.Encode(text) {
				texts[i] = append(texts[i], token.ID)
			}
		}
		ids, second := tokenizer.Pair(texts[0], texts[1])
		if len(want.Texts) == 1 {
			ids = slices.Concat([]int32{begin}, texts[0], []int32{end})
			second = len(ids)
		}
		if !slices.Equal(ids, want.IDs) {
			t.Fatalf("%q has the ids %v, want %v", want.Texts, ids, want.IDs)
		}
		sequences, seconds = append(sequences, ids), append(seconds, second)
	}
	return sequences, seconds
}

// wave is a fixed weight for each value of a tensor, with no short period.
func wave(i int) float64 { return math.Sin(float64(i) * float64(i)) }

// waveLoss is the sum of x.Data[i] * wave(i).
func waveLoss(tape *nn.Tape, x *nn.Tensor) *nn.Tensor {
	weights := make([]float32, len(x.Data))
	for i := range weights {
		weights[i] = float32(wave(i))
	}
	var terms []*nn.Tensor
	for i := range x.Rows {
		terms = append(terms, tape.Dense(tape.Slice(x, i, i+1), nn.Constant(1, x.Cols, weights[i*x.Cols:]), nil))
	}
	return tape.Add(terms...)
}

// summary stands for a tensor: some of its values, and two sums over them all.
type summary struct {
	Name      string
	Size      int
	Norm, Dot float64 // Dot is the product with wave.
	Index     []int
	Values    []float64 // The first is the largest in magnitude.

	scale float64 // what errors are measured against, if larger than the tensor
}

func (s summary) check(t *testing.T, what string, got []float32, tolerance float64) {
	t.Helper()
	if len(got) != s.Size {
		t.Fatalf("%s: %d values, want %d", what, len(got), s.Size)
	}
	near := func(got, want, scale float64) bool { return math.Abs(got-want) <= tolerance*max(scale, s.scale) }
	var squares, dot float64
	for i, v := range got {
		if v != 0 {
			squares += float64(v) * float64(v)
			dot += float64(v) * wave(i)
		}
	}
	if norm := math.Sqrt(squares); !near(norm, s.Norm, s.Norm) || !near(dot, s.Dot, max(s.Norm, math.Abs(s.Dot))) {
		t.Errorf("%s: norm %g and dot %g, want %g and %g", what, norm, dot, s.Norm, s.Dot)
	}
	for k, i := range s.Index {
		if !near(float64(got[i]), s.Values[k], math.Abs(s.Values[0])) {
			t.Errorf("%s: value %d is %g, want %g", what, i, got[i], s.Values[k])
		}
	}
}

func readExpected[T any](t *testing.T, name, file string) (records []T) {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", "expected", name, file))
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(data, &records); err != nil {
		t.Fatal(err)
	}
	return records
}
