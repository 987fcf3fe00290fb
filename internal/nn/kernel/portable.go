package kernel

import "math"

// portable runs anywhere, and is the twin that tests hold the assembly to.
var portable = &backend{
	name:       "portable",
	tileRows:   4,
	tileCols:   2,
	tile:       tileGo,
	transpose8: transpose8Go,
	spread:     spreadGo,
	int8:       int8Loops{tile: tileInt8Go, minMax: minMaxGo, round: roundGo},
	vector: vectorLoops{
		add: addGo, mul: mulGo, mulAdd: mulAddGo, axpy: axpyGo, affine: affineGo,
		sum: sumGo, dot: dotGo, max: maxGo, exp: expGo,
		gelu: geluGo, geluGrad: geluGradGo, adamW: adamWGo, dropout: dropoutGo,
	},
}

// tileGo is 4 × 2, so that its sums and operands fit in 16 registers.
func tileGo(k int, a []float32, aRow, aCol int, b, base []float32, baseRow int, c []float32, cRow int) {
	var s00, s01, s10, s11, s20, s21, s30, s31 float32
	for p := range k {
		b0, b1, at := b[2*p], b[2*p+1], p*aCol
		a0, a1, a2, a3 := a[at], a[at+aRow], a[at+2*aRow], a[at+3*aRow]
		s00, s01 = s00+a0*b0, s01+a0*b1
		s10, s11 = s10+a1*b0, s11+a1*b1
		s20, s21 = s20+a2*b0, s21+a2*b1
		s30, s31 = s30+a3*b0, s31+a3*b1
	}
	for i, sums := range [4][2]float32{{s00, s01}, {s10, s11}, {s20, s21}, {s30, s31}} {
		c[i*cRow], c[i*cRow+1] = sums[0]+base[i*baseRow], sums[1]+base[i*baseRow+1]
	}
}

func tileInt8Go(k int, a []float32, aRow, _ int, b, base []float32, baseRow int, c []float32, cRow int) {
	weights, scales, sums := Int8s(Bytes(b[:2*k])), b[2*k:], b[2*k+2:]
	for i := range 4 {
		row := a[i*aRow:][:k+trailer]
		var total [2]int32
		for p, codes := 0, Bytes(row); p < k; p++ {
			x, w := (*[4]byte)(codes[4*p:]), (*[8]int8)(weights[8*p:])
			x0, x1, x2, x3 := int32(x[0]), int32(x[1]), int32(x[2]), int32(x[3])
			total[0] += x0*int32(w[0]) + x1*int32(w[1]) + x2*int32(w[2]) + x3*int32(w[3])
			total[1] += x0*int32(w[4]) + x1*int32(w[5]) + x2*int32(w[6]) + x3*int32(w[7])
		}
		for j, sum := range total {
			c[i*cRow+j] = float32(sum)*row[k]*scales[j] + row[k+1]*sums[j] + base[i*baseRow+j]
		}
	}
}

func minMaxGo(x []float32) (lo, hi float32) {
	lo, hi = float32(math.Inf(1)), float32(math.Inf(-1))
	for _, v := range x {
		lo, hi = min(lo, v), max(hi, v)
	}
	return lo, hi
}

func roundGo(codes []byte, x []float32, a, b float32) {
	for i := range codes {
		codes[i] = byte(int32(math.RoundToEven(float64(a)*float64(x[i]) + float64(b))))
	}
}

func transpose8Go(dst []float32, dstRow int, src []float32, srcRow, n int) {
	for i := range 8 {
		for j, v := range src[i*srcRow:][:n] {
			dst[j*dstRow+i] = v
		}
	}
}

func spreadGo(dst, src []float32, srcRow, rows, width, panels int) {
	for i := range rows {
		for p := range panels {
			copy(dst[(p*rows+i)*width:][:width], src[i*srcRow+p*width:])
		}
	}
}

func addGo(dst, a, b []float32) {
	for i := range dst {
		dst[i] = a[i] + b[i]
	}
}

func mulGo(dst, a, b []float32) {
	for i := range dst {
		dst[i] = a[i] * b[i]
	}
}

func mulAddGo(dst, a, b, c []float32) {
	for i := range dst {
		dst[i] = a[i]*b[i] + c[i]
	}
}

func axpyGo(y, x []float32, a float32) {
	for i := range y {
		y[i] += a * x[i]
	}
}

func affineGo(dst, x []float32, a, b float32) {
	for i := range dst {
		dst[i] = a*x[i] + b
	}
}

func sumGo(x []float32) (sum float32) {
	for _, v := range x {
		sum += v
	}
	return sum
}

func dotGo(a, b []float32) (sum float32) {
	for i := range a {
		sum += a[i] * b[i]
	}
	return sum
}

func maxGo(x []float32) float32 {
	top := float32(math.Inf(-1))
	for _, v := range x {
		top = max(top, v)
	}
	return top
}

// expFloor is the exponent below which exp gives 0. Smaller results would
// soon become subnormal numbers, which some processors handle very slowly.
const expFloor = -50

// expGo replaces x by exp(a*x + b), at most about 1, and returns the sum.
func expGo(x []float32, a, b float32) (sum float32) {
	for i, v := range x {
		x[i] = 0
		if e := a*v + b; e >= expFloor {
			x[i] = float32(math.Exp(float64(e)))
		}
		sum += x[i]
	}
	return sum
}

func normalCDF(x float64) float64 { return (1 + math.Erf(x/math.Sqrt2)) / 2 }

func geluGo(dst, x []float32) {
	for i := range dst {
		dst[i] = x[i] * float32(normalCDF(float64(x[i])))
	}
}

func geluGradGo(dx, dy, x []float32) {
	for i := range dx {
		v := float64(x[i])
		dx[i] = dy[i] * float32(normalCDF(v)+v*math.Exp(-v*v/2)/(math.Sqrt2*math.SqrtPi))
	}
}

func adamWGo(w, g, m, v []float32, s *AdamWStep) {
	for i := range w {
		grad := g[i] * s.GradScale
		m[i] = s.Beta1*m[i] + s.Rest1*grad
		v[i] = s.Beta2*v[i] + s.Rest2*grad*grad
		w[i] = s.Keep*w[i] - s.Rate*m[i]/(float32(math.Sqrt(float64(v[i]*s.Unbias2)))+s.Epsilon)
	}
}

// dropoutGo draws from a hash of the position, after the finaliser of MurmurHash3.
func dropoutGo(dst, x []float32, first, key, threshold uint32, scale float32) {
	for i := range dst {
		h := (first + uint32(i)) * 0x85ebca6b
		h = (h ^ h>>13 ^ key) * 0xc2b2ae35
		h = (h ^ h>>16) * 0x85ebca6b
		if dst[i] = x[i] * scale; h>>1 < threshold {
			dst[i] = 0
		}
	}
}
