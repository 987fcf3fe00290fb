package chronicle

import (
	"cmp"
	"slices"

	"thence/internal/nn"
)

// A gridLayer reads pairs of a mention and a time as the cells of a table. Each
// attends along its column, since the steps of one episode share a date, and then
// along its row, since the times are rivals.
type gridLayer struct{ column, row layer }

// Dates returns, for each pair of a mention and a time, the logits of the
// Edges by which the time may bound the mention from below, and from above.
func (m *Model) Dates(t *nn.Tape, mentions *nn.Tensor, pairs *Pairs) (earliest, latest *nn.Tensor) {
	byColumn, byRow, columns := pairs.transposed()
	z := t.Scope(func() *nn.Tensor {
		z := m.date.joiner(t, mentions, mentions, pairs)(t, pairs.whole())
		for _, l := range m.dateLayers {
			z = t.Gather(l.column.forward(t, t.Gather(z, byColumn), columns, m.Dropout/2), byRow)
			z = l.row.forward(t, z, pairs.Runs, m.Dropout/2)
		}
		return t.GELU(z)
	})
	return m.earliest.Forward(t, z), m.latest.Forward(t, z)
}

// transposed returns the pairs in the order of their Right, the way back, and the runs that share a Right.
func (p *Pairs) transposed() (order, back []int, runs []nn.Run) {
	order, back = make([]int, len(p.Right)), make([]int, len(p.Right))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(p.Right[a], p.Right[b]) })
	for i, pair := range order {
		if back[pair] = i; i == 0 || p.Right[pair] != p.Right[order[i-1]] {
			runs = append(runs, nn.Run{Lo: i})
		}
		runs[len(runs)-1].Hi = i + 1
	}
	return order, back, runs
}
