package nn

import (
	"math"
	"testing"
)

func TestPackedRowsComeBackToTheirOwnScale(t *testing.T) {
	want := []float32{1000, -3000, 0.5, 0, 0, 0, 0.001, 0.003, -0.002}
	p := Pack(Constant(3, 3, want))
	got := p.Unpack(p.Unpack(nil, 0, 1), 1, 3)
	for i, v := range want {
		if largest := []float64{3000, 0, 0.003}[i/3]; !(math.Abs(float64(got[i]-v)) <= largest/4000) {
			t.Errorf("%g came back as %g", v, got[i])
		}
	}
}
