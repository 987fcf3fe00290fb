package chronicle

import (
	"math/bits"

	"thence/internal/nn"
)

const (
	epsilon = 1e-5
	heads   = 4
)

// A Parse is the trees of a passage, by the indexes of its words.
type Parse struct {
	Heads     []int // a root is its own head
	Sentence  []int // of each word
	Sentences []nn.Run
}

// A treeLayer tells each word of its head, its dependents and its sentence:
//
//	x ← LN(x + W GELU(S x + H x_head + C Σ x_child / 2 + M mean(x_sentence)))
type treeLayer struct {
	self, head, children, sentence, out nn.Linear
	norm                                nn.LayerNorm
}

func newTreeLayer(b nn.Builder, d int) treeLayer {
	return treeLayer{
		self: b.Linear("self", d, d), head: b.Projection("head", d, d), children: b.Projection("children", d, d),
		sentence: b.Projection("sentence", d, d), out: b.Linear("out", d, d), norm: b.LayerNorm("norm", d, epsilon),
	}
}

func (l treeLayer) forward(t *nn.Tape, x *nn.Tensor, p Parse, dropout float32) *nn.Tensor {
	words, weights := make([]int, x.Rows), make([]float32, x.Rows)
	for w, head := range p.Heads {
		if words[w] = w; head != w {
			weights[w] = 0.5
		}
	}
	sum := t.Add(
		l.self.Forward(t, x),
		t.Gather(l.head.Forward(t, x), p.Heads),
		l.children.Forward(t, t.SumEdges(x, nn.Constant(x.Rows, 1, weights), words, p.Heads, x.Rows)),
		t.Gather(l.sentence.Forward(t, t.Mean(x, p.Sentences)), p.Sentence),
	)
	return l.norm.Forward(t, t.Dropout(l.out.Forward(t, t.GELU(sum)), dropout), x)
}

// A layer is a transformer's, with attention that knows how far apart two rows are.
type layer struct {
	query, key, value, out, expand, contract nn.Linear
	distanceQuery, distanceKey               table
	attentionNorm, outputNorm                nn.LayerNorm
}

// farthest is the bucket of the longest distance that attention tells apart.
const farthest = 10

func newLayer(b nn.Builder, d int) layer {
	return layer{
		query: b.Linear("query", d, d), key: b.Linear("key", d, d), value: b.Linear("value", d, d), out: quiet(b.In("out"), d, d),
		expand: b.Linear("expand", d, 2*d), contract: quiet(b.In("contract"), 2*d, d),
		distanceQuery: newTable(b, "distance_query", 2*farthest+1, d), distanceKey: newTable(b, "distance_key", 2*farthest+1, d),
		attentionNorm: b.LayerNorm("attention_norm", d, epsilon), outputNorm: b.LayerNorm("output_norm", d, epsilon),
	}
}

// quiet declares a layer that adds little until it has learned what to add.
func quiet(b nn.Builder, in, out int) nn.Linear {
	return nn.Linear{Weight: b.Matrix("weight", out, in, nn.Glorot(in, out)/3), Bias: b.Vector("bias", out, 0)}
}

func (l layer) forward(t *nn.Tape, x *nn.Tensor, sequences []nn.Run, dropout float32) *nn.Tensor {
	return t.Scope(func() *nn.Tensor {
		longest := 0
		for _, s := range sequences {
			longest = max(longest, s.Hi-s.Lo)
		}
		distances := make([]int, 2*longest-1)
		for i := range distances {
			distances[i] = farthest + max(-farthest, min(farthest, Bucket(i+1-longest)))
		}
		h := l.attentionNorm.Forward(t, x, nil)
		attended := t.RelativeAttention(l.query.Forward(t, h), l.key.Forward(t, h), l.value.Forward(t, h),
			t.Gather(l.distanceQuery.Tensor, distances), t.Gather(l.distanceKey.Tensor, distances), sequences, heads)
		x := t.Add(x, t.Dropout(l.out.Forward(t, attended), dropout))
		return t.Add(x, t.Dropout(l.contract.Forward(t, l.expand.ForwardGELU(t, l.outputNorm.Forward(t, x, nil))), dropout))
	})
}

// Bucket keeps a number's sign and, from 4 up, only its order of magnitude.
func Bucket(n int) int {
	switch {
	case n < 0:
		return -Bucket(-n)
	case n < 4:
		return n
	}
	return 1 + bits.Len(uint(n))
}
