package nn

import "thence/internal/nn/kernel"

// An adapter is a low-rank change B·A to a layer's weights: LoRA (Hu et al.,
// 2022). Training it instead of the weights saves their gradient, a third of
// the arithmetic, and the optimiser's moments.
type adapter struct {
	a, b *Tensor
}

// adapterScale is LoRA's α/r.
const adapterScale = 2

// Adapt gives the layer an adapter that as yet changes nothing.
func (l *Linear) Adapt(b Builder, rank int) {
	out, in := l.Weight.Rows, l.Weight.Cols
	l.adapter = &adapter{a: b.Matrix("lora_a", rank, in, invSqrt(float32(in))), b: b.Matrix("lora_b", out, rank, 0)}
}

func (a *adapter) forward(t *Tape, x *Tensor) *Tensor {
	return t.Dense(t.Scale(t.Dense(x, a.a, nil), adapterScale), a.b, nil)
}

// Merge adds the layer's adapter, if it has one, into its weights.
func (l *Linear) Merge() {
	if l.adapter == nil {
		return
	}
	a, b := l.adapter.a, l.adapter.b
	kernel.Affine(b.Data, b.Data, adapterScale, 0)
	kernel.MatMul(l.Weight.matrix(), b.matrix(), a.matrix(), kernel.Options{Add: true})
	l.adapter = nil
}
