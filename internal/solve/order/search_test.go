package order

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// randomProblem hides a true order behind noisy weights, and dates some items.
func randomProblem(random *rand.Rand, n int) *problem {
	p := &problem{windows: make([]window, n), edges: make([][]edge, n)}
	truth := random.Perm(n)
	for i, at := range truth {
		if p.windows[i] = always; random.IntN(3) == 0 {
			p.windows[i] = window{bound{at: instant(at - random.IntN(3))}, bound{at: instant(at + random.IntN(3))}}
		}
		for j := range i {
			if random.IntN(4) > 0 {
				p.prefer(j, i, math.Copysign(1, float64(at-truth[j]))+1.5*random.NormFloat64())
			}
		}
	}
	return p
}

// gain is the weight for putting item next, with the items in the set already placed.
// It is minus infinity if one of those must come later.
func (p *problem) gain(item int, placed uint) float64 {
	total := 0.0
	for other, w := range p.windows {
		if placed&(1<<other) != 0 && p.windows[item].precedes(w) {
			return math.Inf(-1)
		}
	}
	for _, e := range p.edges[item] {
		if placed&(1<<e.to) == 0 {
			total += max(e.weight, 0)
		}
	}
	return total
}

// exhaustive returns the best score over all orders of the items not yet placed.
func (p *problem) exhaustive(placed uint, memo map[uint]float64) float64 {
	best, ok := memo[placed]
	if ok || placed == 1<<len(p.windows)-1 {
		return best
	}
	best = math.Inf(-1)
	for item := range p.windows {
		if placed&(1<<item) != 0 {
			continue
		}
		if gain := p.gain(item, placed); !math.IsInf(gain, -1) {
			best = max(best, gain+p.exhaustive(placed|1<<item, memo))
		}
	}
	memo[placed] = best
	return best
}

func (p *problem) searched(t *testing.T) float64 {
	t.Helper()
	order := p.firstOrder(0, func(int) bool { return true })
	p.improve(t.Context(), order)
	score, placed := 0.0, uint(0)
	for _, item := range order {
		score += p.gain(item, placed)
		placed |= 1 << item
	}
	if math.IsInf(score, -1) || placed != 1<<len(order)-1 {
		t.Fatalf("order %v breaks the windows %v", order, p.windows)
	}
	return score
}

func TestShortProblemsAreSolvedExactly(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 300 {
		p := randomProblem(random, 1+i%exactItems)
		if got, want := p.searched(t), p.exhaustive(0, map[uint]float64{}); math.Abs(got-want) > 1e-6 {
			t.Fatalf("problem %d: score %g, but exhaustive search finds %g", i, got, want)
		}
	}
}

func TestLongerProblemsComeCloseToTheBest(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	var got, want float64
	const problems = 40
	exact := 0
	for range problems {
		p := randomProblem(random, 14)
		found, best := p.searched(t), p.exhaustive(0, map[uint]float64{})
		if got, want = got+found, want+best; best-found < 1e-6 {
			exact++
		}
	}
	t.Logf("%d of %d solved exactly; %.2f%% of the best weight", exact, problems, 100*got/want)
	if exact < problems*3/4 || got < 0.995*want {
		t.Error("the search is too far from the best")
	}
}

func TestAFlashbackMovesAsAWhole(t *testing.T) {
	// Items 30 to 33 hold each other tightly, and all start before item 0.
	p := &problem{windows: slices.Repeat([]window{always}, 34), edges: make([][]edge, 34)}
	for i := 1; i < 34; i++ {
		if i != 30 {
			p.prefer(i-1, i, 3)
		}
	}
	p.prefer(33, 0, 1)
	order := p.firstOrder(0, func(int) bool { return true })
	if p.improve(t.Context(), order); !slices.Equal(order[:6], []int{30, 31, 32, 33, 0, 1}) {
		t.Errorf("order = %v", order)
	}
}
