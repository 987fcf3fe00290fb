package tdn

import (
	"fmt"

	"thence/internal/nn"
)

// blockDropout does not follow Config.Dropout in the paper's code either.
const blockDropout = 0.1

type refinement struct {
	blocks []block
	norm   nn.LayerNorm
}

type block struct {
	self, cross      *attention // either may be nil
	expand, contract nn.Linear
	norm             nn.LayerNorm
}

type attention struct {
	heads                  int
	query, key, value, out nn.Linear
	norm                   nn.LayerNorm
}

func newRefinement(b nn.Builder, c Config, width, encoderHeads int) *refinement {
	heads := encoderHeads
	if heads%2 == 0 {
		heads /= 2
	}
	newAttention := func(b nn.Builder, wanted bool) *attention {
		if !wanted {
			return nil
		}
		square := func(name string) nn.Linear { return b.Linear(name, width, width) }
		return &attention{heads, square("query"), square("key"), square("value"), square("out"), b.LayerNorm("norm", width, normEpsilon)}
	}
	r := &refinement{norm: b.LayerNorm("norm", width, normEpsilon)}
	for i := range c.Blocks {
		b := b.In(fmt.Sprint(i))
		r.blocks = append(r.blocks, block{
			newAttention(b.In("self"), c.SelfAttention), newAttention(b.In("cross"), c.CrossAttention),
			b.Linear("expand", width, c.FeedForward), b.Linear("contract", c.FeedForward, width), b.LayerNorm("norm", width, normEpsilon),
		})
	}
	return r
}

// A layout has the two ways to group drafts: the words of one question, and
// the questions of one bundle at one word.
type layout struct {
	ofQuestion, ofWord []nn.Run
	byWord, byQuestion []int // the order of rows that ofWord needs, and the way back
}

func newLayout(bundles []Bundle) (l layout) {
	var words, questions []int
	for _, b := range bundles {
		first, n, count := len(l.byWord), len(b.Passage), len(b.Questions)
		for w := range n {
			questions = append(questions, count)
			for q := range count {
				l.byWord = append(l.byWord, first+q*n+w)
			}
		}
		for q := range count {
			words = append(words, n)
			for w := range n {
				l.byQuestion = append(l.byQuestion, first+w*count+q)
			}
		}
	}
	l.ofQuestion, l.ofWord = nn.Runs(words), nn.Runs(questions)
	return l
}

func (r *refinement) forward(t *nn.Tape, x *nn.Tensor, bundles []Bundle) *nn.Tensor {
	l := newLayout(bundles)
	for _, b := range r.blocks {
		x = nn.Stage(t, l, x, b.forward)
	}
	return r.norm.Forward(t, x, nil)
}

func (b block) forward(t *nn.Tape, l layout, x *nn.Tensor) *nn.Tensor {
	if b.self != nil {
		x = b.self.forward(t, x, l.ofQuestion)
	}
	if b.cross != nil {
		x = t.Gather(b.cross.forward(t, t.Gather(x, l.byWord), l.ofWord), l.byQuestion)
	}
	return b.norm.Forward(t, t.Dropout(b.contract.Forward(t, b.expand.ForwardGELU(t, x)), blockDropout), x)
}

// forward returns LayerNorm(x + attention within each group).
func (a *attention) forward(t *nn.Tape, x *nn.Tensor, groups []nn.Run) *nn.Tensor {
	attended := t.Attention(a.query.Forward(t, x), a.key.Forward(t, x), a.value.Forward(t, x), groups, a.heads)
	return a.norm.Forward(t, t.Dropout(a.out.Forward(t, attended), blockDropout), x)
}
