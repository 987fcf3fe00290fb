package kernel

import (
	"fmt"

	"thence/internal/nn/parallel"
)

// A block of b, blockDepth × blockCols, stays in the second-level cache while
// every row of a passes over it.
const (
	blockDepth = 384
	blockCols  = 192
	// minThreadWork is the number of multiplications that repays waking a thread.
	minThreadWork = 1 << 21
)

var zeros [blockCols]float32

// Options are the settings of one matrix product.
type Options struct {
	// Add adds the product to c instead of replacing c.
	Add bool
	// Bias, if not nil, is added to every row. It cannot be combined with Add.
	Bias []float32
	// Threads is the most threads to use.
	Threads int
	// BFloat16 allows rounding a and b to bfloat16, on processors where that
	// is faster. Sums stay in float32.
	BFloat16 bool
}

// MatMul computes c = a·b. The ColStride of c must be 1.
func MatMul(c, a, b Matrix, opts Options) { active.matMul(c, a, b, opts) }

func (be *backend) matMul(c, a, b Matrix, opts Options) {
	if a.Rows != c.Rows || b.Cols != c.Cols || a.Cols != b.Rows || c.ColStride != 1 {
		panic(fmt.Sprintf("kernel: cannot multiply %d×%d by %d×%d into %d×%d", a.Rows, a.Cols, b.Rows, b.Cols, c.Rows, c.Cols))
	}
	if c.Rows == 0 || c.Cols == 0 {
		return
	}
	c.checkBounds()
	if a.Cols == 0 {
		for i := 0; i < c.Rows && !opts.Add; i++ {
			clear(c.Row(i))
			copy(c.Row(i), opts.Bias)
		}
		return
	}
	a.checkBounds()
	b.checkBounds()
	opts.Threads = max(1, min(opts.Threads, c.Rows*c.Cols*a.Cols/minThreadWork))
	opts.BFloat16 = opts.BFloat16 && be.half != nil

	p := product{backend: be, c: c, b: b, opts: opts, a: be.prepareLeft(a, opts)}
	defer p.a.release()
	width := blockCols
	if opts.Threads > 1 {
		width = min(width, roundUp(ceilDiv(c.Cols, 2*opts.Threads), be.tileCols))
	}
	parallel.Split(opts.Threads, c.Cols, width, p, product.columns)
}

// A product is one matrix multiplication under way.
type product struct {
	*backend
	a    leftPanels
	b, c Matrix
	opts Options
}

// columns computes columns [lo, hi) of c.
func (p product) columns(lo, hi int) {
	scratch := NewBuffer(blockDepth*blockCols + p.tileRows*p.tileCols)
	defer scratch.Release()
	packed, edge := scratch.Data[:blockDepth*blockCols], scratch.Data[blockDepth*blockCols:]
	c := p.c.Block(0, lo, p.c.Rows, hi-lo)

	base := Matrix{Data: zeros[:], ColStride: 1}
	if p.opts.Bias != nil {
		base.Data = p.opts.Bias[lo:hi]
	}
	for k := 0; k < p.b.Rows; k += blockDepth {
		if p.opts.Add || k > 0 {
			base = c
		}
		b := p.b.Block(k, lo, min(blockDepth, p.b.Rows-k), c.Cols)
		tile, first, steps := p.tile, k, b.Rows
		if p.opts.BFloat16 {
			tile, first, steps = p.half.tile, k/2, ceilDiv(b.Rows, 2)
			p.packHalf(packed, b, p.tileCols)
		} else {
			p.pack(packed, b, p.tileCols)
		}
		for i := 0; i < c.Rows; i += p.tileRows {
			rows := min(p.tileRows, c.Rows-i)
			a, baseRows, cRows := p.a.panel(i).Block(0, first, rows, steps), base.Block(i, 0, rows, c.Cols), c.Block(i, 0, rows, c.Cols)
			p.tileRow(tile, steps, &a, packed, steps, &baseRows, &cRows, edge)
		}
	}
}

// tileRow sets c, at most one tile high, to base + a·b, where b is panels of
// the given depth. A tile that overhangs c is made in edge and copied.
func (be *backend) tileRow(tile tileFunc, steps int, a *Matrix, b []float32, depth int, base, c *Matrix, edge []float32) {
	for j := 0; j < c.Cols; j += be.tileCols {
		cols := min(be.tileCols, c.Cols-j)
		if c.Rows == be.tileRows && cols == be.tileCols {
			tile(steps, a.Data, a.RowStride, a.ColStride, b[j*depth:], base.Data[j:], base.RowStride, c.Data[j:], c.RowStride)
			continue
		}
		tile(steps, a.Data, a.RowStride, a.ColStride, b[j*depth:], zeros[:], 0, edge, be.tileCols)
		for i := range c.Rows {
			Add(c.from(i, j)[:cols], edge[i*be.tileCols:], base.from(i, j))
		}
	}
}

func ceilDiv(n, d int) int { return (n + d - 1) / d }
func roundUp(n, d int) int { return ceilDiv(n, d) * d }
