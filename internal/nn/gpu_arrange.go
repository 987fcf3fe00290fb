package nn

import "thence/internal/nn/cuda"

// gpuGather reads x as rows of the given width, and returns the chosen ones in a new shape.
func (t *Tape) gpuGather(x *Tensor, chosen []int32, width, rows, cols int) *Tensor {
	from := upload(t, chosen)
	y := t.gpuResult(rows, cols, x)
	cuda.Launch("gather", cuda.Each(y.size()), y.gpu.Address, x.gpu.Address, from, len(chosen), width)
	y.backward = func() { sumEdges(x.zeroedGPUGradient(), y.gpuGrad.Address, 0, 0, from, len(chosen), width) }
	return y
}

func (t *Tape) gpuPick(x *Tensor, cols int, column func(i, j int) int) *Tensor {
	chosen := make([]int32, 0, x.Rows*cols)
	for i := range x.Rows {
		for j := range cols {
			at := column(i, j)
			if at != NoColumn {
				at += i * x.Cols
			}
			chosen = append(chosen, int32(at))
		}
	}
	return t.gpuGather(x, chosen, 1, x.Rows, cols)
}

func (t *Tape) gpuSlice(x *Tensor, lo, hi int) *Tensor {
	y := t.gpuResult(hi-lo, x.Cols, x)
	copyBlock(y.gpu.Address, y.Cols, x.gpu.Plus(lo*x.Cols), y.Cols, y.Rows, y.Cols, false)
	y.backward = func() {
		copyBlock(x.zeroedGPUGradient().Plus(lo*x.Cols), y.Cols, y.gpuGrad.Address, y.Cols, y.Rows, y.Cols, true)
	}
	return y
}

// gpuJoin makes parts into blocks of one tensor. Each starts its extent after the one before.
func (t *Tape) gpuJoin(parts []*Tensor, rows, cols int, extent func(*Tensor) int) *Tensor {
	y, first := t.gpuResult(rows, cols, parts...), 0
	for _, x := range parts {
		copyBlock(y.gpu.Plus(first), cols, t.address(x), x.Cols, x.Rows, x.Cols, false)
		first += extent(x)
	}
	y.backward = func() {
		first := 0
		for _, x := range parts {
			x.passGPUGradient(y.gpuGrad.Plus(first), cols)
			first += extent(x)
		}
	}
	return y
}

func sumEdges(y, x, weights, from, to cuda.Address, edges, cols int) {
	cuda.Launch("sumEdges", cuda.Each(edges*cols), y, x, weights, from, to, edges, cols)
}

func (t *Tape) gpuSumEdges(x, weights *Tensor, senders, receivers []int, rows int) *Tensor {
	in, w, from, to, edges := t.address(x), t.address(weights), t.indices(senders), t.indices(receivers), len(senders)
	y := t.gpuResult(rows, x.Cols, x, weights)
	cuda.Clear(y.gpu.Address, y.size())
	sumEdges(y.gpu.Address, in, w, from, to, edges, x.Cols)
	y.backward = func() {
		if x.wantsGrad() {
			sumEdges(x.zeroedGPUGradient(), y.gpuGrad.Address, w, to, from, edges, x.Cols)
		}
		weights.addGPUGradient(func(dw cuda.Address, add bool) {
			cuda.Launch("dotEdges", cuda.Rows(edges), dw, y.gpuGrad.Address, in, to, from, edges, x.Cols, add)
		})
	}
	return y
}

func (t *Tape) gpuSoftmaxEdges(scores *Tensor, receivers []int, nodes int) *Tensor {
	edges, to, top, sum := len(receivers), t.indices(receivers), t.zeros(nodes), t.zeros(nodes)
	y, each := t.gpuResult(edges, 1, scores), cuda.Each(edges)
	cuda.Launch("topEdges", each, top, scores.gpu.Address, to, edges)
	cuda.Launch("expEdges", each, y.gpu.Address, sum, scores.gpu.Address, top, to, edges)
	cuda.Launch("shareEdges", each, y.gpu.Address, sum, to, edges)
	y.backward = func() {
		expected := t.zeros(nodes)
		sumEdges(expected, y.gpuGrad.Address, y.gpu.Address, 0, to, edges, 1)
		ds, add := scores.gpuGradient()
		cuda.Launch("shareEdgesSlope", each, ds, y.gpuGrad.Address, y.gpu.Address, expected, to, edges, add)
	}
	return y
}
