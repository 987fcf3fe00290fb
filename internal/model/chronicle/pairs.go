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

// Score returns the logits of a head, with a row for each pair.
func (c Comparer) Score(t *nn.Tape, a, b *nn.Tensor, pairs *Pairs, head nn.Linear) *nn.Tensor {
	return c.read(t, a, b, pairs, func(t *nn.Tape, x *nn.Tensor, _ []nn.Run) *nn.Tensor { return head.Forward(t, t.GELU(x)) })
}

// read joins the rows in pairs, and returns what then makes of those, some runs at a time.
func (c Comparer) read(t *nn.Tape, a, b *nn.Tensor, pairs *Pairs, then func(*nn.Tape, *nn.Tensor, []nn.Run) *nn.Tensor) *nn.Tensor {
	const damping = 0.25 // A product of two fresh projections would drown the sum.
	return t.Scope(func() *nn.Tensor {
		a, b := t.Dropout(a, c.dropout), t.Dropout(b, c.dropout)
		left, right, u, v := c.left.Forward(t, a), c.right.Forward(t, b), t.Scale(c.u.Forward(t, a), damping), c.v.Forward(t, b)
		return inPieces(t, pairs.Runs, func(t *nn.Tape, part piece) *nn.Tensor {
			lefts, rights := pairs.Left[part.Lo:part.Hi], pairs.Right[part.Lo:part.Hi]
			sum := t.Add(t.Gather(left, lefts), t.Gather(right, rights), t.Mul(t.Gather(u, lefts), t.Gather(v, rights)), c.features.sumOf(t, &pairs.Features, part.Run))
			return then(t, c.hidden.Forward(t, t.GELU(sum)), part.runs)
		})
	})
}
