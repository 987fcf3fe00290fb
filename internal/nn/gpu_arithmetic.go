package nn

import "thence/internal/nn/cuda"

// A mapping is a kernel that works value by value, with its constants.
type mapping struct {
	kernel string
	number float32
	key    uint32
}

func (m mapping) launch(y, a, b cuda.Address, n int, add bool) {
	cuda.Launch(m.kernel, cuda.Each(n), y, a, b, n, add, m.number, m.key)
}

// gpuMap applies f. The kernel named by slope, with the same constants, passes the gradient back.
func (t *Tape) gpuMap(x *Tensor, f mapping, slope string) *Tensor {
	y := t.gpuResult(x.Rows, x.Cols, x)
	f.launch(y.gpu.Address, x.gpu.Address, x.gpu.Address, x.size(), false)
	y.backward = func() {
		dx, add := x.gpuGradient()
		mapping{slope, f.number, f.key}.launch(dx, y.gpuGrad.Address, x.gpu.Address, x.size(), add)
	}
	return y
}

func (t *Tape) gpuAdd(terms []*Tensor) *Tensor {
	y := t.gpuResult(terms[0].Rows, terms[0].Cols, terms...)
	for i, x := range terms {
		x.mustBe(y.Rows, y.Cols)
		copyBlock(y.gpu.Address, y.Cols, t.address(x), y.Cols, y.Rows, y.Cols, i > 0)
	}
	y.backward = func() {
		for _, x := range terms[1:] {
			x.passGPUGradient(y.gpuGrad.Address, y.Cols)
		}
		giveGPUGradient(y, terms[0])
	}
	return y
}

func (t *Tape) gpuMul(a, b *Tensor) *Tensor {
	times, left, right := mapping{kernel: "times"}, t.address(a), t.address(b)
	y := t.gpuResult(a.Rows, a.Cols, a, b)
	times.launch(y.gpu.Address, left, right, y.size(), false)
	y.backward = func() {
		a.addGPUGradient(func(da cuda.Address, add bool) { times.launch(da, y.gpuGrad.Address, right, y.size(), add) })
		b.addGPUGradient(func(db cuda.Address, add bool) { times.launch(db, y.gpuGrad.Address, left, y.size(), add) })
	}
	return y
}

func (x *Tensor) gpuMatrix(a cuda.Address) cuda.Matrix {
	return cuda.Matrix{Values: a, Rows: x.Rows, Cols: x.Cols}
}

func (t *Tape) gpuDense(x, w, bias *Tensor) *Tensor {
	in, weights := x.gpuMatrix(t.address(x)), w.gpuMatrix(t.address(w))
	y := t.gpuResult(x.Rows, w.Rows, x, w, bias)
	if bias != nil {
		bias.mustBe(1, w.Rows)
		copyBlock(y.gpu.Address, y.Cols, t.address(bias), 0, y.Rows, y.Cols, false)
	}
	cuda.MatMul(y.gpuMatrix(y.gpu.Address), in, weights.T(), bias != nil)
	y.backward = func() {
		dy := y.gpuMatrix(y.gpuGrad.Address)
		x.addGPUGradient(func(dx cuda.Address, add bool) { cuda.MatMul(x.gpuMatrix(dx), dy, weights, add) })
		w.addGPUGradient(func(dw cuda.Address, add bool) { cuda.MatMul(w.gpuMatrix(dw), dy.T(), in, add) })
		sumRows(bias, y, 0)
	}
	return y
}

// sumRows adds to the gradient of a vector, if it takes one, the rows of that
// of y, each times that of factors if there are any.
func sumRows(vector, y *Tensor, factors cuda.Address) {
	const band = 16
	if vector.wantsGrad() {
		grid := cuda.Grid{X: cuda.Blocks(cuda.Blocks(y.Rows, band)*y.Cols, cuda.Threads), Y: 1, Z: 1, Threads: cuda.Threads}
		cuda.Launch("sumRows", grid, vector.zeroedGPUGradient(), y.gpuGrad.Address, factors, y.Rows, y.Cols, band)
	}
}

func (t *Tape) gpuAddNorm(x, residual, gain, bias *Tensor, epsilon float32) *Tensor {
	rows, standard, invDeviation, gains := cuda.Rows(x.Rows), t.room(x.size()), t.room(x.Rows), t.address(gain)
	y := t.gpuResult(x.Rows, x.Cols, x, residual, gain, bias)
	cuda.Launch("layerNorm", rows, y.gpu.Address, standard, invDeviation, t.address(x), t.address(residual), gains, t.address(bias), x.Rows, x.Cols, epsilon)
	y.backward = func() {
		sumRows(gain, y, standard)
		sumRows(bias, y, 0)
		cuda.Launch("layerNormSlope", rows, y.gpuGrad.Address, standard, invDeviation, gains, x.Rows, x.Cols)
		residual.passGPUGradient(y.gpuGrad.Address, y.Cols)
		giveGPUGradient(y, x)
	}
	return y
}

func (t *Tape) gpuUnitRows(x *Tensor) *Tensor {
	y := t.gpuResult(x.Rows, x.Cols, x)
	cuda.Launch("unitRows", cuda.Rows(x.Rows), y.gpu.Address, x.gpu.Address, x.Rows, x.Cols)
	y.backward = func() {
		dx, add := x.gpuGradient()
		cuda.Launch("unitRowsSlope", cuda.Rows(x.Rows), dx, y.gpuGrad.Address, y.gpu.Address, x.gpu.Address, x.Rows, x.Cols, add)
	}
	return y
}

func (t *Tape) gpuLoss(kernel string, logits *Tensor, targets cuda.Address) *Tensor {
	slope := t.room(logits.size())
	y := t.gpuResult(1, 1, logits)
	cuda.Clear(y.gpu.Address, 1)
	cuda.Launch(kernel, cuda.Rows(logits.Rows), y.gpu.Address, slope, t.address(logits), targets, logits.Rows, logits.Cols)
	y.backward = func() {
		dx, add := logits.gpuGradient()
		mapping{kernel: "timesFirst"}.launch(dx, slope, y.gpuGrad.Address, logits.size(), add)
	}
	return y
}
