package nn

import (
	"math"

	"thence/internal/nn/kernel"
)

// AddNorm returns the layer normalisation of x + residual, times gain, plus
// bias. The residual may be nil.
func (t *Tape) AddNorm(x, residual, gain, bias *Tensor, epsilon float32) *Tensor {
	gain.mustBe(1, x.Cols)
	bias.mustBe(1, x.Cols)
	if residual != nil {
		residual.mustBe(x.Rows, x.Cols)
	}
	n := float32(x.Cols)
	// Only the backward pass needs the standardised rows kept.
	invDeviation, standard := t.result(x.Rows, 1), t.result(x.Rows, x.Cols, x, residual, gain, bias)
	y := standard
	if standard.learns {
		y = t.result(x.Rows, x.Cols, standard)
	}
	t.eachRows(x, func(lo, hi int) {
		for i := lo; i < hi; i++ {
			z, sum := standard.Row(i), x.Row(i)
			if residual != nil {
				kernel.Add(z, sum, residual.Row(i))
				sum = z
			}
			kernel.Affine(z, sum, 1, -kernel.Sum(sum)/n)
			invDeviation.Data[i] = invSqrt(kernel.Dot(z, z)/n + epsilon)
			kernel.Affine(z, z, invDeviation.Data[i], 0)
			kernel.MulAdd(y.Row(i), z, gain.Data, bias.Data)
		}
	})
	y.backward = func() {
		if gain.wantsGrad() || bias.wantsGrad() {
			dGain, dBias := gain.zeroedGrad(), bias.zeroedGrad()
			for i := range y.Rows {
				kernel.MulAdd(dGain, y.gradRow(i), standard.Row(i), dGain)
				kernel.Add(dBias, dBias, y.gradRow(i))
			}
		}
		t.eachRows(x, func(lo, hi int) {
			for i := lo; i < hi; i++ {
				g, z, scale := y.gradRow(i), standard.Row(i), invDeviation.Data[i]
				kernel.Mul(g, g, gain.Data)
				mean, along := kernel.Sum(g)/n, kernel.Dot(g, z)/n
				kernel.Affine(g, g, scale, -scale*mean)
				kernel.Axpy(g, z, -scale*along)
			}
		})
		residual.passGrad(y.Grad)
		x.takeGrad(y.grad)
		y.grad = nil
	}
	return y
}

// UnitRows scales each row of x to length 1, so that products of rows are cosines.
func (t *Tape) UnitRows(x *Tensor) *Tensor {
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
