package kernel

import (
	"fmt"

	"thence/internal/parallel"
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
	if opts.Threads == 1 {
		for j := 0; j < c.Cols; j += blockCols {
			p.columns(j, min(j+blockCols, c.Cols))
		}
		return
	}
	shared := p // only this copy escapes to the heap
	width := min(blockCols, roundUp(ceilDiv(c.Cols, 2*opts.Threads), be.tileCols))
	parallel.Ranges(opts.Threads, c.Cols, width, shared.columns)
}

// A product is one matrix multiplication under way.
type product struct {
	*backend
	a    leftPanels
	b, c Matrix
	opts Options
}

// columns computes columns [lo, hi) of c.
func (p *product) columns(lo, hi int) {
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
		if p.opts.BFloat16 {
			p.packHalf(packed, b, p.tileCols)
			p.tiles(p.half.tile, &c, &base, packed, edge, k/2, ceilDiv(b.Rows, 2))
		} else {
			p.pack(packed, b, p.tileCols)
			p.tiles(p.tile, &c, &base, packed, edge, k, b.Rows)
		}
	}
}

// tiles sets c to base plus the product of packed with the steps of a that
// begin at first. A tile that overhangs c is made in edge and copied.
func (p *product) tiles(tile tileFunc, c, base *Matrix, packed, edge []float32, first, steps int) {
	for i := 0; i < c.Rows; i += p.tileRows {
		a, rows := p.a.panel(i), min(p.tileRows, c.Rows-i)
		left, baseRows, cRows := a.from(0, first), base.from(i, 0), c.from(i, 0)
		for j := 0; j < c.Cols; j += p.tileCols {
			cols := min(p.tileCols, c.Cols-j)
			if rows == p.tileRows && cols == p.tileCols {
				tile(steps, left, a.RowStride, a.ColStride, packed[j*steps:], baseRows[j:], base.RowStride, cRows[j:], c.RowStride)
				continue
			}
			tile(steps, left, a.RowStride, a.ColStride, packed[j*steps:], zeros[:], 0, edge, p.tileCols)
			for r := range rows {
				Add(cRows[r*c.RowStride+j:][:cols], edge[r*p.tileCols:], baseRows[r*base.RowStride+j:])
			}
		}
	}
}

func ceilDiv(n, d int) int { return (n + d - 1) / d }
func roundUp(n, d int) int { return ceilDiv(n, d) * d }
