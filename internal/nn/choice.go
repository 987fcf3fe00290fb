package nn

import (
	"math"
	"slices"

	"thence/internal/nn/kernel"
)

// A Choice is a softmax over a run of values, of which several may be right.
type Choice struct {
	Run          // of values, counted row by row
	Right  []int // counted from the start of the run; there must be one
	Weight float32
}

// ChoiceLoss returns the weighted sum over choices of -log Σ softmax(scores)[right].
// The choices must not overlap. It runs on the processor only.
func (t *Tape) ChoiceLoss(scores *Tensor, choices []Choice) *Tensor {
	slope := t.result(scores.Rows, scores.Cols)
	clear(slope.Data)
	sum := 0.0
	var right []float32
	for _, c := range choices {
		all := slope.Data[c.Lo:c.Hi]
		copy(all, scores.Data[c.Lo:c.Hi])
		right = slices.Grow(right[:0], len(c.Right))
		for _, i := range c.Right {
			right = append(right, all[i])
		}
		sum += float64(c.Weight) * math.Max(0, float64(kernel.Softmax(all)-kernel.Softmax(right)))
		for n, i := range c.Right {
			all[i] -= right[n]
		}
		for i := range all {
			all[i] *= c.Weight
		}
	}
	return t.total(sum, scores, slope)
}
