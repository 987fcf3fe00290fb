package tdn

import (
	"math"

	"thence/internal/nn"
)

const normEpsilon = 1e-5

// drafting passes gated messages over the graph, as NumNet does (Ran et al.,
// 2019). All its steps share their weights. With none it is only the layer norm.
type drafting struct {
	steps             int
	twoWay            bool
	start, gate, self nn.Linear
	relations         [sides][sides]nn.Linear // like a graph's edges
	norm              nn.LayerNorm
}

func newDrafting(b nn.Builder, c Config, width int) *drafting {
	if c.GraphSteps == 0 {
		return &drafting{norm: b.LayerNorm("norm", width, normEpsilon)}
	}
	projection := func(name string, in, out int) nn.Linear {
		if c.SmallInit {
			return nn.Linear{Weight: b.In(name).Matrix("weight", out, in, float32(1/math.Sqrt(float64(in))))}
		}
		return b.Projection(name, in, out)
	}
	linear := func(name string, in, out int) nn.Linear {
		layer := projection(name, in, out)
		layer.Bias = b.In(name).Vector("bias", out, 0)
		return layer
	}
	d := &drafting{
		steps: c.GraphSteps, twoWay: c.TwoWay,
		start: linear("start", c.Joined*width, width), gate: linear("gate", width, 1), self: linear("self", width, width),
		norm: b.LayerNorm("norm", width, normEpsilon),
	}
	for from, sender := range "qp" {
		for to, receiver := range "qp" {
			d.relations[from][to] = projection(string(sender)+string(receiver), width, width)
		}
	}
	return d
}

// forward returns the drafts LayerNorm(x + v) of the passage words, whose vectors are x.
func (d *drafting) forward(t *nn.Tape, x *nn.Tensor, layers []*nn.Tensor, bundles []Bundle) *nn.Tensor {
	if d.steps == 0 {
		return d.norm.Forward(t, x, nil)
	}
	g := newGraph(bundles, d.twoWay)
	v := d.start.Forward(t, t.Concat(layers...))
	for range d.steps {
		v = t.Scope(func() *nn.Tensor { return d.step(t, v, g) })
	}
	return d.norm.Forward(t, x, t.Slice(v, g.words[question], v.Rows))
}

// step returns ReLU(W_s v_i + m_i), where m_i is the mean over i's neighbours j
// of a_j W_r v_j. W_r is linear, so it is applied after the sum.
func (d *drafting) step(t *nn.Tape, v *nn.Tensor, g *graph) *nn.Tensor {
	a := t.Sigmoid(d.gate.Forward(t, v))
	var m [sides]*nn.Tensor
	for to := range sides {
		var byType [sides]*nn.Tensor
		for from := range sides {
			e := g.edges[from][to]
			weights := t.Mul(t.Gather(a, e.from), nn.Constant(len(e.share), 1, e.share))
			byType[from] = d.relations[from][to].Forward(t, t.SumEdges(v, weights, e.from, e.to, g.words[to]))
		}
		m[to] = t.Add(byType[:]...)
	}
	return t.ReLU(t.Add(d.self.Forward(t, v), t.Stack(m[:]...)))
}
