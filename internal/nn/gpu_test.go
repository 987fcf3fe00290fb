package nn

import (
	"math"
	"slices"
	"strings"
	"testing"

	"thence/internal/nn/cuda"
)

func needGPU(t *testing.T) {
	t.Helper()
	if _, err := cuda.Open(); err != nil {
		t.Skip(err)
	}
}

// wantAlike allows for products in TensorFloat-32.
func wantAlike(t *testing.T, what string, got, want []float32) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("%s: %d values on the GPU, and %d off it", what, len(got), len(want))
	}
	gap, length := 0.0, 0.0
	for i, w := range want {
		gap, length = math.Hypot(gap, float64(got[i]-w)), math.Hypot(length, float64(w))
	}
	if !(gap <= 4e-3*length) {
		t.Errorf("%s: the GPU is off by %g in %g", what, gap, length)
	}
}

func gradientOf(x *Tensor) []float32 {
	if x.gpuGrad == nil {
		return x.Grad
	}
	grad := make([]float32, x.size())
	cuda.Download(grad, x.gpuGrad.Address)
	return grad
}

// largeOperations take several blocks, tiles and turns of a loop.
var largeOperations = map[string]operation{
	"large Dense":   {[][2]int{{150, 72}, {300, 72}, {1, 300}}, operations["Dense"].apply},
	"large Dropout": {[][2]int{{70, 90}}, operations["Dropout"].apply},
	"large AddNorm": {[][2]int{{41, 100}, {41, 100}, {1, 100}, {1, 100}}, operations["AddNorm"].apply},
	"large KL":      {[][2]int{{20, 70}}, func(t *Tape, x []*Tensor) *Tensor { return t.KL(t.Scale(x[0], -2), x[0]) }},
	"large Attention": {[][2]int{{140, 120}, {140, 120}}, func(t *Tape, x []*Tensor) *Tensor {
		return t.Attention(x[0], x[1], x[0], Runs([]int{70, 2, 33, 35}), 3)
	}},
	"Recompute": {[][2]int{{5, 9}, {9, 9}}, func(t *Tape, x []*Tensor) *Tensor {
		t.mode.Recompute = true
		return Stage(t, x[1], x[0], func(t *Tape, w, x *Tensor) *Tensor { return t.Dropout(t.Tanh(t.Dense(x, w, nil)), .3) })
	}},
}

func TestEveryOperationIsAlikeOnTheGPU(t *testing.T) {
	needGPU(t)
	for _, table := range []map[string]operation{operations, largeOperations} {
		for name, op := range table {
			if strings.HasPrefix(name, "Relative") {
				continue // It has no twin.
			}
			run := func(move bool) (all [][]float32) {
				var params Params
				var inputs []*Tensor
				for i, shape := range op.shapes {
					inputs = append(inputs, params.Random(uint64(i)).Matrix("x", shape[0], shape[1], 1))
				}
				if move {
					params.ToGPU()
				}
				for range 2 { // to set the gradients, and to add to them
					tape := NewTape(Mode{Learn: true, Dropout: true})
					y := op.apply(tape, inputs)
					if onGPU(y) != move {
						t.Fatalf("%s ran in the wrong place", name)
					}
					all = append(all, slices.Clone(y.Values()))
					tape.Backward(weightedSum(tape, y))
				}
				for _, x := range inputs {
					all = append(all, gradientOf(x))
				}
				return all
			}
			got := run(true)
			for i, want := range run(false) {
				wantAlike(t, name, got[i], want)
			}
		}
	}
}

func TestAdamWIsAlikeOnTheGPU(t *testing.T) {
	needGPU(t)
	train := func(move bool) Weights {
		var params Params
		b := params.Random(1)
		table, norm := b.Embedding("table", 6, 40), b.LayerNorm("norm", 40, 1e-5)
		b.Vector("unused", 3, 1)
		params.List[0].UpdateRowsOnly()
		if move {
			params.ToGPU()
		}
		o, saved := &AdamW{Beta1: .9, Beta2: .99, Epsilon: 1e-6, WeightDecay: .5, Clip: 1}, Weights{}
		for _, p := range params.List {
			o.Add(p, .02)
		}
		var first Weights
		for step := range 4 {
			tape := NewTape(Mode{Learn: true})
			tape.Backward(tape.CrossEntropy(norm.Forward(tape, tape.Gather(table, []int{step, 1}), nil), []int{3, step}))
			if err := o.Step(1); err != nil {
				t.Fatal(err)
			}
			if step == 0 {
				first = o.Snapshot()
			} else if step == 2 && o.Return(first) != nil {
				t.Fatal("cannot return to a snapshot")
			}
		}
		o.Save(saved)
		return saved
	}
	got, want := train(true), train(false)
	for name, view := range want {
		var shape []int
		for _, n := range view.Shape() {
			shape = append(shape, int(n))
		}
		onIt, _ := got.Floats(name, shape)
		offIt, _ := want.Floats(name, shape)
		wantAlike(t, name, onIt, offIt)
	}
}
