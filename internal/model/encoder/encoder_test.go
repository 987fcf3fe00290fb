package encoder_test

import (
	"encoding/json"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"thence/internal/model/encoder"
	"thence/internal/nn"
)

var batch = [][]int32{slices.Repeat([]int32{5, 17, 60, 8, 41}, 6), {9}, {7, 30, 11, 12}}

// eachTiny runs test for each family, with a function that loads it afresh.
func eachTiny(t *testing.T, test func(t *testing.T, load func() (*encoder.Model, *nn.Params))) {
	for _, name := range tinyNames {
		t.Run(name, func(t *testing.T) {
			test(t, func() (*encoder.Model, *nn.Params) {
				params := new(nn.Params)
				m, err := encoder.Load(params, filepath.Join("testdata", name))
				if err != nil {
					t.Fatal(err)
				}
				return m, params
			})
		})
	}
}

// learn returns the output of f, and then the gradients of a loss on it.
func learn(mode nn.Mode, params *nn.Params, f func(*nn.Tape) *nn.Tensor) (output, gradients []float32) {
	mode.Learn = true
	tape := nn.NewTape(mode)
	y := f(tape)
	output = slices.Clone(y.Data)
	tape.Backward(waveLoss(tape, y))
	for _, p := range params.List {
		gradients = append(gradients, p.Grad...)
		p.ClearGrad()
	}
	return output, gradients
}

func infer(m *encoder.Model, sequences [][]int32) []float32 {
	return m.Forward(nn.NewTape(nn.Mode{}), sequences).Data
}

// wantNear compares the length of the difference with that of want.
func wantNear(t *testing.T, what string, got, want []float32, tolerance float64) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("%s: %d values, want %d", what, len(got), len(want))
	}
	var errors, squares float64
	for i, w := range want {
		errors += math.Pow(float64(got[i]-w), 2)
		squares += math.Pow(float64(w), 2)
	}
	if share := math.Sqrt(errors / squares); !(share <= tolerance) {
		t.Errorf("%s: off by %g of their length", what, share)
	}
}

func TestSelectGathersFromThrough(t *testing.T) {
	wanted := []int{34, 0, 30, 12, 0}
	eachTiny(t, func(t *testing.T, load func() (*encoder.Model, *nn.Params)) {
		m, params := load()
		for lo := range m.Layers + 1 {
			want, wantGradients := learn(nn.Mode{}, params, func(t *nn.Tape) *nn.Tensor { return t.Gather(m.Forward(t, batch), wanted) })
			got, gradients := learn(nn.Mode{Recompute: lo == 0}, params, func(t *nn.Tape) *nn.Tensor {
				return m.Select(t, m.Through(t, m.Embed(t, batch), batch, 0, lo), batch, lo, wanted)
			})
			wantNear(t, "rows", got, want, 0)
			wantNear(t, "gradients", gradients, wantGradients, 1e-5)
		}
	})
}

func TestThreadsAndRecomputingChangeNoBit(t *testing.T) {
	eachTiny(t, func(t *testing.T, load func() (*encoder.Model, *nn.Params)) {
		m, params := load()
		forward := func(t *nn.Tape) *nn.Tensor { return m.Forward(t, batch) }
		_, want := learn(nn.Mode{Threads: 1, Dropout: true}, params, forward)
		_, got := learn(nn.Mode{Threads: 3, Dropout: true, Recompute: true}, params, forward)
		wantNear(t, "gradients", got, want, 0)
	})
}

func TestASequenceIgnoresItsBatch(t *testing.T) {
	eachTiny(t, func(t *testing.T, load func() (*encoder.Model, *nn.Params)) {
		m, _ := load()
		alone, together := infer(m, batch[2:]), infer(m, batch)
		wantNear(t, "rows", together[len(together)-len(alone):], alone, 0)
	})
}

// The output of frozen layers is cached, so Depth must cover all that they read.
func TestFrozenLayersReadNothingAboveThem(t *testing.T) {
	eachTiny(t, func(t *testing.T, load func() (*encoder.Model, *nn.Params)) {
		m, params := load()
		lower := func() []float32 {
			tape := nn.NewTape(nn.Mode{})
			return m.Through(tape, m.Embed(tape, batch), batch, 0, 1).Data
		}
		want := lower()
		for _, p := range params.List {
			if depth, ok := encoder.Depth(p.Name); !ok {
				t.Errorf("%s has no depth", p.Name)
			} else if depth > 1 {
				p.Data[0]++
			} else {
				p.Freeze()
			}
		}
		wantNear(t, "the frozen layer's rows", lower(), want, 0)

		tape := nn.NewTape(nn.Mode{Learn: true})
		tape.Backward(waveLoss(tape, m.Forward(tape, batch)))
		for _, p := range params.List {
			if depth, _ := encoder.Depth(p.Name); (p.Grad != nil) != (depth > 1) {
				t.Errorf("%s, at depth %d, has %d values of gradient", p.Name, depth, len(p.Grad))
			}
		}
	})
}

func TestAdaptersLearnAndMerge(t *testing.T) {
	eachTiny(t, func(t *testing.T, load func() (*encoder.Model, *nn.Params)) {
		m, params := load()
		plain, matrices := infer(m, batch), 0
		for _, p := range params.List {
			p.Freeze()
			if strings.HasPrefix(p.Name, "encoder.layer.1.") && len(p.Shape) == 2 {
				matrices++
			}
		}
		var adapters nn.Params
		m.Adapt(adapters.Random(1), 1, 2)
		if len(adapters.List) != 2*matrices {
			t.Errorf("%d factors for %d matrices", len(adapters.List), matrices)
		}
		tape := nn.NewTape(nn.Mode{Learn: true})
		tape.Backward(waveLoss(tape, m.Forward(tape, batch)))
		for _, p := range adapters.List {
			for i := range p.Data {
				p.Data[i] -= 0.02 * p.Grad[i]
			}
		}
		adapted := infer(m, batch)
		if slices.Equal(adapted, plain) {
			t.Error("the adapters change nothing")
		}
		m.Merge()
		wantNear(t, "merged rows", infer(m, batch), adapted, 1e-5)
	})
}

func TestStoredEncodersComputeTheSame(t *testing.T) {
	eachTiny(t, func(t *testing.T, load func() (*encoder.Model, *nn.Params)) {
		m, params := load()
		var config encoder.Config
		if data, err := json.Marshal(m.Config); err != nil || json.Unmarshal(data, &config) != nil || config != m.Config {
			t.Fatalf("the configuration %+v came back as %+v (%v)", m.Config, config, err)
		}
		for inInt8, tolerance := range map[bool]float64{false: 0, true: 0.05} {
			weights, loaded := nn.Weights{}, new(nn.Params)
			for _, p := range params.List {
				if inInt8 && len(p.Shape) == 2 {
					weights.SetInt8(p.Name, p.Tensor)
				} else {
					weights.SetFloats(p.Name, p.Shape, p.Data)
				}
			}
			stored := encoder.New(loaded.From(weights), config)
			if loaded.Err != nil {
				t.Fatal(loaded.Err)
			}
			wantNear(t, "rows", infer(stored, batch), infer(m, batch), tolerance)
		}
	})
}
