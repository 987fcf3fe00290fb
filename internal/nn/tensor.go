package nn

import (
	"sync"

	"thence/internal/nn/cuda"
	"thence/internal/nn/kernel"
)

// A Tensor is a row-major matrix. A vector is one row.
type Tensor struct {
	Rows, Cols int
	// Data may lag behind a tensor that is on the GPU. Values and Row never do.
	Data []float32
	// Grad is nil until a backward pass reaches the tensor.
	Grad []float32

	learns     bool   // a gradient should flow into it
	backward   func() // passes Grad on to the inputs
	data, grad *kernel.Buffer

	sparse  *rowGrads      // in place of Grad, after UpdateRowsOnly
	coded   *codedMatrix   // in place of Data, for a parameter stored in int8 or rounded to it
	rounded *kernel.Buffer // Data in int8, once a coded layer has read it

	gpu, gpuGrad *cuda.Buffer // in place of Data and Grad
	stale        bool         // the GPU has newer values than Data
}

// Constant wraps data as a tensor that takes no gradient.
func Constant(rows, cols int, data []float32) *Tensor {
	return &Tensor{Rows: rows, Cols: cols, Data: data[:rows*cols]}
}

// Detach returns the values of x cut off from its gradient: stop-gradient.
// They live as long as x does.
func Detach(x *Tensor) *Tensor {
	return &Tensor{Rows: x.Rows, Cols: x.Cols, Data: x.Data, gpu: x.gpu, stale: x.stale}
}

// Row returns the values of row i.
func (x *Tensor) Row(i int) []float32 { return x.Values()[i*x.Cols:][:x.Cols] }

// ClearGrad forgets the gradient.
func (x *Tensor) ClearGrad() {
	if x.grad != nil {
		x.grad.Release()
	}
	if x.sparse != nil {
		x.sparse.clear()
	}
	x.gpuGrad.Release()
	x.Grad, x.grad, x.gpuGrad = nil, nil, nil
}

func (x *Tensor) release() {
	x.ClearGrad()
	if x.gpu != nil {
		x.gpu.Release()
	} else {
		x.data.Release()
	}
	if x.rounded != nil {
		x.rounded.Release()
	}
	*x = Tensor{}
	spareTensors.Put(x)
}

var spareTensors = sync.Pool{New: func() any { return new(Tensor) }}

func (x *Tensor) wantsGrad() bool { return x != nil && x.learns }

func (x *Tensor) matrix() kernel.Matrix { return kernel.Dense(x.Data, x.Rows, x.Cols) }

func (x *Tensor) gradRow(i int) []float32 { return x.Grad[i*x.Cols:][:x.Cols] }

// gradMatrix returns the gradient, and whether it holds a value yet.
func (x *Tensor) gradMatrix() (grad kernel.Matrix, filled bool) {
	if filled = x.Grad != nil; !filled {
		x.grad = kernel.NewBuffer(x.Rows * x.Cols)
		x.Grad = x.grad.Data
	}
	return kernel.Dense(x.Grad, x.Rows, x.Cols), filled
}

// zeroedGrad returns the gradient, ready to be added to.
func (x *Tensor) zeroedGrad() []float32 {
	if _, filled := x.gradMatrix(); !filled {
		clear(x.Grad)
	}
	return x.Grad
}

// takeGrad adds dx to the gradient of x, if it takes one, and disposes of dx.
// The first contribution simply becomes the gradient.
func (x *Tensor) takeGrad(dx *kernel.Buffer) {
	if x.wantsGrad() && x.Grad == nil {
		x.Grad, x.grad = dx.Data, dx
		return
	}
	x.passGrad(dx.Data)
	dx.Release()
}

// addGrad adds to the gradient of x, if it takes one, what write puts in dx.
func (x *Tensor) addGrad(write func(dx []float32)) {
	if x.wantsGrad() {
		dx := kernel.NewBuffer(x.Rows * x.Cols)
		write(dx.Data)
		x.takeGrad(dx)
	}
}

// passGrad adds dy to the gradient of x, if it takes one.
func (x *Tensor) passGrad(dy []float32) {
	if !x.wantsGrad() {
		return
	}
	if _, filled := x.gradMatrix(); filled {
		kernel.Add(x.Grad, x.Grad, dy)
	} else {
		copy(x.Grad, dy)
	}
}
