package kernel

import "math"

// Lanes is the multiple of which vectorLoops take lengths. The functions below
// leave what remains to the portable loops, which are slower.
const Lanes = 8

// vectorLoops take their length from their first slice.
type vectorLoops struct {
	add      func(dst, a, b []float32)
	mul      func(dst, a, b []float32)
	mulAdd   func(dst, a, b, c []float32)
	axpy     func(y, x []float32, a float32)
	affine   func(dst, x []float32, a, b float32)
	sum      func(x []float32) float32
	dot      func(a, b []float32) float32
	max      func(x []float32) float32
	exp      func(x []float32, a, b float32) float32
	gelu     func(dst, x []float32)
	geluGrad func(dx, dy, x []float32)
	dropout  func(dst, x []float32, first, key, threshold uint32, scale float32)
	adamW    func(w, g, m, v []float32, s *AdamWStep)
}

func wholeLanes(x []float32) int { return len(x) &^ (Lanes - 1) }

// Add sets dst = a + b. Here and below, dst may be one of the inputs.
func Add(dst, a, b []float32) {
	n := wholeLanes(dst)
	active.vector.add(dst[:n], a[:n], b[:n])
	addGo(dst[n:], a[n:], b[n:])
}

// Mul sets dst = a * b.
func Mul(dst, a, b []float32) {
	n := wholeLanes(dst)
	active.vector.mul(dst[:n], a[:n], b[:n])
	mulGo(dst[n:], a[n:], b[n:])
}

// MulAdd sets dst = a*b + c.
func MulAdd(dst, a, b, c []float32) {
	n := wholeLanes(dst)
	active.vector.mulAdd(dst[:n], a[:n], b[:n], c[:n])
	mulAddGo(dst[n:], a[n:], b[n:], c[n:])
}

// Axpy adds a*x to y.
func Axpy(y, x []float32, a float32) {
	n := wholeLanes(y)
	active.vector.axpy(y[:n], x[:n], a)
	axpyGo(y[n:], x[n:], a)
}

// Affine sets dst = a*x + b.
func Affine(dst, x []float32, a, b float32) {
	n := wholeLanes(dst)
	active.vector.affine(dst[:n], x[:n], a, b)
	affineGo(dst[n:], x[n:], a, b)
}

// Sum adds up x.
func Sum(x []float32) float32 {
	n := wholeLanes(x)
	return active.vector.sum(x[:n]) + sumGo(x[n:])
}

// Dot returns the inner product of a and b.
func Dot(a, b []float32) float32 {
	n := wholeLanes(a)
	return active.vector.dot(a[:n], b[:n]) + dotGo(a[n:], b[n:])
}

// Max returns the largest of x, or -Inf if it is empty.
func Max(x []float32) float32 {
	n := wholeLanes(x)
	return max(active.vector.max(x[:n]), maxGo(x[n:]))
}

// Exp replaces x by exp(scale*x - top), where top is the largest scale*x, and
// returns top and the sum of the results. An x of -Inf gives exactly 0.
func Exp(x []float32, scale float32) (top, sum float32) {
	n := wholeLanes(x)
	top = scale * Max(x)
	return top, active.vector.exp(x[:n], scale, -top) + expGo(x[n:], scale, -top)
}

// Softmax replaces x by softmax(x), and returns the logarithm of the divisor.
func Softmax(x []float32) (logSum float32) {
	top, sum := Exp(x, 1)
	Affine(x, x, 1/sum, 0)
	return top + float32(math.Log(float64(sum)))
}

// GELU sets dst = x Φ(x), with Φ the normal distribution function.
func GELU(dst, x []float32) {
	n := wholeLanes(dst)
	active.vector.gelu(dst[:n], x[:n])
	geluGo(dst[n:], x[n:])
}

// GELUGrad sets dx to dy times the slope of GELU at x.
func GELUGrad(dx, dy, x []float32) {
	n := wholeLanes(dx)
	active.vector.geluGrad(dx[:n], dy[:n], x[:n])
	geluGradGo(dx[n:], dy[n:], x[n:])
}

// Dropout copies x to dst, zeroing values at the given rate and scaling up the
// rest. Whether a value is dropped depends only on the key and on its
// position, which is first for x[0].
func Dropout(dst, x []float32, first int, key uint32, rate float32) {
	n, threshold, scale := wholeLanes(dst), uint32(rate*(1<<31)), 1/(1-rate)
	active.vector.dropout(dst[:n], x[:n], uint32(first), key, threshold, scale)
	dropoutGo(dst[n:], x[n:], uint32(first+n), key, threshold, scale)
}

// AdamWStep holds the constants of one update. Assembly knows the field order.
type AdamWStep struct {
	GradScale    float32 // from clipping
	Beta1, Rest1 float32 // β₁ and 1-β₁
	Beta2, Rest2 float32
	Unbias2      float32 // 1 / (1-β₂ᵗ)
	Epsilon      float32
	Rate         float32 // learning rate / (1-β₁ᵗ)
	Keep         float32 // 1 - learning rate × weight decay
}

// AdamW updates the weights w and the moments m and v from the gradient g.
func AdamW(w, g, m, v []float32, s *AdamWStep) {
	n := wholeLanes(w)
	active.vector.adamW(w[:n], g[:n], m[:n], v[:n], s)
	adamWGo(w[n:], g[n:], m[n:], v[n:], s)
}
