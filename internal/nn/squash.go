package nn

import "math"

// Tanh returns the hyperbolic tangent of each value.
func (t *Tape) Tanh(x *Tensor) *Tensor {
	if onGPU(x) {
		return t.gpuMap(x, mapping{kernel: "hyperbolic"}, "hyperbolicSlope")
	}
	return t.squash(x, math.Tanh, func(y float32) float32 { return 1 - y*y })
}

// Sigmoid returns 1 / (1 + e⁻ˣ) of each value.
func (t *Tape) Sigmoid(x *Tensor) *Tensor {
	if onGPU(x) {
		return t.gpuMap(x, mapping{kernel: "sigmoid"}, "sigmoidSlope")
	}
	return t.squash(x, func(x float64) float64 { return 1 / (1 + math.Exp(-x)) }, func(y float32) float32 { return y * (1 - y) })
}

// squash applies a function whose slope follows from its value. It has no
// kernel, so it suits narrow tensors.
func (t *Tape) squash(x *Tensor, f func(x float64) float64, slope func(y float32) float32) *Tensor {
	y := t.result(x.Rows, x.Cols, x)
	for i, v := range x.Data {
		y.Data[i] = float32(f(float64(v)))
	}
	y.backward = func() {
		x.addGrad(func(dx []float32) {
			for i, v := range y.Data {
				dx[i] = y.Grad[i] * slope(v)
			}
		})
	}
	return y
}
