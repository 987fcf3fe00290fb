package nn

import (
	"math"

	"thence/internal/nn/kernel"
)

// Gather returns the given rows of x, in that order. It is also the lookup of
// an embedding.
func (t *Tape) Gather(x *Tensor, rows []int) *Tensor {
	if onGPU(x) {
		return t.gpuGather(x, narrow(rows), x.Cols, len(rows), x.Cols)
	}
	y := t.result(len(rows), x.Cols, x)
	for i, row := range rows {
		if x.coded != nil {
			x.coded.decode(y.Row(i), row)
		} else {
			copy(y.Row(i), x.Row(row))
		}
	}
	y.backward = func() {
		for i, row := range rows {
			if x.sparse != nil {
				x.sparse.add(row, y.gradRow(i))
			} else {
				sum := x.zeroedGrad()[row*x.Cols:][:x.Cols]
				kernel.Add(sum, sum, y.gradRow(i))
			}
		}
	}
	return y
}

// Slice returns rows [lo, hi) of x.
func (t *Tape) Slice(x *Tensor, lo, hi int) *Tensor {
	if onGPU(x) {
		return t.gpuSlice(x, lo, hi)
	}
	y := t.result(hi-lo, x.Cols, x)
	copy(y.Data, x.Data[lo*x.Cols:hi*x.Cols])
	y.backward = func() {
		dx := x.zeroedGrad()[lo*x.Cols : hi*x.Cols]
		kernel.Add(dx, dx, y.Grad)
	}
	return y
}

// NoColumn makes Pick give -Inf.
const NoColumn = -1

// Pick returns a tensor with cols columns whose element (i, j) is
// x[i, column(i, j)].
func (t *Tape) Pick(x *Tensor, cols int, column func(i, j int) int) *Tensor {
	if onGPU(x) {
		return t.gpuPick(x, cols, column)
	}
	y := t.result(x.Rows, cols, x)
	for i := range x.Rows {
		picked, row := y.Row(i), x.Row(i)
		for j := range picked {
			picked[j] = float32(math.Inf(-1))
			if at := column(i, j); at != NoColumn {
				picked[j] = row[at]
			}
		}
	}
	y.backward = func() {
		x.zeroedGrad()
		for i := range x.Rows {
			for j, g := range y.gradRow(i) {
				if at := column(i, j); at != NoColumn {
					x.gradRow(i)[at] += g
				}
			}
		}
	}
	return y
}

// Stack puts the rows of one or more tensors below each other.
func (t *Tape) Stack(parts ...*Tensor) *Tensor {
	rows := 0
	for _, x := range parts {
		x.mustBe(x.Rows, parts[0].Cols)
		rows += x.Rows
	}
	if onGPU(parts...) {
		return t.gpuJoin(parts, rows, parts[0].Cols, (*Tensor).size)
	}
	y := t.result(rows, parts[0].Cols, parts...)
	rest := y.Data
	for _, x := range parts {
		rest = rest[copy(rest, x.Data):]
	}
	y.backward = func() {
		rest := y.Grad
		for _, x := range parts {
			x.passGrad(rest[:len(x.Data)])
			rest = rest[len(x.Data):]
		}
	}
	return y
}

// Concat puts one or more tensors side by side: [a; b] in the papers.
func (t *Tape) Concat(parts ...*Tensor) *Tensor {
	cols := 0
	for _, x := range parts {
		x.mustBe(parts[0].Rows, x.Cols)
		cols += x.Cols
	}
	if onGPU(parts...) {
		return t.gpuJoin(parts, parts[0].Rows, cols, func(x *Tensor) int { return x.Cols })
	}
	y := t.result(parts[0].Rows, cols, parts...)
	for i := range y.Rows {
		rest := y.Row(i)
		for _, x := range parts {
			rest = rest[copy(rest, x.Row(i)):]
		}
	}
	y.backward = func() {
		first := 0
		for _, x := range parts {
			x.addGrad(func(dx []float32) {
				for i := range x.Rows {
					copy(dx[i*x.Cols:][:x.Cols], y.gradRow(i)[first:])
				}
			})
			first += x.Cols
		}
	}
	return y
}
