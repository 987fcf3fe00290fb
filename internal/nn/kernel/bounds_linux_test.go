package kernel

import (
	"fmt"
	"math/rand/v2"
	"os"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"
)

// fenced returns n random values that end where readable memory does, so that
// assembly which overruns them faults even if it ignores what it read.
func fenced(t *testing.T, rng *rand.Rand, n int) []float32 {
	t.Helper()
	page := os.Getpagesize()
	end := roundUp(4*n, page)
	memory, err := unix.Mmap(-1, 0, end+page, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = unix.Munmap(memory) })
	if err := unix.Mprotect(memory[end:], unix.PROT_NONE); err != nil {
		t.Fatal(err)
	}
	x := unsafe.Slice((*float32)(unsafe.Pointer(&memory[end-4*n])), n)
	copy(x, random(rng, n))
	return x
}

func TestTileStaysInBounds(t *testing.T) {
	eachBackend(t, func(t *testing.T) {
		rng, m, n := rand.New(rand.NewPCG(8, 8)), active.tileRows, active.tileCols
		for k := 1; k <= 9; k++ {
			data, b := fenced(t, rng, m*k), Dense(fenced(t, rng, k*n), k, n)
			for _, a := range []Matrix{Dense(data, m, k), Dense(data, k, m).T()} {
				c, bias := Dense(fenced(t, rng, m*n), m, n), fenced(t, rng, n)
				want := plainProduct(c, a, b, Options{Bias: bias})
				active.tile(k, a.Data, a.RowStride, a.ColStride, b.Data, bias, 0, c.Data, n)
				wantClose(t, fmt.Sprint(k, " steps of ", a.ColStride), c.Data, want, 1e-5)
			}
		}
	})
}

func TestInt8TileStaysInBounds(t *testing.T) {
	eachBackend(t, func(t *testing.T) {
		rng, m, n := rand.New(rand.NewPCG(9, 9)), active.tileRows, active.tileCols
		for k := 1; k <= 9; k++ {
			x, w := onLevels(rng, m, 4*k), randomView(rng, n, 4*k, false)
			a, b := fenced(t, rng, m*(k+trailer)), fenced(t, rng, n*active.int8Depth(k))
			copy(a, QuantizeRows(x, 1).Data)
			copy(b, coded(w).packed)
			c, bias := Dense(fenced(t, rng, m*n), m, n), fenced(t, rng, n)
			want := plainProduct(c, x, w.T(), Options{Bias: bias})
			active.int8.tile(k, a, k+trailer, 1, b, bias, 0, c.Data, n)
			wantClose(t, fmt.Sprint(k, " steps"), c.Data, want, 2e-4)
		}
	})
}

func TestPackStaysInBounds(t *testing.T) {
	eachBackend(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(10, 10))
		for _, width := range []int{2, 6, 8, 10, 16} {
			rows, cols := 16, 3*width
			data := fenced(t, rng, rows*cols)
			for _, m := range []Matrix{Dense(data, rows, cols), Dense(data, cols, rows).T()} {
				got, want := fenced(t, rng, len(data)), make([]float32, len(data))
				active.pack(got, m, width)
				portable.pack(want, m, width)
				wantClose(t, fmt.Sprint("width ", width, " stride ", m.ColStride), got, want, 0)
			}
		}
	})
}
