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
	z := m.date.read(t, mentions, mentions, pairs, func(_ *nn.Tape, z *nn.Tensor, _ []nn.Run) *nn.Tensor { return z })
	for _, l := range m.dateLayers {
		z = inPieces(t, columns, func(t *nn.Tape, part piece) *nn.Tensor {
			return l.column.forward(t, t.Gather(z, byColumn[part.Lo:part.Hi]), part.runs, m.Dropout/2)
		})
		z = inPieces(t, pairs.Runs, func(t *nn.Tape, part piece) *nn.Tensor {
			return l.row.forward(t, t.Gather(z, byRow[part.Lo:part.Hi]), part.runs, m.Dropout/2)
		})
	}
	z = t.GELU(z)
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
