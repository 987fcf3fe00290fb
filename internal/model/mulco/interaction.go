package mulco

import (
	"math/bits"

	"thence/internal/nn"
)

// interaction gives the classifier what a sum over the two entities cannot
// tell it: how they bear on each other, and how far apart they stand.
type interaction struct {
	left, right, product nn.Linear
	distances            *nn.Tensor
}

// Distances fall into bands that double in size: in words within a sentence,
// and else in sentences.
const (
	bandsPerUnit  = 6
	bandsPerSide  = 2 * bandsPerUnit
	creationBand  = 2 * bandsPerSide
	distanceBands = creationBand + 1
)

func newInteraction(b nn.Builder, c Config, width int) *interaction {
	return &interaction{
		left:      b.Linear("left", width, c.Interaction),
		right:     b.Linear("right", width, c.Interaction),
		product:   b.Projection("product", c.Interaction, c.Hidden),
		distances: b.Embedding("distances", distanceBands, c.Hidden),
	}
}

func (x *interaction) forward(t *nn.Tape, s *State, pairs []Pair) *nn.Tensor {
	bands := make([]int, len(pairs))
	for i, p := range pairs {
		bands[i] = s.graphs.distanceBand(p)
	}
	from, to := ends(pairs)
	product := t.Mul(t.Gather(s.left, from), t.Gather(s.right, to))
	return t.Add(x.product.Forward(t, product), t.Gather(x.distances, bands))
}

func (g *Graphs) distanceBand(p Pair) int {
	if g.entitySentence[p.From] == noSentence || g.entitySentence[p.To] == noSentence {
		return creationBand
	}
	band, gap := bandsPerUnit, g.entitySentence[p.To]-g.entitySentence[p.From]
	if gap == 0 {
		band, gap = 0, g.entityWords[p.To].Lo-g.entityWords[p.From].Lo
	}
	if gap < 0 {
		band, gap = band+bandsPerSide, -gap
	}
	return band + min(bits.Len(uint(gap/2)), bandsPerUnit-1)
}
