package nn

import (
	"math"
	"testing"
)

func TestPackedRowsComeBackToTheirOwnScale(t *testing.T) {
	want := []float32{1000, -3000, 0.5, 0, 0, 0, 0.001, 0.003, -0.002}
	got := NewTape(Mode{}).Unpack(3, Pack(Constant(2, 3, want)), Pack(Constant(1, 3, want[6:])))
	for i, largest := range []float64{3000, 0, 0.003} {
		for j, v := range got.Row(i) {
			if !(math.Abs(float64(v-want[3*i+j])) <= largest/65000) {
				t.Errorf("%g came back as %g", want[3*i+j], v)
			}
		}
	}
}
