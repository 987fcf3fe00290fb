package nn

import (
	"math"
	"slices"

	"thence/internal/nn/kernel"
)

// SumEdges returns a tensor of the given number of rows, in which each edge e
// has added weights[e] × x[from[e]] to row to[e]. The weights are one column.
func (t *Tape) SumEdges(x, weights *Tensor, from, to []int, rows int) *Tensor {
	weights.mustBe(len(from), 1)
	if onGPU(x, weights) {
		return t.gpuSumEdges(x, weights, from, to, rows)
	}
	y := t.result(rows, x.Cols, x, weights)
	clear(y.Data)
	for e, w := range weights.Data {
		kernel.Axpy(y.Row(to[e]), x.Row(from[e]), w)
	}
	y.backward = func() {
		if x.wantsGrad() {
			x.zeroedGrad()
			for e, w := range weights.Data {
				kernel.Axpy(x.gradRow(from[e]), y.gradRow(to[e]), w)
			}
		}
		weights.addGrad(func(dw []float32) {
			for e := range dw {
				dw[e] = kernel.Dot(y.gradRow(to[e]), x.Row(from[e]))
			}
		})
	}
	return y
}

// SoftmaxEdges returns the softmax of one column of scores, taken over the
// edges e that share to[e], which is less than nodes.
func (t *Tape) SoftmaxEdges(scores *Tensor, to []int, nodes int) *Tensor {
	scores.mustBe(len(to), 1)
	if onGPU(scores) {
		return t.gpuSoftmaxEdges(scores, to, nodes)
	}
	y := t.result(len(to), 1, scores)
	top, sum := slices.Repeat([]float32{-math.MaxFloat32}, nodes), make([]float32, nodes)
	for e, s := range scores.Data {
		top[to[e]] = max(top[to[e]], s)
	}
	for e, s := range scores.Data {
		y.Data[e] = float32(math.Exp(float64(s - top[to[e]])))
		sum[to[e]] += y.Data[e]
	}
	for e := range y.Data {
		y.Data[e] /= sum[to[e]]
	}
	y.backward = func() {
		expected := make([]float32, nodes)
		for e, p := range y.Data {
			expected[to[e]] += p * y.Grad[e]
		}
		scores.addGrad(func(ds []float32) {
			for e, p := range y.Data {
				ds[e] = p * (y.Grad[e] - expected[to[e]])
			}
		})
	}
	return y
}

// A Run is the rows [Lo, Hi) of a tensor.
type Run struct{ Lo, Hi int }

// Runs returns consecutive runs of the given lengths, starting at row 0.
func Runs(lengths []int) []Run {
	runs, end := make([]Run, len(lengths)), 0
	for i, n := range lengths {
		runs[i] = Run{end, end + n}
		end += n
	}
	return runs
}

// Mean returns one row for each run: the mean of those rows of x, or zeros if
// the run is empty.
func (t *Tape) Mean(x *Tensor, runs []Run) *Tensor {
	var from, to []int
	var weights []float32
	for i, run := range runs {
		for row := run.Lo; row < run.Hi; row++ {
			from, to, weights = append(from, row), append(to, i), append(weights, 1/float32(run.Hi-run.Lo))
		}
	}
	return t.SumEdges(x, Constant(len(weights), 1, weights), from, to, len(runs))
}
