package kernel

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// coded rounds w in place to what its codes stand for, and packs those.
func coded(w Matrix) *Int8Weights {
	codes, scales := make([]int8, w.Rows*w.Cols), make([]float32, w.Rows)
	for i := range w.Rows {
		row := codes[i*w.Cols:][:w.Cols]
		scales[i] = Quantize(row, w.Row(i))
		for j, code := range row {
			w.Row(i)[j] = float32(code) * scales[i]
		}
	}
	return PackInt8(codes, scales)
}

// onLevels returns rows that int8 holds exactly: 256 levels, both ends taken.
func onLevels(rng *rand.Rand, rows, cols int) Matrix {
	x := randomView(rng, rows, cols, false)
	for i := range rows {
		step, zero := rng.Float32()/50, rng.IntN(256)
		for j := range cols {
			x.Row(i)[j] = step * float32(rng.IntN(256)-zero)
		}
		x.Row(i)[0], x.Row(i)[cols-1] = step*float32(-zero), step*float32(255-zero)
	}
	return x
}

func TestMatMulInt8MatchesItsDefinition(t *testing.T) {
	eachBackend(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(5, 5))
		for _, size := range [][3]int{{1, 2, 1}, {6, 7, 16}, {8, 64, 32}, {7, 33, 15}, {13, 385, 33}, {70, 1030, 260}} {
			m, k, n := size[0], size[1], size[2]
			for _, opts := range []Int8Options{{}, {Bias: random(rng, n), GELU: true, Threads: 3}} {
				x, w, c := onLevels(rng, m, k), randomView(rng, n, k, false), randomView(rng, m, n, false)
				packed, want := coded(w), c
				want.Data = plainProduct(c, x, w.T(), Options{Bias: opts.Bias})
				for i := 0; opts.GELU && i < m; i++ {
					geluGo(want.Row(i), want.Row(i))
				}
				MatMulInt8(c, QuantizeRows(x, opts.Threads), packed, opts)
				wantClose(t, fmt.Sprint(size), c.Data, want.Data, 2e-4)
			}
		}
	})
}

func TestMatMulInt8DoesNotSaturate(t *testing.T) {
	eachBackend(t, func(t *testing.T) {
		const k = 4096
		x := Dense(slices.Concat(slices.Repeat([]float32{1e4}, k), make([]float32, k)), 2, k)
		w := Dense(slices.Concat(slices.Repeat([]float32{1}, k), slices.Repeat([]float32{-1}, k)), 2, k)
		c := Dense(make([]float32, 4), 2, 2)
		MatMulInt8(c, QuantizeRows(x, 1), coded(w), Int8Options{})
		wantClose(t, "extremes", c.Data, []float32{1e4 * k, -1e4 * k, 0, 0}, 1e-6)
	})
}

// Four weights that share a 16-bit sum may add up to 128, and no more.
func TestMatMulInt8IsExactAtTheEdgeOfSixteenBits(t *testing.T) {
	eachBackend(t, func(t *testing.T) {
		const k, n = 20, 16
		x := Dense(slices.Repeat([]float32{255}, k), 1, k)
		for _, last := range []int8{32, 33, -32, -33} {
			for first := 0; first+5 < k; first += 2 {
				codes, want, c := make([]int8, n*k), make([]float32, n), Dense(make([]float32, n), 1, n)
				for i, at := range []int{0, 1, 4, 5} {
					code := []int8{last / 32 * 32, last}[i/3]
					codes[first*k+first+at] = code
					want[first] += 255 * float32(code)
				}
				MatMulInt8(c, QuantizeRows(x, 1), PackInt8(codes, slices.Repeat([]float32{1}, n)), Int8Options{})
				wantClose(t, fmt.Sprint(last, " at ", first), c.Data, want, 0)
			}
		}
	})
}

func TestQuantizeIsWithinHalfAStep(t *testing.T) {
	x, codes := random(rand.New(rand.NewPCG(6, 6)), 99), make([]int8, 99)
	scale := Quantize(codes, x)
	if top := max(slices.Max(codes), -slices.Min(codes)); top != MaxCode {
		t.Errorf("the largest code is %d, want %d", top, MaxCode)
	}
	for i, code := range codes {
		if math.Abs(float64(float32(code)*scale-x[i])) > .501*float64(scale) {
			t.Errorf("%g became %d steps of %g", x[i], code, scale)
		}
	}
}

func BenchmarkMatMulInt8(b *testing.B) {
	const tokens, in, out = 256, 384, 1536
	defer func(was *backend) { active = was }(active)
	for _, active = range backends() {
		b.Run(active.name, func(b *testing.B) {
			rng := rand.New(rand.NewPCG(7, 7))
			x, w := Dense(random(rng, tokens*in), tokens, in), coded(Dense(random(rng, out*in), out, in))
			c := Dense(make([]float32, tokens*out), tokens, out)
			for b.Loop() {
				rows := QuantizeRows(x, 1)
				MatMulInt8(c, rows, w, Int8Options{})
				rows.Release()
			}
			b.ReportMetric(2*tokens*in*out*float64(b.N)/b.Elapsed().Seconds()/1e9, "GOPS/core")
		})
	}
}
