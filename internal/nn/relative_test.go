package nn

import (
	"slices"
	"testing"
)

func init() {
	operations["RelativeAttention"] = operation{[][2]int{{13, 6}, {13, 6}, {13, 6}, {19, 6}, {19, 6}}, func(t *Tape, x []*Tensor) *Tensor {
		return t.RelativeAttention(x[0], x[1], x[2], x[3], x[4], Runs([]int{9, 1, 3}), 2)
	}}
}

func TestThreadsChangeNoBitOfRelativeAttention(t *testing.T) {
	const rows, distances, width = 200, 179, 64
	results := func(threads int) []float32 {
		var params Params
		matrix := func(name string, rows int) *Tensor { return params.Random(1).Matrix(name, rows, width, 1) }
		tape := NewTape(Mode{Threads: threads, Learn: true})
		y := tape.RelativeAttention(matrix("q", rows), matrix("k", rows), matrix("v", rows),
			matrix("qr", distances), matrix("kr", distances), Runs([]int{90, 7, 43, 60}), 4)
		all := slices.Clone(y.Data)
		tape.Backward(weightedSum(tape, y))
		for _, p := range params.List {
			all = append(all, p.Grad...)
		}
		return all
	}
	if !slices.Equal(results(1), results(3)) {
		t.Error("one thread and three give different results")
	}
}
