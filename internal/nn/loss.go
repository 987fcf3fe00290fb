package nn

import (
	"slices"

	"thence/internal/nn/kernel"
)

// Unlabelled is the target of a row that CrossEntropy should pass over.
const Unlabelled = -1

// CrossEntropy returns the sum over rows of -log softmax(logits)[target].
// A logit of -Inf takes its class out of the running.
func (t *Tape) CrossEntropy(logits *Tensor, targets []int) *Tensor {
	logits.mustBe(len(targets), logits.Cols)
	if onGPU(logits) {
		return t.gpuLoss("crossEntropy", logits, t.indices(targets))
	}
	slope := t.result(logits.Rows, logits.Cols)
	clear(slope.Data)
	sum := 0.0
	for i, target := range targets {
		if target != Unlabelled {
			copy(slope.Row(i), logits.Row(i))
			sum += float64(kernel.Softmax(slope.Row(i)) - logits.Row(i)[target])
			slope.Row(i)[target]--
		}
	}
	return t.total(sum, logits, slope)
}

// KL returns the sum over rows of KL(softmax(target) ‖ softmax(logits)). No
// gradient reaches the target.
func (t *Tape) KL(target, logits *Tensor) *Tensor {
	target.mustBe(logits.Rows, logits.Cols)
	if onGPU(target, logits) {
		return t.gpuLoss("divergence", logits, t.address(target))
	}
	slope := t.result(logits.Rows, logits.Cols)
	copy(slope.Data, logits.Data)
	sum := 0.0
	for i := range logits.Rows {
		p := slices.Clone(target.Row(i))
		logSums := kernel.Softmax(slope.Row(i)) - kernel.Softmax(p)
		for j := range p {
			sum += float64(p[j] * (target.Row(i)[j] - logits.Row(i)[j] + logSums))
			slope.Row(i)[j] -= p[j]
		}
	}
	return t.total(sum, logits, slope)
}

// total returns a loss whose gradient at x is slope.
func (t *Tape) total(sum float64, x, slope *Tensor) *Tensor {
	y := t.result(1, 1, x)
	y.Data[0] = float32(sum)
	y.backward = func() {
		x.addGrad(func(dx []float32) { kernel.Affine(dx, slope.Data, y.Grad[0], 0) })
	}
	return y
}

// Probabilities returns the softmax of logits in memory of its own.
func Probabilities(logits []float32) []float32 {
	p := slices.Clone(logits)
	kernel.Softmax(p)
	return p
}

// ArgMax returns the index of the first largest value.
func ArgMax(values []float32) int {
	best := 0
	for i, v := range values {
		if v > values[best] {
			best = i
		}
	}
	return best
}

// Tangent returns a loss that was worked out elsewhere, with its slope for each
// value of x. It runs on the processor only.
func (t *Tape) Tangent(loss float64, x *Tensor, slope []float32) *Tensor {
	return t.total(loss, x, Constant(x.Rows, x.Cols, slope))
}
