package mulco

import (
	"slices"

	"thence/internal/nn"
)

// multiScale pools a pair's neighbourhood over nodes and then over layers:
// H = SAT([H¹ … Hᴸ]) with Hˡ = SAT(Gˡ).
type multiScale struct{ overNodes, overLayers sat }

func (m multiScale) forward(t *nn.Tape, layers []*nn.Tensor, neighbourhoods [][]int) *nn.Tensor {
	byPair := make([][]int, len(neighbourhoods))
	pooled := make([]*nn.Tensor, len(layers))
	for l, h := range layers {
		pooled[l] = m.overNodes.forward(t, h, neighbourhoods)
		for pair := range byPair {
			byPair[pair] = append(byPair[pair], l*len(byPair)+pair)
		}
	}
	return m.overLayers.forward(t, t.Stack(pooled...), byPair)
}

// sat is the subgraph-aware transformer: the mean over rows of
// softmax(G Wq (G Wk)ᵀ / √d) G Wv, for a set G of vectors.
type sat struct{ wq, wk, wv nn.Linear }

func newSAT(b nn.Builder, in, size int) sat {
	return sat{b.Projection("query", in, size), b.Projection("key", in, size), b.Projection("value", in, size)}
}

// forward pools each set of rows of h. The sets overlap, so a row is projected
// once and then gathered.
func (s sat) forward(t *nn.Tape, h *nn.Tensor, sets [][]int) *nn.Tensor {
	rows, members := union(sets)
	sizes := make([]int, len(sets))
	for i, set := range sets {
		sizes[i] = len(set)
	}
	g, runs := t.Gather(h, rows), nn.Runs(sizes)
	times := func(w nn.Linear) *nn.Tensor { return t.Gather(w.Forward(t, g), members) }
	return t.Mean(t.Attention(times(s.wq), times(s.wk), times(s.wv), runs, 1), runs)
}

// union returns the elements of some sets, and the place among them of each
// member of one set after another.
func union(sets [][]int) (elements, members []int) {
	members = slices.Concat(sets...)
	elements = slices.Compact(slices.Sorted(slices.Values(members)))
	for i, member := range members {
		members[i], _ = slices.BinarySearch(elements, member)
	}
	return elements, members
}
