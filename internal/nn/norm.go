package nn

import (
	"math"

	"thence/internal/nn/kernel"
	"thence/internal/nn/parallel"
)

// AddNorm returns the layer normalisation of x + residual, times gain, plus
// bias. The residual may be nil.
func (t *Tape) AddNorm(x, residual, gain, bias *Tensor, epsilon float32) *Tensor {
	gain.mustBe(1, x.Cols)
	bias.mustBe(1, x.Cols)
	if residual != nil {
		residual.mustBe(x.Rows, x.Cols)
	}
	if onGPU(x, residual, gain, bias) {
		return t.gpuAddNorm(x, residual, gain, bias, epsilon)
	}
	n := norm{x: x, residual: residual, gain: gain, bias: bias, epsilon: epsilon}
	n.invDeviation, n.standard = t.result(x.Rows, 1), t.result(x.Rows, x.Cols, x, residual, gain, bias)
	// Only the backward pass needs the standardised rows kept.
	if n.y = n.standard; n.standard.learns {
		n.y = t.result(x.Rows, x.Cols, n.standard)
		saved := n
		n.y.backward = func() { saved.backward(t) }
	}
	parallel.Split(t.mode.Threads, x.Rows, chunkRows(x), n, norm.forward)
	return n.y
}

type norm struct {
	x, residual, gain, bias   *Tensor
	epsilon                   float32
	invDeviation, standard, y *Tensor
}

func (n norm) forward(lo, hi int) {
	count := float32(n.x.Cols)
	for i := lo; i < hi; i++ {
		z, sum := n.standard.Row(i), n.x.Row(i)
		if n.residual != nil {
			kernel.Add(z, sum, n.residual.Row(i))
			sum = z
		}
		kernel.Affine(z, sum, 1, -kernel.Sum(sum)/count)
		n.invDeviation.Data[i] = invSqrt(kernel.Dot(z, z)/count + n.epsilon)
		kernel.Affine(z, z, n.invDeviation.Data[i], 0)
		kernel.MulAdd(n.y.Row(i), z, n.gain.Data, n.bias.Data)
	}
}

func (n norm) backward(t *Tape) {
	y, count := n.y, float32(n.x.Cols)
	if n.gain.wantsGrad() || n.bias.wantsGrad() {
		dGain, dBias := n.gain.zeroedGrad(), n.bias.zeroedGrad()
		for i := range y.Rows {
			kernel.MulAdd(dGain, y.gradRow(i), n.standard.Row(i), dGain)
			kernel.Add(dBias, dBias, y.gradRow(i))
		}
	}
	t.eachRows(y, func(lo, hi int) {
		for i := lo; i < hi; i++ {
			g, z, scale := y.gradRow(i), n.standard.Row(i), n.invDeviation.Data[i]
			kernel.Mul(g, g, n.gain.Data)
			mean, along := kernel.Sum(g)/count, kernel.Dot(g, z)/count
			kernel.Affine(g, g, scale, -scale*mean)
			kernel.Axpy(g, z, -scale*along)
		}
	})
	n.residual.passGrad(y.Grad)
	n.x.takeGrad(y.grad)
	y.grad = nil
}

// UnitRows scales each row of x to length 1, so that products of rows are cosines.
func (t *Tape) UnitRows(x *Tensor) *Tensor {
	if onGPU(x) {
		return t.gpuUnitRows(x)
	}
	const epsilon = 1e-12
	invLength := func(i int) float32 { return invSqrt(kernel.Dot(x.Row(i), x.Row(i)) + epsilon) }
	y := t.result(x.Rows, x.Cols, x)
	for i := range x.Rows {
		kernel.Affine(y.Row(i), x.Row(i), invLength(i), 0)
	}
	y.backward = func() {
		for i := range x.Rows {
			g := y.gradRow(i)
			kernel.Axpy(g, y.Row(i), -kernel.Dot(g, y.Row(i)))
			kernel.Affine(g, g, invLength(i), 0)
		}
		x.passGrad(y.Grad)
	}
	return y
}

func invSqrt(v float32) float32 { return float32(1 / math.Sqrt(float64(v))) }
