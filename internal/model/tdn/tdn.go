// Package tdn marks the words of a passage that answer temporal questions, by
// the Timeline Deliberation Network: Kim, Lee, Kim and Hwang, "Chaining Event
// Spans for Temporal Relation Grounding", EACL 2024, where it is called TRN.
//
// A drafting layer answers each question alone, from a graph that joins its
// parse to the passage's. A refinement layer then lets the drafts of a bundle
// of related questions correct each other. The same network labels pairs of
// events, with a pair's two words for a question.
package tdn

import (
	"errors"

	"thence/document"
	"thence/internal/nn"
)

// Config shapes the model. Without graph steps and blocks it is the plain baseline.
type Config struct {
	GraphSteps int  `json:"graph_steps" toml:"graph_steps"`     // T
	Joined     int  `json:"joined_layers" toml:"joined_layers"` // how many of the encoder's last layers the graph starts from
	TwoWay     bool `json:"two_way" toml:"two_way"`             // a head receives from its dependents too
	MarkAfter  int  `json:"mark_after" toml:"mark_after"`       // how many encoder layers come before Mark; 0 leaves it out
	// SmallInit starts the graph's weights in PyTorch's default range. In
	// Glorot's, the graph's output is at first larger than what it is added to.
	SmallInit bool `json:"small_init,omitempty" toml:"small_init,omitempty"`
	// AlwaysNorm keeps the drafts' layer norm where there is no graph.
	AlwaysNorm bool `json:"always_norm,omitempty" toml:"always_norm,omitempty"`

	Blocks         int  `json:"blocks" toml:"blocks"` // T′
	FeedForward    int  `json:"feed_forward" toml:"feed_forward"`
	SelfAttention  bool `json:"self_attention" toml:"self_attention"`
	CrossAttention bool `json:"cross_attention" toml:"cross_attention"`

	Dropout float32 `json:"dropout" toml:"dropout"`
	// Contrast is the weight of the contrastive baseline's loss.
	Contrast float32 `json:"contrast" toml:"contrast"`
}

// Defaults has the sizes of the paper's code. SmallInit and AlwaysNorm are off,
// since that is what a stored recipe without them means.
func Defaults() Config {
	return Config{GraphSteps: 3, Joined: 4, Blocks: 3, FeedForward: 2048, SelfAttention: true, CrossAttention: true, Dropout: 0.1}
}

// These only keep a slip of the finger from filling the memory.
const maxDepth, maxWidth = 16, 16384

// Validate tells why c describes no usable model.
func (c Config) Validate() error {
	switch {
	case min(c.GraphSteps, c.Blocks, c.Joined-1) < 0 || max(c.GraphSteps, c.Blocks, c.Joined) > maxDepth:
		return errors.New("graph_steps and blocks must be from 0 to 16, and joined_layers from 1 to 16")
	case c.MarkAfter < 0:
		return errors.New("mark_after must not be negative")
	case c.FeedForward < 1 || c.FeedForward > maxWidth:
		return errors.New("feed_forward must be from 1 to 16384")
	case !(c.Dropout >= 0 && c.Dropout < 1):
		return errors.New("dropout must be at least 0 and less than 1")
	case !(c.Contrast >= 0):
		return errors.New("contrast must not be negative")
	}
	return nil
}

// Layers is how many of the encoder's last layers the model reads.
func (c Config) Layers() int {
	if c.GraphSteps == 0 {
		return 1
	}
	return c.Joined
}

// ReadsParse reports whether the model needs tags, lemmas and trees.
func (c Config) ReadsParse() bool { return c.GraphSteps > 0 || c.MarkAfter > 0 }

// A Bundle is one or more questions about one passage. A text of several
// sentences is held as one, with a root for each.
type Bundle struct {
	Passage   document.Sentence
	Questions []Question
}

// A Question is its words and, if it asks for the relation of two events, the
// places of those in the passage.
type Question struct {
	Words  document.Sentence
	Events []int
}

// A Model is the layers above the encoder.
type Model struct {
	Config
	onPairs            bool
	marks              *nn.Tensor  // nil without MarkAfter
	drafting           *drafting   // nil without graph steps or AlwaysNorm
	refinement         *refinement // nil without blocks
	draftHead, endHead head
}

// New declares a model over an encoder of the given width and number of heads.
// It labels pairs if it is given a number of labels, and else marks words.
func New(b nn.Builder, c Config, width, heads, labels int) *Model {
	m := &Model{Config: c, onPairs: labels > 0}
	if c.MarkAfter > 0 {
		m.marks = b.Matrix("marks", 2, width, 0.1)
	}
	if c.GraphSteps > 0 || c.AlwaysNorm {
		m.drafting = newDrafting(b.In("drafting"), c, width)
	}
	if c.Blocks > 0 {
		m.refinement = newRefinement(b.In("refinement"), c, width, heads)
	}
	if m.onPairs {
		m.draftHead = newHead(b.In("head"), 2*width, labels)
		m.endHead = m.draftHead
		return m
	}
	m.draftHead = newHead(b.In("head"), width, 2)
	if c.Blocks > 0 {
		m.endHead = newHead(b.In("refined_head"), width, 2)
	}
	return m
}

type head struct{ hidden, out nn.Linear }

func newHead(b nn.Builder, width, classes int) head {
	const size = 64
	return head{b.Linear("hidden", width, size), b.Linear("out", size, classes)}
}

// Logits have, for each question in turn, a row for each word of its passage,
// where class 1 is an answer. For a pair they have one row.
type Logits struct {
	Draft *nn.Tensor
	Final *nn.Tensor // Draft itself without a refinement layer

	bundles []Bundle
}

// Forward answers bundles from the encoder's last Layers, lowest first. Each
// has a row for every word of every question, and then, for each question in
// turn, a row for every word of its passage.
func (m *Model) Forward(t *nn.Tape, layers []*nn.Tensor, bundles []Bundle) Logits {
	last := layers[len(layers)-1]
	draft := t.Dropout(t.Slice(last, questionWords(bundles), last.Rows), m.Dropout)
	if m.drafting != nil {
		draft = m.drafting.forward(t, draft, layers, bundles)
	}
	logits := m.classify(t, m.draftHead, draft, bundles)
	if m.refinement == nil {
		return Logits{logits, logits, bundles}
	}
	return Logits{logits, m.classify(t, m.endHead, t.Add(draft, m.refinement.forward(t, draft, bundles)), bundles), bundles}
}

func (m *Model) classify(t *nn.Tape, h head, x *nn.Tensor, bundles []Bundle) *nn.Tensor {
	if m.onPairs {
		var first, second []int
		row := 0
		for _, b := range bundles {
			for _, q := range b.Questions {
				first, second = append(first, row+q.Events[0]), append(second, row+q.Events[1])
				row += len(b.Passage)
			}
		}
		x = t.Concat(t.Gather(x, first), t.Gather(x, second))
	}
	return h.out.Forward(t, t.Tanh(h.hidden.Forward(t, x)))
}

func questionWords(bundles []Bundle) (count int) {
	for _, b := range bundles {
		for _, q := range b.Questions {
			count += len(q.Words)
		}
	}
	return count
}
