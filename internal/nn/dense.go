package nn

import "thence/internal/nn/kernel"

// Dense returns x·wᵀ + bias. The bias, one row, may be nil.
func (t *Tape) Dense(x, w, bias *Tensor) *Tensor {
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
		dy, _ := y.gradMatrix()
		if x.wantsGrad() {
			dx, filled := x.gradMatrix()
			kernel.MatMul(dx, dy, w.matrix(), t.productOptions(filled))
		}
		if w.wantsGrad() {
			dw, filled := w.gradMatrix()
			kernel.MatMul(dw, dy.T(), x.matrix(), t.productOptions(filled))
		}
		if bias.wantsGrad() {
			db := bias.zeroedGrad()
			for i := range y.Rows {
				kernel.Add(db, db, dy.Row(i))
			}
		}
	}
	return y
}

func (t *Tape) productOptions(add bool) kernel.Options {
	return kernel.Options{Add: add, Threads: t.mode.Threads, BFloat16: t.mode.BFloat16}
}
