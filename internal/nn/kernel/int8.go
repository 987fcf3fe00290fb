package kernel

import (
	"fmt"
	"math"

	"thence/internal/nn/parallel"
)

// MaxCode bounds a weight's code. AVX2 adds two products of an unsigned and a
// signed byte in 16 bits, and 2 × 255 × 64 is the most that cannot saturate.
const MaxCode = 64

// minRange keeps a row of equal values from dividing by zero.
const minRange = 1e-30

// Quantize rounds a row of weights to codes within ±MaxCode, and returns the
// factor that turns them back.
func Quantize(codes []int8, x []float32) (scale float32) {
	lo, hi := minMax(x)
	top := max(-lo, hi, minRange)
	for i, v := range x {
		codes[i] = int8(math.RoundToEven(float64(v * (MaxCode / top))))
	}
	return top / MaxCode
}

// int8Loops work on bytes, held four to a float32. The tile takes four steps
// along the shared dimension at once. After its k words, a row of a has its
// scale s and offset o; after its k rows, b has a row of scales w and a row of
// the weights' sums u. The tile gives base + s·w·Σ codes + o·u.
type int8Loops struct {
	tile tileFunc
	// plan, if the tile needs one, writes at most steps+2 words for it after a panel of b.
	plan func(plan, panel []float32, steps int)
	// minMax and round take whole lanes. round sets codes = a*x + b.
	minMax func(x []float32) (lo, hi float32)
	round  func(codes []byte, x []float32, a, b float32)
	// lowest is the least code of an activation: 0, or -128 if the tile takes
	// them as signed.
	lowest float32
}

// trailer is the number of words that follow the codes, as above.
const trailer = 2

// int8Depth returns the rows in a panel of b: its steps, its trailer and any plan.
func (be *backend) int8Depth(steps int) int {
	if be.int8.plan == nil {
		return steps + trailer
	}
	return steps + trailer + ceilDiv(steps+2, be.tileCols)
}

// planInt8 makes a panel that has its codes ready for the tile.
func (be *backend) planInt8(panel []float32, steps int) {
	if be.int8.plan != nil {
		be.int8.plan(panel[(steps+trailer)*be.tileCols:], panel, steps)
	}
}

func minMax(x []float32) (lo, hi float32) {
	n := wholeLanes(x)
	lo, hi = active.int8.minMax(x[:n])
	tailLo, tailHi := minMaxGo(x[n:])
	return min(lo, tailLo), max(hi, tailHi)
}

// Int8Weights are a layer's weights, laid out once for the int8 tile.
type Int8Weights struct {
	packed  []float32
	out, in int
}

// PackInt8 lays out a matrix that has a row of codes and a scale for each output.
func PackInt8(codes []int8, scales []float32) *Int8Weights {
	be, out := active, len(scales)
	in := len(codes) / out
	steps, width := ceilDiv(in, 4), be.tileCols
	depth := be.int8Depth(steps)
	w := &Int8Weights{packed: newAligned(roundUp(out, width) * depth), out: out, in: in}

	rows, ones, sums := NewBuffer(width*(steps+trailer)), NewBuffer(steps+trailer), NewBuffer(width)
	defer func() { rows.Release(); ones.Release(); sums.Release() }()
	for i := range 4 * steps {
		Bytes(ones.Data)[i] = 1
	}
	ones.Data[steps], ones.Data[steps+1] = 1, 0

	for first := 0; first < out; first += width {
		clear(rows.Data)
		m := Dense(rows.Data, min(width, out-first), steps+trailer)
		for j := range m.Rows {
			copy(Int8s(Bytes(m.Row(j))), codes[(first+j)*in:][:in])
			m.Row(j)[steps] = scales[first+j]
		}
		panel := w.packed[first*depth:][:width*depth]
		be.pack(panel, m.T(), width)
		be.planInt8(panel, steps)
		// The tile itself adds up the weights, by multiplying them with ones.
		be.int8.tile(steps, ones.Data, 0, 1, panel, zeros[:], 0, sums.Data, 0)
		copy(panel[(steps+1)*width:], sums.Data)
	}
	return w
}

