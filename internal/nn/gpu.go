package nn

import (
	"slices"

	"thence/internal/nn/cuda"
)

// This file and those named like it have the twin of each operation for the
// GPU. An operation runs there if any of its inputs is there.

// ToGPU moves the parameters to the GPU, which must be open. Those in int8
// become floats there, and what they multiply is not rounded.
func (p *Params) ToGPU() {
	for _, x := range p.List {
		if x.gpu != nil {
			continue
		}
		values := x.Data
		if values == nil {
			values = make([]float32, x.size())
			for i := range x.Rows {
				x.coded.decode(values[i*x.Cols:][:x.Cols], i)
			}
		}
		x.gpu = cuda.NewBuffer(x.size())
		cuda.Upload(x.gpu.Address, values)
	}
}

// FromGPU undoes ToGPU.
func (p *Params) FromGPU() {
	for _, x := range p.List {
		x.Values()
		x.gpu = nil
	}
}

// Values returns Data, after fetching it if the GPU has newer values.
func (x *Tensor) Values() []float32 {
	if x.stale {
		x.fetch()
	}
	return x.Data
}

func (x *Tensor) fetch() {
	if x.Data == nil {
		x.Data = make([]float32, x.size())
	}
	cuda.Download(x.Data, x.gpu.Address)
	x.stale = false
}

// set copies values into x, wherever it is.
func (x *Tensor) set(values []float32) {
	copy(x.Data, values)
	if x.gpu != nil {
		cuda.Upload(x.gpu.Address, values)
		x.stale = false
	}
}

func (x *Tensor) size() int { return x.Rows * x.Cols }

func onGPU(inputs ...*Tensor) bool {
	return slices.ContainsFunc(inputs, func(x *Tensor) bool { return x != nil && x.gpu != nil })
}

// gpuResult is result for the GPU. What the backward pass needs must be made
// before it, since a tape is unwound from its end.
func (t *Tape) gpuResult(rows, cols int, inputs ...*Tensor) *Tensor {
	y := t.node(rows, cols, inputs)
	y.gpu, y.stale = cuda.NewBuffer(rows*cols), true
	return y
}

// room returns memory for n values that lasts as the tape's tensors do.
func (t *Tape) room(n int) cuda.Address { return t.gpuResult(n, 1).gpu.Address }

func (t *Tape) zeros(n int) cuda.Address {
	a := t.room(n)
	cuda.Clear(a, n)
	return a
}

// address returns where the GPU has the values of x, which may be nil. It
// uploads a constant.
func (t *Tape) address(x *Tensor) cuda.Address {
	switch {
	case x == nil:
		return 0
	case x.gpu != nil:
		return x.gpu.Address
	case x.learns && t.mode.Learn:
		panic("nn: a tensor that learns was left off the GPU")
	}
	return upload(t, x.Data)
}

func (t *Tape) indices(values []int) cuda.Address { return upload(t, narrow(values)) }

func upload[T int32 | float32](t *Tape, values []T) cuda.Address {
	a := t.room(len(values))
	cuda.Upload(a, values)
	return a
}

func narrow(values []int) []int32 {
	small := make([]int32, len(values))
	for i, v := range values {
		small[i] = int32(v)
	}
	return small
}

// gpuGradient returns the gradient, and whether it holds a value yet.
func (x *Tensor) gpuGradient() (grad cuda.Address, filled bool) {
	if filled = x.gpuGrad != nil; !filled {
		x.gpuGrad = cuda.NewBuffer(x.size())
	}
	return x.gpuGrad.Address, filled
}

func (x *Tensor) zeroedGPUGradient() cuda.Address {
	grad, filled := x.gpuGradient()
	if !filled {
		cuda.Clear(grad, x.size())
	}
	return grad
}

// addGPUGradient has write add to the gradient of x, or set it, if x takes one.
func (x *Tensor) addGPUGradient(write func(dx cuda.Address, add bool)) {
	if x.wantsGrad() {
		write(x.gpuGradient())
	}
}

// passGPUGradient adds to the gradient of x a block of a matrix with the given row stride.
func (x *Tensor) passGPUGradient(dy cuda.Address, stride int) {
	x.addGPUGradient(func(dx cuda.Address, add bool) { copyBlock(dx, x.Cols, dy, stride, x.Rows, x.Cols, add) })
}

// giveGPUGradient adds the gradient of y to that of x. The first contribution
// simply changes hands.
func giveGPUGradient(y, x *Tensor) {
	if x.wantsGrad() && x.gpuGrad == nil {
		x.gpuGrad, y.gpuGrad = y.gpuGrad, nil
		return
	}
	x.passGPUGradient(y.gpuGrad.Address, y.Cols)
}

func copyBlock(y cuda.Address, yRow int, x cuda.Address, xRow, rows, cols int, add bool) {
	cuda.Launch("copyBlock", cuda.Each(rows*cols), y, yRow, x, xRow, rows, cols, add)
}
