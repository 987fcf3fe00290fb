package mulco

import (
	"strconv"

	"thence/internal/nn"
)

// A network is L graph layers, and a linear map of all their outputs.
type network struct {
	layers  []rgat
	project nn.Linear
	dropout float32
}

func newNetwork(b nn.Builder, c Config, width, types int) network {
	n := network{dropout: c.Dropout}
	for l := 0; l < c.GraphLayers && !b.Failed(); l++ {
		n.layers = append(n.layers, newRGAT(b.In("layer."+strconv.Itoa(l)), width, c.GraphSize, types))
		width = c.GraphSize
	}
	n.project = b.Linear("output", c.GraphLayers*c.GraphSize, c.GraphSize)
	return n
}

// forward returns h¹ … hᴸ.
func (n network) forward(t *nn.Tape, h *nn.Tensor, g *graph) []*nn.Tensor {
	outputs := make([]*nn.Tensor, len(n.layers))
	for l, layer := range n.layers {
		h = t.Scope(func() *nn.Tensor { return t.ReLU(layer.forward(t, t.Dropout(h, n.dropout), g)) })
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

// rgat is relational graph attention (Busbridge et al., 2019) with the
// defaults of PyTorch Geometric. For an edge j→i of type r,
//
//	s_ij = LeakyReLU(q·W_r x_i + k·W_r x_j)
//	x'_i = b + Σ softmax(s)_ij W_r x_j, over all edges into i.
type rgat struct {
	w    []nn.Linear // by type
	q, k nn.Linear
	b    *nn.Tensor
}

func newRGAT(b nn.Builder, in, out, types int) rgat {
	layer := rgat{q: b.Projection("q", out, 1), k: b.Projection("k", out, 1), b: b.Vector("bias", out, 0)}
	for r := range types {
		layer.w = append(layer.w, b.Projection("type."+strconv.Itoa(r), in, out))
	}
	return layer
}

func (l rgat) forward(t *nn.Tape, x *nn.Tensor, g *graph) *nn.Tensor {
	// wx has a row W_r x_n for each node n that an edge of type r touches.
	// Edge e reads rows wxI[e] and wxJ[e], and leads into node into[e].
	var parts []*nn.Tensor
	var wxI, wxJ, into []int
	rows, rowOf := 0, make([]int, g.nodes) // counted from 1
	for r, edges := range g.edges {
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
			wxI, wxJ, into = append(wxI, row(e.to)), append(wxJ, row(e.from)), append(into, e.to)
		}
		if len(edges) > 0 {
			parts = append(parts, t.Scope(func() *nn.Tensor { return l.w[r].Forward(t, t.Gather(x, touched)) }))
		}
	}
	wx := t.Stack(parts...)

	s := t.LeakyReLU(t.Add(t.Gather(l.q.Forward(t, wx), wxI), t.Gather(l.k.Forward(t, wx), wxJ)), 0.2)
	sum := t.SumEdges(wx, t.SoftmaxEdges(s, into, g.nodes), wxJ, into, g.nodes)
	return t.Add(sum, t.Gather(l.b, make([]int, g.nodes)))
}
