package kernel

import "math"

// Quantize rounds x to codes within ±127, and returns the factor that turns
// them back.
func Quantize(codes []int8, x []float32) (scale float32) {
	var top float32
	for _, v := range x {
		top = max(top, v, -v)
	}
	top = max(top, 1e-30)
	for i, v := range x {
		codes[i] = int8(math.RoundToEven(float64(v * (127 / top))))
	}
	return top / 127
}
