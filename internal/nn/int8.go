package nn

import (
	"slices"
	"sync"

	"thence/internal/nn/kernel"
)

// A codedMatrix is a parameter that stays in int8: a code for each value and a
// scale for each row. It is not trained, but gradients can pass through it.
type codedMatrix struct {
	codes  []int8
	scales []float32
	// These are made on first use, so an embedding table never pays for them.
	packed, transposed func() *kernel.Int8Weights
}

func newCodedMatrix(codes []int8, scales []float32) *codedMatrix {
	m := &codedMatrix{codes: codes, scales: scales}
	m.packed = sync.OnceValue(func() *kernel.Int8Weights { return kernel.PackInt8(codes, scales) })
	m.transposed = sync.OnceValue(m.transpose)
	return m
}

// Round makes the layer multiply in int8, and so freezes its weights. They keep
// their values, for Merge and for saving.
func (l *Linear) Round() {
	w := l.Weight
	if w.coded != nil {
		return
	}
	codes := make([]int8, len(w.Data))
	w.coded, w.learns = newCodedMatrix(codes, w.quantize(codes)), false
}

// Expand gives the parameters that were loaded in int8 their values as floats,
// so that they can be trained.
func (p *Params) Expand() {
	for _, x := range p.List {
		if x.Data != nil {
			continue
		}
		x.Data = make([]float32, x.size())
		for i := range x.Rows {
			x.coded.decode(x.Row(i), i)
		}
		x.coded, x.learns = nil, true
	}
}

// quantize fills in the codes of x, and returns the scale of each row.
func (x *Tensor) quantize(codes []int8) []float32 {
	scales := make([]float32, x.Rows)
	for i := range scales {
		scales[i] = kernel.Quantize(codes[i*x.Cols:][:x.Cols], x.Row(i))
	}
	return scales
}

// transpose lays out the transpose of the codes, without their scales.
func (m *codedMatrix) transpose() *kernel.Int8Weights {
	rows, cols := len(m.scales), len(m.codes)/len(m.scales)
	codes := make([]int8, len(m.codes))
	for i, code := range m.codes {
		codes[i%cols*rows+i/cols] = code
	}
	return kernel.PackInt8(codes, slices.Repeat([]float32{1}, cols))
}

func (m *codedMatrix) decode(dst []float32, row int) {
	scale := m.scales[row]
	for j, code := range m.codes[row*len(dst):][:len(dst)] {
		dst[j] = float32(code) * scale
	}
}

// denseInt8 is Dense for coded weights. It rounds x once, however many layers
// read it. GELU can be fused only if x takes no gradient.
func (t *Tape) denseInt8(x, w, bias *Tensor, gelu bool) *Tensor {
	x.mustBe(x.Rows, w.Cols)
	y := t.result(x.Rows, w.Rows, x)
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
	if y.learns {
		y.backward = func() { t.passThroughInt8(y, w.coded, x) }
	}
	return y
}

// passThroughInt8 adds dy·w to the gradient of x. It rounds each row of dy as
// the forward pass does those of x (Wortsman et al., 2023).
func (t *Tape) passThroughInt8(y *Tensor, w *codedMatrix, x *Tensor) {
	scaled := kernel.NewBuffer(len(y.Grad))
	defer scaled.Release()
	dy := kernel.Dense(scaled.Data, y.Rows, y.Cols)
	for i := range y.Rows {
		kernel.Mul(dy.Row(i), y.gradRow(i), w.scales)
	}
	rounded := kernel.QuantizeRows(dy, t.mode.Threads)
	defer rounded.Release()
	x.addGrad(func(dx []float32) {
		kernel.MatMulInt8(kernel.Dense(dx, x.Rows, x.Cols), rounded, w.transposed(), kernel.Int8Options{Threads: t.mode.Threads})
	})
}
