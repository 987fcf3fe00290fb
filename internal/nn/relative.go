package nn

import (
	"thence/internal/nn/kernel"
	"thence/internal/nn/parallel"
)

// RelativeAttention is Attention with the disentangled scores of DeBERTa (He et
// al., 2021), which add what a row makes of its distance from the other:
//
//	(qᵢ·kⱼ + qᵢ·krⱼ₋ᵢ + qrⱼ₋ᵢ·kⱼ) / √3d
//
// qr and kr have a row for each distance from 1-n to n-1, where n is at least
// the length of the longest sequence.
func (t *Tape) RelativeAttention(q, k, v, qr, kr *Tensor, sequences []Run, heads int) *Tensor {
	qr.mustBe(kr.Rows|1, q.Cols)
	kr.mustBe(qr.Rows, q.Cols)
	return t.attend(attention{q: q, k: k, v: v, qr: qr, kr: kr, sequences: sequences, heads: heads})
}

// distances returns a head's part of qr or kr, or of a gradient of theirs: the
// 2n-1 distances within its n rows.
func (h *head) distances(data []float32) kernel.Matrix {
	n, rows := h.weights.Rows, len(data)/h.stride
	return kernel.Dense(data, rows, h.stride).Block(rows/2-(n-1), h.first, 2*n-1, h.width)
}

// byDistance returns room for a score of each of a head's rows at each distance.
func (h *head) byDistance() (kernel.Matrix, *kernel.Buffer) {
	n := h.weights.Rows
	buffer := kernel.NewBuffer(n * (2*n - 1))
	return kernel.Dense(buffer.Data, n, 2*n-1), buffer
}

// addRelativeScores adds the two terms with distances to a head's scores.
func (a *attention) addRelativeScores(h *head) {
	n := h.weights.Rows
	scores, buffer := h.byDistance()
	defer buffer.Release()

	kernel.MatMul(scores, h.part(a.q.Data), h.distances(a.kr.Data).T(), h.opts)
	for i := range n {
		row := h.weights.Row(i)
		kernel.Add(row, row, scores.Row(i)[n-1-i:][:n])
	}

	kernel.MatMul(scores, h.part(a.k.Data), h.distances(a.qr.Data).T(), h.opts)
	for i := range n {
		row, diagonal := h.weights.Row(i), scores.Data[n-1-i:]
		for j := range row {
			row[j] += diagonal[j*2*n] // row j, distance j-i
		}
	}
}

// passRelativeScores takes the gradient of a head's scores back through
// addRelativeScores.
func (a *attention) passRelativeScores(h *head, dScores kernel.Matrix) {
	n, adding := dScores.Rows, h.opts
	adding.Add = true
	spread, buffer := h.byDistance()
	defer buffer.Release()

	clear(buffer.Data)
	for i := range n {
		copy(spread.Row(i)[n-1-i:], dScores.Row(i))
	}
	kernel.MatMul(h.part(a.dq.Data), spread, h.distances(a.kr.Data), adding)
	kernel.MatMul(h.distances(a.dkr.Data), spread.T(), h.part(a.q.Data), adding)

	clear(buffer.Data)
	for i := range n {
		diagonal := spread.Data[n-1-i:]
		for j, g := range dScores.Row(i) {
			diagonal[j*2*n] = g
		}
	}
	kernel.MatMul(h.part(a.dk.Data), spread, h.distances(a.qr.Data), adding)
	kernel.MatMul(h.distances(a.dqr.Data), spread.T(), h.part(a.k.Data), adding)
}

// backwardRelative runs the backward tasks. All the sequences add to a head's
// part of dqr and dkr, so one thread takes them in order.
func (a attention) backwardRelative(threads int) {
	a.dqr, a.dkr = kernel.NewBuffer(len(a.qr.Data)), kernel.NewBuffer(len(a.kr.Data))
	clear(a.dqr.Data)
	clear(a.dkr.Data)
	parallel.For(threads, a.heads, func(head int) {
		for s := range a.sequences {
			a.backward(s*a.heads+head, 0)
		}
	})
	a.qr.takeGrad(a.dqr)
	a.kr.takeGrad(a.dkr)
}
