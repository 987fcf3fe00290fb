package nn

import (
	"sync"

	"thence/internal/nn/kernel"
)

// A codedMatrix is a parameter that stays in int8: a code for each value and a
// scale for each row.
type codedMatrix struct {
	codes  []int8
	scales []float32
	// packed is made on first use, so an embedding table never pays for it.
	packed func() *kernel.Int8Weights
}

func newCodedMatrix(codes []int8, scales []float32) *codedMatrix {
	packed := sync.OnceValue(func() *kernel.Int8Weights { return kernel.PackInt8(codes, scales) })
	return &codedMatrix{codes: codes, scales: scales, packed: packed}
}

func (m *codedMatrix) decode(dst []float32, row int) {
	scale := m.scales[row]
	for j, code := range m.codes[row*len(dst):][:len(dst)] {
		dst[j] = float32(code) * scale
	}
}

// Decode gives a parameter that was stored in int8 the values of its codes.
func (p *Param) Decode() {
	if p.coded == nil {
		return
	}
	p.Data = make([]float32, p.Rows*p.Cols)
	for i := range p.Rows {
		p.coded.decode(p.Row(i), i)
	}
	p.coded = nil
}

// denseInt8 is Dense for coded weights. It rounds x once, however many layers
// read it.
func (t *Tape) denseInt8(x, w, bias *Tensor, gelu bool) *Tensor {
	x.mustBe(x.Rows, w.Cols)
	y := t.result(x.Rows, w.Rows, x)
	if y.learns {
		panic("nn: no gradient can pass through int8 weights")
	}
	rounded := x.rounded
	if rounded == nil {
		rounded = kernel.QuantizeRows(x.matrix(), t.mode.Threads)
		if x.data != nil { // a tape owns x, and will release this with it
			x.rounded = rounded
		} else {
			defer rounded.Release()
		}
	}
	opts := kernel.Int8Options{GELU: gelu, Threads: t.mode.Threads}
	if bias != nil {
		opts.Bias = bias.Data
	}
	kernel.MatMulInt8(y.matrix(), rounded, w.coded.packed(), opts)
	return y
}
