package mulco

import (
	"errors"
	"math"
	"slices"

	"thence/internal/nn"
)

// DistillConfig shapes contrastive co-distillation.
type DistillConfig struct {
	Hops        int     `toml:"hops"`        // k
	Size        int     `toml:"size"`        // of the subgraph-aware transformer
	Projection  int     `toml:"projection"`  // of the space where the branches meet
	Temperature float32 `toml:"temperature"` // τ
	Pairs       int     `toml:"pairs"`       // in one contrastive batch
}

// Validate tells why c is not usable.
func (c DistillConfig) Validate() error {
	if min(c.Hops, c.Size, c.Projection, c.Pairs) <= 0 || !(c.Temperature > 0) {
		return errors.New("hops, size, projection, temperature and pairs must be positive")
	}
	return nil
}

// A Distiller has the layers through which the two branches teach each other.
// They serve training only.
type Distiller struct {
	DistillConfig
	text            nn.Linear
	syntactic, time multiScale
}

// NewDistiller declares the training layers of a model over word vectors of
// the given width.
func NewDistiller(b nn.Builder, c DistillConfig, model Config, width int) *Distiller {
	scales := func(b nn.Builder) multiScale {
		return multiScale{
			overNodes:  newSAT(b.In("nodes"), model.GraphSize, c.Size),
			overLayers: newSAT(b.In("layers"), c.Size, c.Size),
			project:    b.Projection("projection", c.Size, c.Projection),
		}
	}
	return &Distiller{
		DistillConfig: c,
		text:          b.Projection("text", 2*width, c.Projection),
		syntactic:     scales(b.In("syntactic")),
		time:          scales(b.In("time")),
	}
}

// Loss is cl(h_text, sg(H)) + cl(H, sg(h_text)), averaged over the pairs and
// added over the two graphs.
func (d *Distiller) Loss(t *nn.Tape, s *State, pairs []Pair) *nn.Tensor {
	from, to := ends(pairs)
	text := t.UnitRows(d.text.Forward(t, t.Concat(t.Gather(s.text, from), t.Gather(s.text, to))))
	syntactic := t.UnitRows(d.syntactic.forward(t, s.syntacticLayers, s.graphs.syntactic.neighbourhoods(pairs, d.Hops)))
	time := t.UnitRows(d.time.forward(t, s.timeLayers, s.graphs.time.neighbourhoods(pairs, d.Hops)))
	return t.Add(
		d.contrast(t, text, syntactic, pairs), d.contrast(t, syntactic, text, pairs),
		d.contrast(t, text, time, pairs), d.contrast(t, time, text, pairs),
	)
}

// contrast is cl(student, sg(teacher)) for unit vectors: each pair's student
// vector must pick out its own teacher vector among those of the batch. Pairs
// that share an entity are too alike to be each other's negatives.
func (d *Distiller) contrast(t *nn.Tape, student, teacher *nn.Tensor, pairs []Pair) *nn.Tensor {
	n := len(pairs)
	own, mask := make([]int, n), make([]float32, n*n)
	for i, p := range pairs {
		own[i] = i
		for j, q := range pairs {
			if i != j && (p.From == q.From || p.From == q.To || p.To == q.From || p.To == q.To) {
				mask[i*n+j] = float32(math.Inf(-1))
			}
		}
	}
	cosines := t.Dense(student, nn.Detach(teacher), nil)
	logits := t.Add(t.Scale(cosines, 1/d.Temperature), nn.Constant(n, n, mask))
	return t.Scale(t.CrossEntropy(logits, own), 1/float32(n))
}

// multiScale pools a pair's neighbourhood over nodes and then over layers:
// H = SAT([H¹ … Hᴸ]) with Hˡ = SAT(Gˡ).
type multiScale struct {
	overNodes, overLayers sat
	project               nn.Linear
}

func (m multiScale) forward(t *nn.Tape, layers []*nn.Tensor, neighbourhoods [][]int) *nn.Tensor {
	var nodes, sizes, byPair []int
	for pair, set := range neighbourhoods {
		nodes, sizes = append(nodes, set...), append(sizes, len(set))
		for l := range layers {
			byPair = append(byPair, l*len(neighbourhoods)+pair)
		}
	}
	pooled := make([]*nn.Tensor, len(layers))
	for l, h := range layers {
		pooled[l] = m.overNodes.forward(t, t.Gather(h, nodes), sizes)
	}
	depths := slices.Repeat([]int{len(layers)}, len(neighbourhoods))
	return m.project.Forward(t, m.overLayers.forward(t, t.Gather(t.Stack(pooled...), byPair), depths))
}

// sat is the subgraph-aware transformer: the mean over rows of
// softmax(G Wq (G Wk)ᵀ / √d) G Wv, for a set G of vectors.
type sat struct{ wq, wk, wv nn.Linear }

func newSAT(b nn.Builder, in, size int) sat {
	return sat{b.Projection("query", in, size), b.Projection("key", in, size), b.Projection("value", in, size)}
}

// forward pools sets of the given sizes, whose rows follow each other in g.
func (s sat) forward(t *nn.Tape, g *nn.Tensor, sizes []int) *nn.Tensor {
	sets := nn.Runs(sizes)
	return t.Mean(t.Attention(s.wq.Forward(t, g), s.wk.Forward(t, g), s.wv.Forward(t, g), sets, 1), sets)
}
