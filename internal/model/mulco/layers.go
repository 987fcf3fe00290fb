package mulco

import (
	"math"
	"slices"

	"thence/internal/nn"
)

// gcn is graph convolution (Kipf and Welling, 2017), which ignores types:
//
//	x'_i = b + Σ W x_j / √(d_i d_j), over all edges j→i, the self-loop too.
type gcn struct {
	w []nn.Linear // one
	b *nn.Tensor
}

func newGCN(b nn.Builder, in, out, _ int) layer {
	return gcn{w: typeWeights(b, in, out, 1), b: b.Vector("bias", out, 0)}
}

func (l gcn) forward(t *nn.Tape, x *nn.Tensor, g *graph) *nn.Tensor {
	edges := slices.Concat(g.edges...)
	a := make([]float32, len(edges))
	for n, e := range edges {
		a[n] = float32(1 / math.Sqrt(float64(g.degree[e.to]*g.degree[e.from])))
	}
	return send(t, x, l.w, [][]edge{edges}, false).sum(t, nn.Constant(len(a), 1, a), l.b, g.nodes)
}

// rgcn is relational graph convolution (Schlichtkrull et al., 2018):
//
//	x'_i = b + Σ_r mean of W_r x_j, over the edges j→i of type r.
//
// The self-loop is a type, and its weight is that paper's W_0.
type rgcn struct {
	w []nn.Linear // by type
	b *nn.Tensor
}

func newRGCN(b nn.Builder, in, out, types int) layer {
	return rgcn{w: typeWeights(b, in, out, types), b: b.Vector("bias", out, 0)}
}

func (l rgcn) forward(t *nn.Tape, x *nn.Tensor, g *graph) *nn.Tensor {
	var a []float32
	for _, edges := range g.edges {
		count := degrees(g.nodes, edges)
		for _, e := range edges {
			a = append(a, 1/float32(count[e.to]))
		}
	}
	return send(t, x, l.w, g.edges, false).sum(t, nn.Constant(len(a), 1, a), l.b, g.nodes)
}

// rgat is relational graph attention (Busbridge et al., 2019). For an edge j→i
// of type r,
//
//	s_ij = LeakyReLU(q·W_r x_i + k·W_r x_j)
//	x'_i = b + Σ softmax(s)_ij W_r x_j, over all edges into i.
type rgat struct {
	w    []nn.Linear // by type
	q, k nn.Linear
	b    *nn.Tensor
}

func newRGAT(b nn.Builder, in, out, types int) layer {
	return rgat{q: b.Projection("q", out, 1), k: b.Projection("k", out, 1), b: b.Vector("bias", out, 0), w: typeWeights(b, in, out, types)}
}

func (l rgat) forward(t *nn.Tape, x *nn.Tensor, g *graph) *nn.Tensor {
	m := send(t, x, l.w, g.edges, true)
	s := t.LeakyReLU(t.Add(t.Gather(l.q.Forward(t, m.wx), m.i), t.Gather(l.k.Forward(t, m.wx), m.j)), 0.2)
	return m.sum(t, t.SoftmaxEdges(s, m.into, g.nodes), l.b, g.nodes)
}
