package kernel

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func random(rng *rand.Rand, n int) []float32 {
	x := make([]float32, n)
	for i := range x {
		x[i] = float32(rng.NormFloat64())
	}
	return x
}

// randomView is a matrix inside a larger one, so that strides matter.
func randomView(rng *rand.Rand, rows, cols int, transposed bool) Matrix {
	if transposed {
		return randomView(rng, cols, rows, false).T()
	}
	return Dense(random(rng, (rows+2)*(cols+3)), rows+2, cols+3).Block(1, 2, rows, cols)
}

func wantClose(t *testing.T, what string, got, want []float32, tolerance float64) {
	t.Helper()
	for i := range want {
		if got[i] != want[i] && !(math.Abs(float64(got[i]-want[i])) <= tolerance*(1+math.Abs(float64(want[i])))) {
			t.Fatalf("%s: value %d is %g, want %g", what, i, got[i], want[i])
		}
	}
}

// eachBackend runs test with each backend that this processor has as the active one.
func eachBackend(t *testing.T, test func(t *testing.T)) {
	defer func(was *backend) { active = was }(active)
	for _, active = range backends() {
		t.Run(active.name, test)
	}
}

func toBFloat16(v float32) float32 {
	return math.Float32frombits((math.Float32bits(v) + 0x8000) &^ 0xffff)
}

// plainProduct is the definition of MatMul. It returns all of c's data, so
// that a write outside the view shows.
func plainProduct(c, a, b Matrix, opts Options) []float32 {
	c.Data = slices.Clone(c.Data)
	for i := range c.Rows {
		for j := range c.Cols {
			sum := 0.0
			for k := range a.Cols {
				x, y := a.from(i, k)[0], b.from(k, j)[0]
				if opts.BFloat16 && active.half != nil {
					x, y = toBFloat16(x), toBFloat16(y)
				}
				sum += float64(x) * float64(y)
			}
			if opts.Add {
				sum += float64(c.Row(i)[j])
			} else if opts.Bias != nil {
				sum += float64(opts.Bias[j])
			}
			c.Row(i)[j] = float32(sum)
		}
	}
	return c.Data
}

func TestMatMulMatchesItsDefinition(t *testing.T) {
	sizes := [][3]int{{1, 1, 1}, {5, 0, 3}, {6, 7, 16}, {8, 16, 32}, {7, 33, 15}, {13, 385, 33}, {9, 770, 17}, {25, 8, 200}, {101, 130, 331}}
	eachBackend(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(1, 1))
		for _, size := range sizes {
			m, k, n := size[0], size[1], size[2]
			for variant := range 24 {
				a, b := randomView(rng, m, k, variant&1 != 0), randomView(rng, k, n, variant&2 != 0)
				c := randomView(rng, m, n, false)
				opts := Options{Threads: 3, BFloat16: variant&4 != 0, Add: variant/8 == 1}
				if variant/8 == 2 {
					opts.Bias = random(rng, n)
				}
				want := plainProduct(c, a, b, opts)
				MatMul(c, a, b, opts)
				wantClose(t, fmt.Sprint(size, " variant ", variant), c.Data, want, 2e-4)
			}
		}
	})
}

func TestMatMulIgnoresThreadsAndOtherRows(t *testing.T) {
	eachBackend(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(2, 2))
		const m, k, n = 70, 500, 250
		a, b := Dense(random(rng, m*k), m, k), Dense(random(rng, k*n), k, n)
		all, last := Dense(make([]float32, m*n), m, n), Dense(make([]float32, 9*n), 9, n)
		MatMul(all, a, b, Options{Threads: 4})
		MatMul(last, a.Block(m-9, 0, 9, k), b, Options{Threads: 1})
		wantClose(t, "last rows", last.Data, all.from(m-9, 0), 0)
	})
}

func TestAttendMatchesItsDefinition(t *testing.T) {
	eachBackend(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(8, 8))
		for _, size := range [][2]int{{1, 1}, {6, 32}, {17, 5}, {33, 64}, {9, 210}, {401, 8}} {
			n, width := size[0], size[1]
			q, k, v, out := randomView(rng, n, width, false), randomView(rng, n, width, false), randomView(rng, n, width, false), randomView(rng, n, width, false)
			weights := Dense(make([]float32, n*n), n, n)
			weights.Data = plainProduct(weights, q, k.T(), Options{})
			for i := range n {
				affineGo(weights.Row(i), weights.Row(i), 0.25, 0)
				Softmax(weights.Row(i))
			}
			want := plainProduct(out, weights, v, Options{})
			Attend(out, q, k, v, 0.25)
			wantClose(t, fmt.Sprint(size), out.Data, want, 1e-4)
		}
	})
}

