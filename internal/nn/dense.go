package nn

import "thence/internal/nn/kernel"

// Dense returns x·wᵀ + bias. The bias, one row, may be nil.
func (t *Tape) Dense(x, w, bias *Tensor) *Tensor {
	if onGPU(x, w, bias) {
		return t.gpuDense(x, w, bias)
	}
	if w.coded != nil {
		return t.denseInt8(x, w, bias, false)
	}
	y := t.result(x.Rows, w.Rows, x, w, bias)
	opts := t.productOptions(false)
	if bias != nil {
		bias.mustBe(1, w.Rows)
		opts.Bias = bias.Data
	}
	kernel.MatMul(y.matrix(), x.matrix(), w.matrix().T(), opts)
	y.backward = func() {
		t.passThrough(y, w, x)
		if bias.wantsGrad() {
			db := bias.zeroedGrad()
			for i := range y.Rows {
				kernel.Add(db, db, y.gradRow(i))
			}
		}
	}
	return y
}

// passThrough adds to the gradients of x and w their share in that of y = x·wᵀ.
func (t *Tape) passThrough(y, w, x *Tensor) {
	dy, _ := y.gradMatrix()
	if x.wantsGrad() {
		dx, filled := x.gradMatrix()
		kernel.MatMul(dx, dy, w.matrix(), t.productOptions(filled))
	}
	if w.wantsGrad() {
		dw, filled := w.gradMatrix()
		kernel.MatMul(dw, dy.T(), x.matrix(), t.productOptions(filled))
	}
}

func (t *Tape) productOptions(add bool) kernel.Options {
	return kernel.Options{Add: add, Threads: t.mode.Threads, BFloat16: t.mode.BFloat16}
}
