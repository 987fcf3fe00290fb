package nn

import (
	"math"

	"thence/internal/nn/kernel"
)

// Approach sets the layer's adapter to the change, of its rank, that brings the
// weights nearest to the target's. It finds the strongest directions of their
// difference by subspace iteration, from the adapter's random ones.
func (l *Linear) Approach(target Linear) {
	const rounds = 4
	a, b, w := l.adapter.a, l.adapter.b, l.Weight
	difference := Constant(w.Rows, w.Cols, make([]float32, w.size()))
	own := make([]float32, w.Cols)
	for i := range w.Rows {
		if w.Data == nil {
			w.coded.decode(own, i)
		} else {
			copy(own, w.Row(i))
		}
		for j, value := range target.Weight.Row(i) {
			difference.Data[i*w.Cols+j] = (value - own[j]) / adapterScale
		}
	}
	for range rounds {
		kernel.MatMul(b.matrix(), difference.matrix(), a.matrix().T(), kernel.Options{})
		kernel.MatMul(a.matrix(), b.matrix().T(), difference.matrix(), kernel.Options{})
		orthonormalise(a)
	}
	kernel.MatMul(b.matrix(), difference.matrix(), a.matrix().T(), kernel.Options{})
}

// orthonormalise is Gram and Schmidt's method, on the rows. One that the others span becomes zeros.
func orthonormalise(x *Tensor) {
	const negligible = 1e-8
	for i := range x.Rows {
		row := x.Row(i)
		before := kernel.Dot(row, row)
		for k := range i {
			along := kernel.Dot(row, x.Row(k))
			for j, value := range x.Row(k) {
				row[j] -= along * value
			}
		}
		if square := kernel.Dot(row, row); square > negligible*before {
			kernel.Affine(row, row, float32(1/math.Sqrt(float64(square))), 0)
		} else {
			clear(row)
		}
	}
}
