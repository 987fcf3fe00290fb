package nn

import "thence/internal/nn/cuda"

// gpuHeads lays out attention over sequences for the kernels. A square has a
// value for each head and pair of rows, and a strip a head's columns of a tensor.
type gpuHeads struct {
	runs                      cuda.Address
	sequences, heads, longest int
	rows, cols                int
}

func (h gpuHeads) squareSize() int { return h.heads * h.rows * h.longest }

func (h gpuHeads) square(a cuda.Address) cuda.View {
	return cuda.View{Values: a, Head: int32(h.rows * h.longest), First: int32(h.longest), Row: int32(h.longest), Col: 1}
}

func (h gpuHeads) strip(a cuda.Address) cuda.View {
	return cuda.View{Values: a, Head: int32(h.cols / h.heads), First: int32(h.cols), Row: int32(h.cols), Col: 1}
}

// product launches headProducts, for a result that is at most so wide.
func (h gpuHeads) product(c, a, b cuda.View, widest, cols, depth int, scale float32) {
	const tile = 32
	grid := cuda.Grid{X: h.sequences, Y: h.heads, Z: cuda.Blocks(h.longest, tile) * cuda.Blocks(widest, tile), Threads: tile * tile / 16}
	cuda.Launch("headProducts", grid, c, a, b, h.runs, cols, depth, scale)
}

// score sets a square to scale a·bᵀ of two strips.
func (h gpuHeads) score(c cuda.View, a, b cuda.Address, scale float32) {
	h.product(c, h.strip(a), h.strip(b).T(), h.longest, 0, h.cols/h.heads, scale)
}

// mix sets a strip to scale a·b of a square and a strip.
func (h gpuHeads) mix(c cuda.Address, a cuda.View, b cuda.Address, scale float32) {
	h.product(h.strip(c), a, h.strip(b), h.cols/h.heads, h.cols/h.heads, 0, scale)
}

func (t *Tape) gpuAttend(a attention) *Tensor {
	if a.qr != nil {
		panic(cuda.Error("DeBERTa's attention runs only on the processor"))
	}
	h := gpuHeads{sequences: len(a.sequences), heads: a.heads, rows: a.q.Rows, cols: a.q.Cols}
	var ends []int
	for _, s := range a.sequences {
		ends, h.longest = append(ends, s.Lo, s.Hi), max(h.longest, s.Hi-s.Lo)
	}
	h.runs = t.indices(ends)
	q, k, v, weights := t.address(a.q), t.address(a.k), t.address(a.v), h.square(t.room(h.squareSize()))
	scale := invSqrt(float32(h.cols / h.heads))
	eachRow := cuda.Grid{X: h.sequences, Y: h.heads, Z: cuda.Rows(h.longest).X, Threads: cuda.Threads}

	y := t.gpuResult(h.rows, h.cols, a.q, a.k, a.v)
	h.score(weights, q, k, scale)
	cuda.Launch("headSoftmax", eachRow, weights, h.runs)
	h.mix(y.gpu.Address, weights, v, 1)
	y.backward = func() {
		dy, dScores := y.gpuGrad.Address, h.square(t.room(h.squareSize()))
		pass := func(x *Tensor, a cuda.View, b cuda.Address, scale float32) {
			part := t.gpuResult(h.rows, h.cols)
			dx, _ := part.gpuGradient()
			h.mix(dx, a, b, scale)
			giveGPUGradient(part, x)
		}
		h.score(dScores, dy, v, 1)
		cuda.Launch("headSoftmaxSlope", eachRow, dScores, weights, h.runs)
		pass(a.q, dScores, k, scale)
		pass(a.k, dScores.T(), q, scale)
		pass(a.v, weights.T(), dy, 1)
	}
	return y
}
