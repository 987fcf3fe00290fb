package nn

import (
	"math/rand/v2"

	"thence/internal/nn/kernel"
)

// Add returns the sum of one or more tensors of one shape.
func (t *Tape) Add(terms ...*Tensor) *Tensor {
	if onGPU(terms...) {
		return t.gpuAdd(terms)
	}
	y := t.result(terms[0].Rows, terms[0].Cols, terms...)
	copy(y.Data, terms[0].Data)
	for _, x := range terms[1:] {
		x.mustBe(y.Rows, y.Cols)
		kernel.Add(y.Data, y.Data, x.Data)
	}
	y.backward = func() {
		for _, x := range terms {
			x.passGrad(y.Grad)
		}
	}
	return y
}

// Mul returns the product of a and b, value by value.
func (t *Tape) Mul(a, b *Tensor) *Tensor {
	b.mustBe(a.Rows, a.Cols)
	if onGPU(a, b) {
		return t.gpuMul(a, b)
	}
	y := t.result(a.Rows, a.Cols, a, b)
	kernel.Mul(y.Data, a.Data, b.Data)
	y.backward = func() {
		a.addGrad(func(da []float32) { kernel.Mul(da, y.Grad, b.Data) })
		b.addGrad(func(db []float32) { kernel.Mul(db, y.Grad, a.Data) })
	}
	return y
}

// Scale returns x times a number.
func (t *Tape) Scale(x *Tensor, by float32) *Tensor {
	if onGPU(x) {
		return t.gpuMap(x, mapping{kernel: "scale", number: by}, "scale")
	}
	y := t.result(x.Rows, x.Cols, x)
	kernel.Affine(y.Data, x.Data, by, 0)
	y.backward = func() {
		x.addGrad(func(dx []float32) { kernel.Affine(dx, y.Grad, by, 0) })
	}
	return y
}

// GELU returns x Φ(x), with Φ the normal distribution function.
func (t *Tape) GELU(x *Tensor) *Tensor {
	if onGPU(x) {
		return t.gpuMap(x, mapping{kernel: "gelu"}, "geluSlope")
	}
	y := t.result(x.Rows, x.Cols, x)
	t.eachValues(x, func(lo, hi int) { kernel.GELU(y.Data[lo:hi], x.Data[lo:hi]) })
	y.backward = func() {
		x.addGrad(func(dx []float32) {
			t.eachValues(x, func(lo, hi int) { kernel.GELUGrad(dx[lo:hi], y.Grad[lo:hi], x.Data[lo:hi]) })
		})
	}
	return y
}

// ReLU returns x where it is positive, and 0 elsewhere.
func (t *Tape) ReLU(x *Tensor) *Tensor { return t.LeakyReLU(x, 0) }

// LeakyReLU returns x where it is positive, and slope × x elsewhere.
func (t *Tape) LeakyReLU(x *Tensor, slope float32) *Tensor {
	if onGPU(x) {
		return t.gpuMap(x, mapping{kernel: "leaky", number: slope}, "leaky")
	}
	// Looking the slope up avoids a branch that no processor can predict.
	slopes := [2]float32{slope, 1}
	timesSlope := func(dst, src []float32) {
		for i, v := range x.Data {
			dst[i] = src[i] * slopes[bit(v > 0)]
		}
	}
	y := t.result(x.Rows, x.Cols, x)
	timesSlope(y.Data, x.Data)
	y.backward = func() {
		x.addGrad(func(dx []float32) { timesSlope(dx, y.Grad) })
	}
	return y
}

// Dropout zeroes each value with the given probability and scales up the
// rest. It returns x itself if the tape's mode has no dropout.
func (t *Tape) Dropout(x *Tensor, rate float32) *Tensor {
	if !t.mode.Dropout || rate == 0 {
		return x
	}
	// The mask is a function of its position, so it need not be stored and
	// threads can draw any part of it.
	t.masks++
	key := uint32(rand.NewPCG(t.mode.Seed, t.masks).Uint64())
	if onGPU(x) {
		return t.gpuMap(x, mapping{"dropout", rate, key}, "dropout")
	}
	timesMask := func(dst, src []float32) {
		t.eachValues(x, func(lo, hi int) { kernel.Dropout(dst[lo:hi], src[lo:hi], lo, key, rate) })
	}
	y := t.result(x.Rows, x.Cols, x)
	timesMask(y.Data, x.Data)
	y.backward = func() {
		x.addGrad(func(dx []float32) { timesMask(dx, y.Grad) })
	}
	return y
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}
