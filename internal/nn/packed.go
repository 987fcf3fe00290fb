package nn

import "math"

// Packed is the values of a tensor in half the memory: 16 bits each, with a
// scale for each row. That is 256 times finer than an int8 layer reads them.
type Packed struct {
	codes  []int16
	scales []float32
}

// Pack returns the values of x, which outlive its tape.
func Pack(x *Tensor) *Packed {
	p := &Packed{make([]int16, x.Rows*x.Cols), make([]float32, x.Rows)}
	for i := range x.Rows {
		row, codes, top := x.Row(i), p.codes[i*x.Cols:], uint32(0)
		for _, v := range row {
			top = max(top, math.Float32bits(v)&math.MaxInt32) // Sizes are in the order of their bits.
		}
		if top == 0 {
			continue
		}
		p.scales[i] = math.Float32frombits(top) / math.MaxInt16
		inverse := 1 / float64(p.scales[i])
		for j, v := range row {
			codes[j] = int16(math.RoundToEven(float64(v) * inverse))
		}
	}
	return p
}

// Unpack returns the rows of the parts, one under the other. Each has the given number of columns.
func (t *Tape) Unpack(cols int, parts ...*Packed) *Tensor {
	rows := 0
	for _, p := range parts {
		rows += len(p.scales)
	}
	y := t.result(rows, cols)
	rest := y.Data
	for _, p := range parts {
		for i, scale := range p.scales {
			for j, code := range p.codes[i*cols:][:cols] {
				rest[j] = scale * float32(code)
			}
			rest = rest[cols:]
		}
	}
	return y
}
