package nn

import (
	"thence/internal/nn/kernel"
	"thence/internal/parallel"
)

// Attention returns softmax(q·kᵀ/√d)·v for each head, with d a head's width.
// The rows are sequences of the given lengths, one after the other, and a row
// attends only within its own: there is no padding and no mask.
func (t *Tape) Attention(q, k, v *Tensor, lengths []int, heads int) *Tensor {
	k.mustBe(q.Rows, q.Cols)
	v.mustBe(q.Rows, q.Cols)
	y := t.result(q.Rows, q.Cols, q, k, v)
	width := q.Cols / heads
	scale := invSqrt(float32(width))
	opts := kernel.Options{Threads: 1}

	starts := make([]int, len(lengths)+1)
	for i, n := range lengths {
		starts[i+1] = starts[i] + n
	}
	y.mustBe(starts[len(lengths)], q.Cols)

	// eachHead computes the weights of every head of every sequence. Doing so
	// again in the backward pass is cheaper than fetching them from memory.
	eachHead := func(use func(weights kernel.Matrix, part func([]float32) kernel.Matrix)) {
		parallel.For(t.mode.Threads, len(lengths)*heads, func(task int) {
			sequence, head := task/heads, task%heads
			n := lengths[sequence]
			part := func(data []float32) kernel.Matrix {
				return kernel.Dense(data, q.Rows, q.Cols).Block(starts[sequence], head*width, n, width)
			}
			buffer := kernel.NewBuffer(n * n)
			defer buffer.Release()
			weights := kernel.Dense(buffer.Data, n, n)
			kernel.MatMul(weights, part(q.Data), part(k.Data).T(), opts)
			for i := range n {
				kernel.Softmax(weights.Row(i), scale)
			}
			use(weights, part)
		})
	}
	eachHead(func(weights kernel.Matrix, part func([]float32) kernel.Matrix) {
		kernel.MatMul(part(y.Data), weights, part(v.Data), opts)
	})

	y.backward = func() {
		dq, dk, dv := q.zeroedGrad(), k.zeroedGrad(), v.zeroedGrad()
		add := kernel.Options{Threads: 1, Add: true}
		eachHead(func(weights kernel.Matrix, part func([]float32) kernel.Matrix) {
			n, dy := weights.Rows, part(y.Grad)
			buffer := kernel.NewBuffer(n * n)
			defer buffer.Release()
			dScores := kernel.Dense(buffer.Data, n, n)
			kernel.MatMul(part(dv), weights.T(), dy, add)
			kernel.MatMul(dScores, dy, part(v.Data).T(), opts)
			for i := range n {
				row := dScores.Row(i)
				kernel.Affine(row, row, scale, -scale*kernel.Dot(dy.Row(i), part(y.Data).Row(i)))
				kernel.Mul(row, row, weights.Row(i))
			}
			kernel.MatMul(part(dq), dScores, part(k.Data), add)
			kernel.MatMul(part(dk), dScores.T(), part(q.Data), add)
		})
	}
	return y
}
