package nn

import (
	"math"

	"thence/internal/nn/kernel"
	"thence/internal/nn/parallel"
)

// Attention returns softmax(q·kᵀ/√d)·v for each head, with d a head's width.
// The rows are sequences, one after the other, and a row attends only within
// its own: there is no padding and no mask.
func (t *Tape) Attention(q, k, v *Tensor, sequences []Run, heads int) *Tensor {
	return t.attend(attention{q: q, k: k, v: v, sequences: sequences, heads: heads})
}

func (t *Tape) attend(a attention) *Tensor {
	q, k, v, tasks := a.q, a.k, a.v, len(a.sequences)*a.heads
	k.mustBe(q.Rows, q.Cols)
	v.mustBe(a.sequences[len(a.sequences)-1].Hi, q.Cols)
	if onGPU(q, k, v) {
		return t.gpuAttend(a)
	}
	y := t.result(v.Rows, v.Cols, q, k, v, a.qr, a.kr)
	a.y, a.half = y, t.mode.BFloat16
	parallel.Split(t.mode.Threads, tasks, 1, a, attention.forward)
	if !y.learns {
		return y
	}
	saved := a
	y.backward = func() {
		a := saved
		a.dq, a.dk, a.dv = kernel.NewBuffer(len(q.Data)), kernel.NewBuffer(len(k.Data)), kernel.NewBuffer(len(v.Data))
		if a.qr != nil {
			a.backwardRelative(t.mode.Threads)
		} else {
			parallel.Split(t.mode.Threads, tasks, 1, a, attention.backward)
		}
		q.takeGrad(a.dq)
		k.takeGrad(a.dk)
		v.takeGrad(a.dv)
	}
	return y
}

// attention's tasks are the heads of all its sequences, one at a time.
type attention struct {
	q, k, v, y *Tensor
	dq, dk, dv *kernel.Buffer
	qr, kr     *Tensor // nil but for RelativeAttention
	dqr, dkr   *kernel.Buffer
	sequences  []Run
	heads      int
	half       bool
}

// A head is one head's attention within one sequence.
type head struct {
	rows                 Run
	first, width, stride int     // of its columns
	scale                float32 // of its scores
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

func (a attention) head(task int) head {
	width := a.q.Cols / a.heads
	return head{rows: a.sequences[task/a.heads], first: task % a.heads * width, width: width, stride: a.q.Cols}
}

// weigh computes a head's weights. Doing so again in the backward pass is
// cheaper than fetching them from memory.
func (a attention) weigh(task int) head {
	h := a.head(task)
	h.opts = kernel.Options{Threads: 1, BFloat16: a.half}
	n := h.rows.Hi - h.rows.Lo
	padded := (n + kernel.Lanes - 1) / kernel.Lanes * kernel.Lanes
	h.buffer = kernel.NewBuffer(n*padded + n)
	whole := kernel.Dense(h.buffer.Data, n, padded)
	h.weights, h.inverseSums = whole.Block(0, 0, n, n), h.buffer.Data[n*padded:]
	kernel.MatMul(h.weights, h.part(a.q.Data), h.part(a.k.Data).T(), h.opts)
	terms := 1
	if a.qr != nil {
		a.addRelativeScores(&h)
		terms = 3
	}
	h.scale = invSqrt(float32(terms * h.width))
	for i := range n {
		row := whole.Row(i)
		for j := n; j < padded; j++ {
			row[j] = float32(math.Inf(-1))
		}
		_, sum := kernel.Exp(row, h.scale)
		h.inverseSums[i] = 1 / sum
	}
	return h
}

func (a attention) forward(task, _ int) {
	if h := a.head(task); a.qr == nil && !a.half {
		kernel.Attend(h.part(a.y.Data), h.part(a.q.Data), h.part(a.k.Data), h.part(a.v.Data), invSqrt(float32(h.width)))
		return
	}
	h := a.weigh(task)
	defer h.buffer.Release()
	out := h.part(a.y.Data)
	kernel.MatMul(out, h.weights, h.part(a.v.Data), h.opts)
	for i, inverse := range h.inverseSums {
		kernel.Affine(out.Row(i), out.Row(i), inverse, 0)
	}
}

// backward writes a head's part of dq, dk and dv. It spoils y.Grad.
func (a attention) backward(task, _ int) {
	h := a.weigh(task)
	defer h.buffer.Release()
	n, dy, out := h.weights.Rows, h.part(a.y.Grad), h.part(a.y.Data)
	for i, inverse := range h.inverseSums {
		kernel.Affine(dy.Row(i), dy.Row(i), inverse, 0)
	}
	kernel.MatMul(h.part(a.dv.Data), h.weights.T(), dy, h.opts)

	buffer := kernel.NewBuffer(n * h.weights.RowStride)
	defer buffer.Release()
	dScores := kernel.Dense(buffer.Data, n, h.weights.RowStride).Block(0, 0, n, n)
	kernel.MatMul(dScores, dy, h.part(a.v.Data).T(), h.opts)
	for i := range n {
		row := dScores.Row(i)
		kernel.Affine(row, row, h.scale, -h.scale*kernel.Dot(dy.Row(i), out.Row(i)))
		kernel.Mul(row, row, h.weights.Row(i))
	}
	kernel.MatMul(h.part(a.dq.Data), dScores, h.part(a.k.Data), h.opts)
	kernel.MatMul(h.part(a.dk.Data), dScores.T(), h.part(a.q.Data), h.opts)
	if a.qr != nil {
		a.passRelativeScores(&h, dScores)
	}
}
