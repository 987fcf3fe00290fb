package nn

import "thence/internal/nn/kernel"

// rowGrads is the gradient of a table of which a step reads only a few rows.
type rowGrads struct {
	rows   []int       // in the order first read
	index  map[int]int // of each of those
	values []float32   // their gradients, one after the other
}

// UpdateRowsOnly makes an embedding table keep a gradient only for the rows
// that Gather reads, and AdamW leave all other rows and their moments alone.
// The table must be read in no other way.
func (p *Param) UpdateRowsOnly() { p.sparse = &rowGrads{index: map[int]int{}} }

func (g *rowGrads) add(row int, grad []float32) {
	if i, ok := g.index[row]; ok {
		sum := g.values[i*len(grad):][:len(grad)]
		kernel.Add(sum, sum, grad)
		return
	}
	g.index[row] = len(g.rows)
	g.rows, g.values = append(g.rows, row), append(g.values, grad...)
}

func (g *rowGrads) clear() {
	clear(g.index)
	g.rows, g.values = g.rows[:0], g.values[:0]
}
