package mulco

import (
	"strconv"

	"thence/internal/nn"
)

// A layer gives each node of a graph a new vector, from those of the nodes
// whose edges lead into it.
type layer interface {
	forward(t *nn.Tape, x *nn.Tensor, g *graph) *nn.Tensor
}

// layerKinds are the graph layers, as PyTorch Geometric has them by default.
var layerKinds = map[string]func(b nn.Builder, in, out, types int) layer{"gcn": newGCN, "rgcn": newRGCN, "rgat": newRGAT}

// A network is L graph layers, and a linear map of all their outputs.
type network struct {
	layers  []layer
	project nn.Linear
	dropout float32
}

func newNetwork(b nn.Builder, c Config, width, types int) network {
	n := network{dropout: c.Dropout}
	for l := 0; l < c.GraphLayers && !b.Failed(); l++ {
		n.layers = append(n.layers, layerKinds[c.GraphNetwork](b.In("layer."+strconv.Itoa(l)), width, c.GraphSize, types))
		width = c.GraphSize
	}
	n.project = b.Linear("output", c.GraphLayers*c.GraphSize, c.GraphSize)
	return n
}

// forward returns h¹ … hᴸ. They hold only for the nodes within the given hops
// of the pairs, since it follows no edge that cannot reach those in time.
func (n network) forward(t *nn.Tape, h *nn.Tensor, g *graph, pairs []Pair, hops int) []*nn.Tensor {
	outputs := make([]*nn.Tensor, len(n.layers))
	for l, layer := range n.layers {
		needed := g.around(pairs, hops+len(n.layers)-1-l)
		h = t.Scope(func() *nn.Tensor { return t.ReLU(layer.forward(t, t.Dropout(h, n.dropout), needed)) })
		outputs[l] = h
	}
	return outputs
}

// output returns Linear([h¹; …; hᴸ]) of the given nodes.
func (n network) output(t *nn.Tape, layers []*nn.Tensor, nodes []int) *nn.Tensor {
	rows := make([]*nn.Tensor, len(layers))
	for l, h := range layers {
		rows[l] = t.Gather(h, nodes)
	}
	return n.project.Forward(t, t.Concat(rows...))
}

func typeWeights(b nn.Builder, in, out, types int) []nn.Linear {
	w := make([]nn.Linear, types)
	for r := range w {
		w[r] = b.Projection("type."+strconv.Itoa(r), in, out)
	}
	return w
}

// messages are what a graph's edges carry. Edge e leads into node into[e]. If
// it runs j→i and has type r, row j[e] of wx is W_r x_j, and row i[e] is W_r x_i.
type messages struct {
	wx         *nn.Tensor
	i, j, into []int
}

// send multiplies each node once for each type of edge that leaves it, or
// with bothEnds that touches it. Without bothEnds, the messages have no i.
func send(t *nn.Tape, x *nn.Tensor, w []nn.Linear, byType [][]edge, bothEnds bool) (m messages) {
	var parts []*nn.Tensor
	rows, rowOf := 0, make([]int, x.Rows) // counted from 1
	for r, edges := range byType {
		var touched []int
		firstRow := rows
		row := func(node int) int {
			if rowOf[node] <= firstRow {
				rows++
				rowOf[node], touched = rows, append(touched, node)
			}
			return rowOf[node] - 1
		}
		for _, e := range edges {
			if bothEnds {
				m.i = append(m.i, row(e.to))
			}
			m.j, m.into = append(m.j, row(e.from)), append(m.into, e.to)
		}
		if len(edges) > 0 {
			parts = append(parts, t.Scope(func() *nn.Tensor { return w[r].Forward(t, t.Gather(x, touched)) }))
		}
	}
	m.wx = t.Stack(parts...)
	return m
}

// sum returns b + Σ a_ij W_r x_j for each of the nodes i.
func (m messages) sum(t *nn.Tape, a, b *nn.Tensor, nodes int) *nn.Tensor {
	return t.Add(t.SumEdges(m.wx, a, m.j, m.into, nodes), t.Gather(b, make([]int, nodes)))
}
