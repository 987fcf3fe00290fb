// Package kernel is the arithmetic under package nn: matrix products and
// vector loops, in assembly where the processor allows and in portable Go
// otherwise. The choice is made once, at run time.
//
// No result depends on the number of threads, and no row of a result depends
// on the rows beside it.
package kernel

// A backend is one processor's set of inner loops.
type backend struct {
	name string

	tileRows, tileCols int
	tile               tileFunc
	// transpose8 writes the transpose of 8 rows of n values, n a multiple of 8.
	transpose8 func(dst []float32, dstRow int, src []float32, srcRow, n int)

	// spread copies rows, from a src with the given stride, into whole panels
	// of an even width.
	spread spreadFunc

	// half is nil unless the processor multiplies bfloat16 itself.
	half *halfLoops

	int8   int8Loops
	vector vectorLoops
}

// mostTileRows is the height of the tallest tile.
const mostTileRows = 8

// A tileFunc sets one tile of c to base + a·b. Element (i, p) of a is
// a[i*aRow+p*aCol], and b holds k packed rows of the tile's width.
type tileFunc func(k int, a []float32, aRow, aCol int, b, base []float32, baseRow int, c []float32, cRow int)

type spreadFunc func(dst, src []float32, srcRow, rows, width, panels int)

// active is the fastest backend that this processor can run.
var active = backends()[0]
