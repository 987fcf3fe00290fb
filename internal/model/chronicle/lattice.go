package chronicle

import (
	"math"
	"slices"

	"thence/internal/nn"
)

// The columns of a word's scores in a line.
const (
	keep  = iota // it is in the line
	leave        // and the next word is not
	enter        // and the word before is not
	wordScores
)

// LineScores are those of the words of some lines, and of the gaps that a line may have.
type LineScores struct{ words, gaps *nn.Tensor }

// A Lattice is all the ways to make one line of some words, in their order.
// A way's score is the sum over its words and its gaps: a conditional random
// field (Lafferty et al., 2001). So a line is chosen whole, and is no blend of two.
type Lattice struct {
	nn.Run      // of its words in the LineScores. The rest count from its start.
	Mention int // the word that every way has
	// Gap returns the row of the gap between two words. -1 and Len stand for the line's ends.
	Gap func(from, to int) int
}

// Len is the number of words.
func (l Lattice) Len() int { return l.Hi - l.Lo }

// Keep is the score of having a word in the line.
func (s LineScores) Keep(l Lattice, word int) float64 { return float64(s.words.Row(l.Lo + word)[keep]) }

// Skip is the score of leaving out the words between two, of which there must be some.
func (s LineScores) Skip(l Lattice, from, to int) float64 {
	sum := s.gaps.Values()[l.Gap(from, to)]
	if from >= 0 {
		sum += s.words.Row(l.Lo + from)[leave]
	}
	if to < l.Len() {
		sum += s.words.Row(l.Lo + to)[enter]
	}
	return float64(sum)
}

// A Way is the words of a line, and those among them that it must not lack.
type Way struct {
	Lattice
	Kept, Must []int
}

// margin is what a line loses in training for each word that it lacks and must have.
const margin = 1.5

// Loss returns the sum of -log P(way), with a softmax margin (Gimpel and Smith, 2010).
func (s LineScores) Loss(t *nn.Tape, ways []Way) *nn.Tensor {
	words, gaps := make([]float32, s.words.Rows*wordScores), make([]float32, s.gaps.Rows)
	total := 0.0
	for _, way := range ways {
		n := way.Len()
		score := func(from, to int) (sum float64) {
			if to > from+1 {
				sum = s.Skip(way.Lattice, from, to)
			}
			if to < n {
				sum += s.Keep(way.Lattice, to) - margin*float64(Flag(slices.Contains(way.Must, to)))
			}
			return sum
		}
		credit := func(from, to int, share float64) {
			if to < n {
				words[(way.Lo+to)*wordScores+keep] += float32(share)
			}
			if to == from+1 {
				return
			}
			gaps[way.Gap(from, to)] += float32(share)
			if from >= 0 {
				words[(way.Lo+from)*wordScores+leave] += float32(share)
			}
			if to < n {
				words[(way.Lo+to)*wordScores+enter] += float32(share)
			}
		}
		// Every way goes through the mention, so its two sides are apart.
		total += expect(-1, way.Mention, score, credit) + expect(way.Mention, n, score, credit)
		from := -1
		for _, to := range append(slices.Clone(way.Kept), n) {
			total -= score(from, to)
			credit(from, to, -1)
			from = to
		}
	}
	return t.Add(t.Tangent(total, s.words, words), t.Tangent(0, s.gaps, gaps))
}

// expect is the forward-backward algorithm. It credits each step with its chance
// among the ways from first to last, and returns log Σ exp(score) over those.
func expect(first, last int, score func(from, to int) float64, credit func(from, to int, share float64)) float64 {
	n := last - first + 1
	steps := make([]float64, n*n)
	forward, backward := slices.Repeat([]float64{math.Inf(-1)}, n), slices.Repeat([]float64{math.Inf(-1)}, n)
	forward[0], backward[n-1] = 0, 0
	for j := 1; j < n; j++ {
		for i := range j {
			steps[i*n+j] = score(first+i, first+j)
			forward[j] = logSum(forward[j], forward[i]+steps[i*n+j])
		}
	}
	for i := n - 2; i >= 0; i-- {
		for j := i + 1; j < n; j++ {
			rest := steps[i*n+j] + backward[j]
			backward[i] = logSum(backward[i], rest)
			credit(first+i, first+j, math.Exp(forward[i]+rest-forward[n-1]))
		}
	}
	return forward[n-1]
}

func logSum(a, b float64) float64 { return max(a, b) + math.Log1p(math.Exp(-math.Abs(a-b))) }
