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

// forward returns x·(w + B·A)ᵀ + bias. The change is added in place, unless
// it was itself stored in int8 or is on the GPU.
func (a *adapter) forward(t *Tape, x, w, bias *Tensor) *Tensor {
	h := t.Scale(t.Dense(x, a.a, nil), adapterScale)
	y := t.Dense(x, w, bias)
	if a.b.coded != nil || onGPU(y) {
		return t.Add(y, t.Dense(h, a.b, nil))
	}
	kernel.MatMul(y.matrix(), h.matrix(), a.b.matrix().T(), t.productOptions(true))
	if h.learns {
		unadapted, learned := y.backward, y.learns
		y.learns, y.backward = true, func() {
			if learned {
				unadapted()
			}
			t.passThrough(y, a.b, h)
		}
	}
	return y
}

// Merge adds the layer's adapter, if it has one, into its weights.
func (l *Linear) Merge() {
	if l.adapter == nil {
		return
	}
	a, b := l.adapter.a, l.adapter.b
	kernel.Affine(b.Data, b.Data, adapterScale, 0)
	kernel.MatMul(l.Weight.matrix(), b.matrix(), a.matrix(), kernel.Options{Add: true})
	l.adapter, l.Weight.coded = nil, nil
}
