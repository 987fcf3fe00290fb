package tdn

import (
	"slices"
	"strings"

	"thence/document"
	"thence/internal/nn"
)

// Mark adds one of two learned vectors to each row of x, an encoder layer's
// output. That tells the layers above which words of a passage its question
// names, as in DrQA (Chen et al., 2017); the paper has no such thing. For each
// question in turn, rows has the row of every word of its passage.
func (m *Model) Mark(t *nn.Tape, x *nn.Tensor, rows []int, bundles []Bundle) *nn.Tensor {
	named := make([]int, x.Rows)
	for _, b := range bundles {
		for _, q := range b.Questions {
			for i, w := range b.Passage {
				if q.names(w) {
					named[rows[i]] = 1
				}
			}
			rows = rows[len(b.Passage):]
		}
	}
	return t.Add(x, t.Gather(m.marks, named))
}

func (q Question) names(w document.Word) bool {
	return slices.Contains([]string{"NOUN", "PROPN", "VERB", "ADJ", "NUM"}, w.POS) &&
		slices.ContainsFunc(q.Words, func(own document.Word) bool {
			return strings.EqualFold(own.Text, w.Text) || strings.EqualFold(own.Lemma, w.Lemma)
		})
}
