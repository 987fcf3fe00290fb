package chronicle

import "thence/internal/nn"

// Pairs lists, for each of some rows, the rows that it is to be compared with.
type Pairs struct {
	Left, Right []int
	Runs        []nn.Run // of the pairs that share a Left
	Features
}

// Open starts the pairs of another left row.
func (p *Pairs) Open() { p.Runs = append(p.Runs, nn.Run{Lo: len(p.Left), Hi: len(p.Left)}) }

// Pair adds one, to which Add then gives features.
func (p *Pairs) Pair(left, right int) {
	p.Left, p.Right = append(p.Left, left), append(p.Right, right)
	p.Runs[len(p.Runs)-1].Hi++
	p.Next()
}

// A Comparer gives a vector to each pair of rows a and b:
//
//	GELU(W GELU(L a + R b + U a ⊙ V b + Σ features))
type Comparer struct {
	left, right, u, v, hidden nn.Linear
	features                  table
	dropout                   float32
}

func newComparer(b nn.Builder, c Config, features int) Comparer {
	d, p := c.Size, c.PairSize
	return Comparer{
		left: b.Linear("left", d, p), right: b.Projection("right", d, p), u: b.Linear("u", d, p), v: b.Linear("v", d, p),
		hidden: b.Linear("hidden", p, p), features: newTable(b, "features", features, p), dropout: c.Dropout,
	}
}

// Forward returns the vectors of the pairs.
func (c Comparer) Forward(t *nn.Tape, a, b *nn.Tensor, pairs *Pairs) *nn.Tensor {
	return t.Scope(func() *nn.Tensor { return t.GELU(c.join(t, a, b, pairs)) })
}

func (c Comparer) join(t *nn.Tape, a, b *nn.Tensor, pairs *Pairs) *nn.Tensor {
	const damping = 0.25 // A product of two fresh projections would drown the sum.
	a, b = t.Dropout(a, c.dropout), t.Dropout(b, c.dropout)
	sum := t.Add(
		t.Gather(c.left.Forward(t, a), pairs.Left),
		t.Gather(c.right.Forward(t, b), pairs.Right),
		t.Mul(t.Gather(t.Scale(c.u.Forward(t, a), damping), pairs.Left), t.Gather(c.v.Forward(t, b), pairs.Right)),
		c.features.sum(t, &pairs.Features),
	)
	return c.hidden.Forward(t, t.GELU(sum))
}
