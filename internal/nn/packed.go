package nn

import "math"

// Packed is the values of a tensor in 12 bits each, with a scale for each row.
// That is 16 times finer than an int8 layer reads them.
type Packed struct {
	high   []int8  // the first eight bits of each value
	low    []uint8 // the other four, two to a byte
	scales []float32
}

const largestPacked = 1<<11 - 1

// Pack returns the values of x, which outlive its tape.
func Pack(x *Tensor) *Packed {
	p := &Packed{make([]int8, x.Rows*x.Cols), make([]uint8, (x.Rows*x.Cols+1)/2), make([]float32, x.Rows)}
	for i := range x.Rows {
		row, top := x.Row(i), uint32(0)
		for _, v := range row {
			top = max(top, math.Float32bits(v)&math.MaxInt32) // Sizes are in the order of their bits.
		}
		if p.scales[i] = math.Float32frombits(top) / largestPacked; p.scales[i] == 0 {
			continue
		}
		inverse := 1 / float64(p.scales[i])
		for j, v := range row {
			at, code := uint(i*x.Cols+j), int(math.RoundToEven(float64(v)*inverse))
			p.high[at] = int8(code >> 4)
			p.low[at/2] |= uint8(code&15) << (at % 2 * 4)
		}
	}
	return p
}

// Unpack appends the values of the rows [lo, hi) to dst.
func (p *Packed) Unpack(dst []float32, lo, hi int) []float32 {
	cols := len(p.high) / len(p.scales)
	for i := lo; i < hi; i++ {
		scale := p.scales[i]
		for at := uint(i * cols); at < uint((i+1)*cols); at++ {
			dst = append(dst, scale*float32(int(p.high[at])<<4|int(p.low[at/2]>>(at%2*4)&15)))
		}
	}
	return dst
}
