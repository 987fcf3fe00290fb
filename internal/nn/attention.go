package nn

import (
	"math"

	"thence/internal/nn/kernel"
	"thence/internal/parallel"
)

// Attention returns softmax(q·kᵀ/√d)·v for each head, with d a head's width.
// The rows are sequences of the given lengths, one after the other, and a row
// attends only within its own: there is no padding and no mask.
func (t *Tape) Attention(q, k, v *Tensor, lengths []int, heads int) *Tensor {
	sequences := Runs(lengths)
	k.mustBe(q.Rows, q.Cols)
	v.mustBe(sequences[len(sequences)-1].Hi, q.Cols)
	y := t.result(v.Rows, v.Cols, q, k, v)
	width := q.Cols / heads
	eachHead := func(work func(h *head)) {
		parallel.For(t.mode.Threads, len(sequences)*heads, func(task int) {
			h := head{rows: sequences[task/heads], first: task % heads * width, width: width, stride: q.Cols}
			h.opts = kernel.Options{Threads: 1, BFloat16: t.mode.BFloat16}
			h.weigh(q, k)
			defer h.buffer.Release()
			work(&h)
		})
	}
	eachHead(func(h *head) {
		out := h.part(y.Data)
		kernel.MatMul(out, h.weights, h.part(v.Data), h.opts)
		for i, inverse := range h.inverseSums {
			kernel.Affine(out.Row(i), out.Row(i), inverse, 0)
		}
	})
	// Weighing again is cheaper than fetching the weights from memory.
	y.backward = func() {
		dq, dk, dv := kernel.NewBuffer(len(q.Data)), kernel.NewBuffer(len(k.Data)), kernel.NewBuffer(len(v.Data))
		eachHead(func(h *head) { h.backward(q, k, v, y, dq.Data, dk.Data, dv.Data) })
		q.takeGrad(dq)
		k.takeGrad(dk)
		v.takeGrad(dv)
	}
	return y
}

// A head is one head's attention within one sequence.
type head struct {
	rows                 Run
	first, width, stride int // of its columns
	opts                 kernel.Options

	// The softmax is each row of weights times its inverse sum. Leaving that
	// factor to the narrow side of each product saves a pass over the square.
	weights     kernel.Matrix
	inverseSums []float32
	buffer      *kernel.Buffer
}

func (h *head) part(data []float32) kernel.Matrix {
	return kernel.Dense(data, h.rows.Hi, h.stride).Block(h.rows.Lo, h.first, h.rows.Hi-h.rows.Lo, h.width)
}

func (h *head) scale() float32 { return invSqrt(float32(h.width)) }

func (h *head) weigh(q, k *Tensor) {
	n := h.rows.Hi - h.rows.Lo
	padded := (n + kernel.Lanes - 1) / kernel.Lanes * kernel.Lanes
	h.buffer = kernel.NewBuffer(n*padded + n)
	whole := kernel.Dense(h.buffer.Data, n, padded)
	h.weights, h.inverseSums = whole.Block(0, 0, n, n), h.buffer.Data[n*padded:]
	kernel.MatMul(h.weights, h.part(q.Data), h.part(k.Data).T(), h.opts)
	scale := h.scale()
	for i := range n {
		row := whole.Row(i)
		for j := n; j < padded; j++ {
			row[j] = float32(math.Inf(-1))
		}
		_, sum := kernel.Exp(row, scale)
		h.inverseSums[i] = 1 / sum
	}
}

// backward writes this head's part of dq, dk and dv. It spoils y.Grad.
func (h *head) backward(q, k, v, y *Tensor, dq, dk, dv []float32) {
	n, dy, out := h.weights.Rows, h.part(y.Grad), h.part(y.Data)
	for i, inverse := range h.inverseSums {
		kernel.Affine(dy.Row(i), dy.Row(i), inverse, 0)
	}
	kernel.MatMul(h.part(dv), h.weights.T(), dy, h.opts)

	buffer := kernel.NewBuffer(n * h.weights.RowStride)
	defer buffer.Release()
	dScores := kernel.Dense(buffer.Data, n, h.weights.RowStride).Block(0, 0, n, n)
	kernel.MatMul(dScores, dy, h.part(v.Data).T(), h.opts)
	scale := h.scale()
	for i := range n {
		row := dScores.Row(i)
		kernel.Affine(row, row, scale, -scale*kernel.Dot(dy.Row(i), out.Row(i)))
		kernel.Mul(row, row, h.weights.Row(i))
	}
	kernel.MatMul(h.part(dq), dScores, h.part(k.Data), h.opts)
	kernel.MatMul(h.part(dk), dScores.T(), h.part(q.Data), h.opts)
}
