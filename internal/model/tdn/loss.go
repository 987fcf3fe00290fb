package tdn

import (
	"slices"

	"thence/internal/nn"
)

// Targets are what the rows of the logits should say.
type Targets struct {
	Classes []int
	// Taught lists the rows that learn a teacher's logits in place of their class.
	Taught  []int
	Teacher []float32
}

// miss returns the cross-entropy of one level or, in taught rows, its divergence from the teacher.
func (y Targets) miss(t *nn.Tape, z *nn.Tensor) *nn.Tensor {
	if len(y.Taught) == 0 {
		return t.CrossEntropy(z, y.Classes)
	}
	classes := slices.Clone(y.Classes)
	for _, row := range y.Taught {
		classes[row] = nn.Unlabelled
	}
	return t.Add(t.CrossEntropy(z, classes), t.KL(nn.Constant(len(y.Taught), z.Cols, y.Teacher), t.Gather(z, y.Taught)))
}

// Loss returns the sum, over the rows of the logits, of the mean of the two
// levels' cross-entropies, plus the weighted contrastive loss.
func (m *Model) Loss(t *nn.Tape, z Logits, y Targets) *nn.Tensor {
	terms := []*nn.Tensor{t.Scale(t.Add(y.miss(t, z.Draft), y.miss(t, z.Final)), 0.5)}
	first := 0
	for _, b := range z.bundles {
		rows := len(b.Questions)
		if !m.onPairs {
			rows *= len(b.Passage)
		}
		if m.Contrast > 0 && len(b.Questions) > 1 {
			terms = append(terms, t.Scale(contrast(t, t.Slice(z.Final, first, first+rows), y.Classes[first:], len(b.Questions)), m.Contrast))
		}
		first += rows
	}
	return t.Add(terms...)
}

// contrast returns the sum over one bundle's questions i and words w of
// -log softmax(z[·, w, c])[i], where c is the gold class of i at w.
func contrast(t *nn.Tape, z *nn.Tensor, gold []int, questions int) *nn.Tensor {
	words := z.Rows / questions
	rivals, own := make([]*nn.Tensor, questions), make([]int, z.Rows)
	for j := range rivals {
		rows := make([]int, z.Rows)
		for row := range rows {
			rows[row], own[row] = j*words+row%words, row/words
		}
		rivals[j] = t.Pick(t.Gather(z, rows), 1, func(row, _ int) int { return gold[row] })
	}
	return t.CrossEntropy(t.Concat(rivals...), own)
}
