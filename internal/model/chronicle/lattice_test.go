package chronicle

import (
	"math"
	"slices"
	"testing"

	"thence/internal/nn"
)

// The loss is checked against a sum over every line that five words can make.
func TestTheLossOfALineIsThatOverAllLines(t *testing.T) {
	const n, mention = 5, 2
	b := new(nn.Params).Random(1)
	s := LineScores{b.Matrix("words", 1+n, wordScores, 2), b.Matrix("gaps", (n+2)*(n+2), 1, 2)}
	way := Way{Kept: []int{0, 2, 3}, Must: []int{3}, Lattice: Lattice{
		Run: nn.Run{Lo: 1, Hi: 1 + n}, Mention: mention, Gap: func(from, to int) int { return (from+1)*(n+2) + to + 1 },
	}}
	score := func(kept []int) (sum float64) {
		from := -1
		for _, to := range append(slices.Clone(kept), n) {
			if to > from+1 {
				sum += s.Skip(way.Lattice, from, to)
			}
			if from = to; to < n {
				sum += s.Keep(way.Lattice, to)
			}
		}
		return sum + margin*float64(Flag(!slices.Contains(kept, way.Must[0])))
	}
	want := func() float64 {
		all := 0.0
		for set := range 1 << n {
			kept := slices.DeleteFunc([]int{0, 1, 2, 3, 4}, func(w int) bool { return set>>w&1 == 0 })
			if slices.Contains(kept, mention) {
				all += math.Exp(score(kept))
			}
		}
		return math.Log(all) - score(way.Kept)
	}

	tape := nn.NewTape(nn.Mode{Learn: true})
	defer tape.Release()
	loss := s.Loss(tape, []Way{way})
	if got := float64(loss.Data[0]); math.Abs(got-want()) > 1e-4 {
		t.Errorf("the loss is %g, want %g", got, want())
	}
	tape.Backward(loss)
	const step = 1e-2
	for _, x := range []*nn.Tensor{s.words, s.gaps} {
		for i, was := range x.Data {
			x.Data[i] = was + step
			above := want()
			x.Data[i] = was - step
			if slope := (above - want()) / (2 * step); math.Abs(slope-float64(x.Grad[i])) > 1e-3 {
				t.Errorf("value %d has the gradient %g, want %g", i, x.Grad[i], slope)
			}
			x.Data[i] = was
		}
	}
}

func TestPairsTurnIntoColumnsAndBack(t *testing.T) {
	pairs := Pairs{Right: []int{7, 3, 9, 7, 3, 7}}
	order, back, columns := pairs.transposed()
	if want := []int{1, 4, 0, 3, 5, 2}; !slices.Equal(order, want) {
		t.Errorf("the order is %v, want %v", order, want)
	}
	if want := []nn.Run{{Hi: 2}, {Lo: 2, Hi: 5}, {Lo: 5, Hi: 6}}; !slices.Equal(columns, want) {
		t.Errorf("the columns are %v, want %v", columns, want)
	}
	for pair, place := range back {
		if order[place] != pair {
			t.Errorf("pair %d comes back as %d", pair, order[place])
		}
	}
}
