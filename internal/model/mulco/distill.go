package mulco

import (
	"errors"
	"math"
	"slices"

	"thence/internal/nn"
)

// DistillConfig shapes what the branches teach each other.
type DistillConfig struct {
	Hops          int     `toml:"hops"`           // k
	Size          int     `toml:"size"`           // of the subgraph-aware transformer
	Projection    int     `toml:"projection"`     // of the space where the branches meet
	Temperature   float32 `toml:"temperature"`    // τ
	KLTemperature float32 `toml:"kl_temperature"` // of the class distributions in VKD and DML
	Pairs         int     `toml:"pairs"`          // in one contrastive batch
}

// Validate tells why c is not usable.
func (c DistillConfig) Validate() error {
	if min(c.Hops, c.Size, c.Projection, c.Pairs) <= 0 || !(min(c.Temperature, c.KLTemperature) > 0) {
		return errors.New("hops, size, projection, pairs and the temperatures must be positive")
	}
	return nil
}

// A Distiller has the layers through which one branch teaches the other. They
// serve training only.
type Distiller struct {
	DistillConfig
	method Method
	text   nn.Linear
	graphs [graphCount]struct {
		pool    multiScale
		project nn.Linear
	}
}

// NewDistiller declares the training layers of a model over word vectors of
// the given width.
func NewDistiller(b nn.Builder, c DistillConfig, model Config, width int) *Distiller {
	d := &Distiller{DistillConfig: c, method: model.Method}
	if !d.Contrasts() {
		return d
	}
	d.text = b.Projection("text", 2*width, c.Projection)
	for i, name := range graphNames {
		b, size := b.In(name), model.GraphSize
		if d.method != Structural && d.method != Hierarchical {
			d.graphs[i].pool = multiScale{newSAT(b.In("nodes"), size, c.Size), newSAT(b.In("layers"), c.Size, c.Size)}
			size = c.Size
		}
		d.graphs[i].project = b.Projection("projection", size, c.Projection)
	}
	return d
}

// Contrasts reports whether the method has a contrastive loss.
func (d *Distiller) Contrasts() bool { return d.method.Distils() && d.method != VKD }

// Contrast is the method's contrastive loss between the text branch of one
// state and the graph branch of another, or of the same. It is averaged over the
// pairs, and added over the two graphs.
func (d *Distiller) Contrast(t *nn.Tape, text, graphs *State, pairs []Pair) *nn.Tensor {
	from, to := ends(pairs)
	hText := t.UnitRows(d.text.Forward(t, t.Concat(t.Gather(text.text, from), t.Gather(text.text, to))))
	var terms []*nn.Tensor
	for i, g := range graphs.graphs.both() {
		layers, sets := graphs.layers[i], g.neighbourhoods(pairs, d.Hops)
		nodes, _ := union(sets)
		project := func(x *nn.Tensor) *nn.Tensor { return t.UnitRows(d.graphs[i].project.Forward(t, x)) }
		switch d.method {
		case Structural:
			terms = append(terms, d.clNodes(t, hText, project(graphs.outputs(i, nodes)), sets))
		case Hierarchical:
			for _, h := range layers {
				terms = append(terms, d.clNodes(t, hText, project(t.Gather(h, nodes)), sets))
			}
		default:
			terms = append(terms, d.multiScaleLoss(t, hText, project(d.graphs[i].pool.forward(t, layers, sets)), pairs))
		}
	}
	return t.Add(terms...)
}

func (d *Distiller) multiScaleLoss(t *nn.Tape, hText, h *nn.Tensor, pairs []Pair) *nn.Tensor {
	cl, sg := func(a, b *nn.Tensor) *nn.Tensor { return d.clPairs(t, a, b, pairs) }, nn.Detach
	switch d.method {
	case CoDistillation:
		return t.Add(cl(hText, sg(h)), cl(h, sg(hText)))
	case NoStopGradient:
		return t.Add(cl(hText, h), cl(h, hText))
	}
	return cl(hText, h)
}

// clPairs has each pair's row of a pick out its own row of b. Pairs that share
// an entity are too alike to be each other's negatives.
func (d *Distiller) clPairs(t *nn.Tape, a, b *nn.Tensor, pairs []Pair) *nn.Tensor {
	own := make([]int, len(pairs))
	for i := range own {
		own[i] = i
	}
	return d.cl(t, t.Dense(a, b, nil), own, func(i, j int) bool {
		p, q := pairs[i], pairs[j]
		return p.From == q.From || p.From == q.To || p.To == q.From || p.To == q.To
	})
}

// clNodes has each pair's text pick out each node of its set from the nodes
// outside it. v has a row for each node of the sets' union.
func (d *Distiller) clNodes(t *nn.Tape, hText, v *nn.Tensor, sets [][]int) *nn.Tensor {
	nodes, own := union(sets)
	var pairOf []int
	for pair, set := range sets {
		pairOf = append(pairOf, slices.Repeat([]int{pair}, len(set))...)
	}
	return d.cl(t, t.Gather(t.Dense(hText, v, nil), pairOf), own, func(i, j int) bool {
		_, inSet := slices.BinarySearch(sets[pairOf[i]], nodes[j])
		return inSet
	})
}

// cl is the mean over rows i of -log softmax(cosines / τ)[own[i]]. No column
// that is alike counts against a row's own.
func (d *Distiller) cl(t *nn.Tape, cosines *nn.Tensor, own []int, alike func(i, j int) bool) *nn.Tensor {
	mask := nn.Constant(cosines.Rows, cosines.Cols, make([]float32, cosines.Rows*cosines.Cols))
	for i := range mask.Rows {
		for j := range mask.Cols {
			if j != own[i] && alike(i, j) {
				mask.Row(i)[j] = float32(math.Inf(-1))
			}
		}
	}
	return t.Scale(t.CrossEntropy(t.Add(t.Scale(cosines, 1/d.Temperature), mask), own), 1/float32(len(own)))
}

// Imitate is the method's loss on the logits of the two branches, summed over
// their rows, or nil if it has none. In each KL the first is a fixed target.
func (d *Distiller) Imitate(t *nn.Tape, text, graph *nn.Tensor) *nn.Tensor {
	kl := func(p, q *nn.Tensor) *nn.Tensor {
		return t.KL(t.Scale(p, 1/d.KLTemperature), t.Scale(q, 1/d.KLTemperature))
	}
	switch d.method {
	case VKD:
		return kl(graph, text)
	case DML:
		return t.Add(kl(graph, text), kl(text, graph))
	}
	return nil
}
