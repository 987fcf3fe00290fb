package nn

import (
	"math"
	"slices"
	"testing"

	"thence/internal/nn/kernel"
)

func TestGradientsThroughInt8AreCloseToThoseThroughItsValues(t *testing.T) {
	const rows, in, out = 7, 37, 21
	random := new(Params).Random(1)
	stored, w := Weights{}, random.Matrix("w", out, in, 0.3)
	for i := range out { // so that the rows' scales matter
		kernel.Affine(w.Row(i), w.Row(i), float32(1+i%4)/4, 0)
	}
	stored.SetInt8("w", w)
	coded := new(Params).From(stored).Matrix("w", out, in, 0)
	for i := range out {
		coded.coded.decode(w.Row(i), i)
	}

	for name, lora := range map[string]*adapter{
		"plain":   nil,
		"adapted": {random.Matrix("a", 2, in, 0.3), random.Matrix("b", out, 2, 0.3)},
	} {
		gradient := func(weight *Tensor) []float32 {
			x, tape := random.Matrix("x", rows, in, 1), NewTape(Mode{Learn: true})
			layer := Linear{Weight: weight, adapter: lora}
			tape.Backward(weightedSum(tape, tape.Add(layer.ForwardGELU(tape, x), layer.Forward(tape, x))))
			return x.Grad
		}
		got, want := gradient(coded), gradient(w)
		kernel.Axpy(got, want, -1)
		if off := math.Sqrt(float64(kernel.Dot(got, got) / kernel.Dot(want, want))); !(off < 0.02) {
			t.Errorf("%s: the gradient is off by %.3f of its length", name, off)
		}
	}
}

func TestARoundedLayerIsExactAgainOnceMerged(t *testing.T) {
	random := new(Params).Random(1)
	layer, x := random.Linear("layer", 37, 21), random.Matrix("x", 7, 37, 1)
	forward := func() []float32 { return layer.Forward(NewTape(Mode{}), x).Data }
	exact := forward()
	layer.Adapt(random, 2)
	layer.Round()
	off := forward()
	kernel.Axpy(off, exact, -1)
	if share := kernel.Dot(off, off) / kernel.Dot(exact, exact); !(share > 0 && share < 1e-3) {
		t.Errorf("rounding adds noise with %g of the output's power", share)
	}
	if layer.Merge(); !slices.Equal(forward(), exact) {
		t.Error("the merged layer still rounds")
	}
}
