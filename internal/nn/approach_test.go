package nn

import (
	"math"
	"testing"
)

func TestAnAdapterApproachesAChangeOfItsRank(t *testing.T) {
	const in, out = 12, 9
	for _, rank := range []int{2, 4} { // The change needs no more than two.
		var params Params
		own, target := params.Random(1).Projection("w", in, out), new(Params).Random(1).Projection("w", in, out)
		for i := range out {
			for j := range in {
				target.Weight.Data[i*in+j] += float32(math.Sin(float64(i))*math.Cos(float64(j)) + 0.01*float64(i*j))
			}
		}
		own.Adapt(params.Random(2), rank)
		own.Approach(target)
		own.Merge()
		for i, want := range target.Weight.Data {
			if got := own.Weight.Data[i]; !(math.Abs(float64(got-want)) < 1e-3) {
				t.Fatalf("rank %d: weight %d is %v, want %v", rank, i, got, want)
			}
		}
	}
}