// QuantizeRows rounds each row of x to 256 levels that span the row's own
// range, so that no value is clipped and no row depends on another.
func QuantizeRows(x Matrix, threads int) *Buffer {
	stride := ceilDiv(x.Cols, 4) + trailer
	rows := NewBuffer(roundUp(x.Rows, active.tileRows) * stride)
	clear(rows.Data[x.Rows*stride:])
	parallel.Split(threads, x.Rows, packRows/2, rounding{Dense(rows.Data, x.Rows, stride), x}, rounding.rows)
	return rows
}

type rounding struct{ dst, src Matrix }

func (r rounding) rows(lo, hi int) {
	for i := lo; i < hi; i++ {
		quantizeRow(r.dst.Row(i), r.src.Row(i))
	}
}

func quantizeRow(dst, x []float32) {
	lo, hi := minMax(x)
	lo, hi = min(lo, 0), max(hi, 0) // a range far from zero would lose its precision in a*x + b
	a := 255 / max(hi-lo, minRange)
	b := active.int8.lowest - a*lo
	n, codes := wholeLanes(x), Bytes(dst)
	active.int8.round(codes[:n], x[:n], a, b)
	roundGo(codes[n:len(x)], x[n:], a, b)
	dst[len(dst)-2], dst[len(dst)-1] = 1/a, -b/a
}

// Int8Options are the settings of one int8 product.
type Int8Options struct {
	Bias    []float32 // added to every row, if not nil
	GELU    bool      // applied to the result while it is still in the cache
	Threads int
}

// int8BlockWords is how much of the weights stays in the second-level cache.
const int8BlockWords = 48 << 10

// MatMulInt8 computes c = x·wᵀ, for rows x from QuantizeRows.
func MatMulInt8(c Matrix, x *Buffer, w *Int8Weights, opts Int8Options) {
	be, steps := active, ceilDiv(w.in, 4)
	stride := steps + trailer
	if c.Cols != w.out || c.ColStride != 1 || len(x.Data) != roundUp(c.Rows, be.tileRows)*stride {
		panic(fmt.Sprintf("kernel: the int8 product with %d×%d weights does not fit %d×%d", w.out, w.in, c.Rows, c.Cols))
	}
	if c.Rows == 0 {
		return
	}
	c.checkBounds()
	threads := max(1, min(opts.Threads, c.Rows*c.Cols*steps/minThreadWork))
	width := roundUp(min(blockCols, ceilDiv(int8BlockWords, stride), ceilDiv(c.Cols, threads)), max(be.tileCols, Lanes))
	parallel.Split(threads, c.Cols, width, int8Product{c, x.Data, w.packed, steps, opts}, int8Product.columns)
}

type int8Product struct {
	c     Matrix
	x, w  []float32
	steps int
	opts  Int8Options
}

func (p int8Product) columns(lo, hi int) {
	be, stride, depth := active, p.steps+trailer, active.int8Depth(p.steps)
	edge := NewBuffer(be.tileRows * be.tileCols)
	defer edge.Release()
	base := Matrix{Data: zeros[:], ColStride: 1}
	if p.opts.Bias != nil {
		base.Data = p.opts.Bias[lo:hi]
	}
	for i := 0; i < p.c.Rows; i += be.tileRows {
		x, c := Dense(p.x[i*stride:], be.tileRows, stride), p.c.Block(i, lo, min(be.tileRows, p.c.Rows-i), hi-lo)
		be.tileRow(be.int8.tile, p.steps, &x, p.w[lo*depth:], depth, &base, &c, edge.Data)
		for r := 0; p.opts.GELU && r < c.Rows; r++ {
			GELU(c.Row(r), c.Row(r))
		}
	}
}