func TestVectorLoopsMatchTheirTwins(t *testing.T) {
	step := &AdamWStep{GradScale: .5, Beta1: .9, Rest1: .1, Beta2: .99, Rest2: .01, Unbias2: 3, Epsilon: 1e-6, Rate: .01, Keep: .98}
	loops := map[string]func(w, x, y, z []float32) float32{
		"Add":      func(w, x, y, _ []float32) float32 { Add(w, x, y); return 0 },
		"Mul":      func(w, x, y, _ []float32) float32 { Mul(w, x, y); return 0 },
		"MulAdd":   func(w, x, y, z []float32) float32 { MulAdd(w, x, y, z); return 0 },
		"Axpy":     func(w, x, _, _ []float32) float32 { Axpy(w, x, .3); return 0 },
		"Affine":   func(w, x, _, _ []float32) float32 { Affine(w, x, .3, -2); return 0 },
		"Sum":      func(w, _, _, _ []float32) float32 { return Sum(w) },
		"Dot":      func(w, x, _, _ []float32) float32 { return Dot(w, x) },
		"Max":      func(w, _, _, _ []float32) float32 { return Max(w) },
		"Exp":      func(w, _, _, _ []float32) float32 { top, sum := Exp(w, 11); return top + sum },
		"Dropout":  func(w, x, _, _ []float32) float32 { Dropout(w, x, 77, 0xfeedface, .3); return 0 },
		"GELU":     func(w, x, _, _ []float32) float32 { Affine(x, x, 5, 0); GELU(w, x); return 0 },
		"GELUGrad": func(w, x, y, _ []float32) float32 { Affine(y, y, 5, 0); GELUGrad(w, x, y); return 0 },
		"AdamW":    func(w, x, y, z []float32) float32 { Mul(z, z, z); AdamW(w, x, y, z, step); return 0 },
	}
	run := func(be *backend, name string, n int) []float32 {
		defer func(was *backend) { active = was }(active)
		active = be
		all := random(rand.New(rand.NewPCG(3, uint64(n))), 4*(n+1))
		part := func(i int) []float32 { return all[i*(n+1):][:n] }
		result := loops[name](part(0), part(1), part(2), part(3))
		return append(all, result)
	}
	for _, be := range backends() {
		for name := range loops {
			for _, n := range []int{0, 1, 7, 8, 9, 31, 64, 385} {
				wantClose(t, fmt.Sprint(be.name, " ", name, " of ", n), run(be, name, n), run(portable, name, n), 1e-5)
			}
		}
	}
}

func TestSoftmaxGivesMaskedValuesNothing(t *testing.T) {
	eachBackend(t, func(t *testing.T) {
		x := slices.Repeat([]float32{float32(math.Inf(-1))}, 10)
		x[2], x[9] = 1000, 1000
		logSum := Softmax(x)
		wantClose(t, "softmax", x, []float32{0, 0, .5, 0, 0, 0, 0, 0, 0, .5}, 0)
		wantClose(t, "log sum", []float32{logSum}, []float32{1000 + math.Ln2}, 1e-6)
	})
}

func BenchmarkMatMul(b *testing.B) {
	const tokens, in, out = 512, 384, 1536
	rng := rand.New(rand.NewPCG(4, 4))
	x, w, y := Dense(random(rng, tokens*in), tokens, in), Dense(random(rng, out*in), out, in), Dense(random(rng, tokens*out), tokens, out)
	products := []struct {
		name    string
		c, a, b Matrix
	}{
		{"forward", Dense(make([]float32, tokens*out), tokens, out), x, w.T()},
		{"input-gradient", Dense(make([]float32, tokens*in), tokens, in), y, w},
		{"weight-gradient", Dense(make([]float32, out*in), out, in), y.T(), x},
	}
	for _, be := range backends() {
		for _, half := range []bool{false, true} {
			for _, p := range products {
				if half && be.half == nil {
					continue
				}
				b.Run(fmt.Sprintf("%s/bfloat16=%t/%s", be.name, half, p.name), func(b *testing.B) {
					for b.Loop() {
						be.matMul(p.c, p.a, p.b, Options{Threads: 1, BFloat16: half})
					}
					b.ReportMetric(2*tokens*in*out*float64(b.N)/b.Elapsed().Seconds()/1e9, "GFLOPS/core")
				})
			}
		}
	}
}

// BenchmarkCeiling runs one tile on every core, on operands that stay in the
// first-level cache. No matrix product can be faster.
func BenchmarkCeiling(b *testing.B) {
	const steps = 128
	run := func(name string, tile tileFunc, perStep int) {
		b.Run(name, func(b *testing.B) {
			b.RunParallel(func(pb *testing.PB) {
				data := newAligned(3 * active.int8Depth(steps) * active.tileCols)
				left, right, c := data, data[len(data)/3:], data[2*len(data)/3:]
				active.planInt8(right, steps)
				for pb.Next() {
					tile(steps, left, steps+trailer, 1, right, zeros[:], 0, c, active.tileCols)
				}
			})
			b.ReportMetric(float64(2*perStep*steps*active.tileRows*active.tileCols*b.N)/b.Elapsed().Seconds()/1e9, "GOPS")
		})
	}
	run("float32", active.tile, 1)
	run("int8", active.int8.tile, 4)
}
