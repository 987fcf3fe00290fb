// Package mulco classifies the temporal relation of two events, or of an event
// and a time, by MulCo: Yao, Breitfeller, Naik, Zhou and Rosé, "Distilling
// Multi-Scale Knowledge for Event Temporal Relation Extraction", CIKM 2024.
//
// A text branch reads the pair's encoder vectors, and a graph branch reads the
// document's syntactic graph and time graph. In training each teaches the other
// through a contrastive loss. Unlike the paper's code, every pair reads from one
// encoding of the text, so a pair costs only a small classifier.
package mulco

import (
	"errors"
	"fmt"
	"slices"

	"thence/internal/nn"
)

// Config shapes the model.
type Config struct {
	Method       Method  `json:"method" toml:"method"`
	GraphNetwork string  `json:"graph_network" toml:"graph_network"` // the kind of graph layer
	GraphSize    int     `json:"graph_size"   toml:"graph_size"`     // d_g
	GraphLayers  int     `json:"graph_layers" toml:"graph_layers"`   // L
	Hidden       int     `json:"hidden"       toml:"hidden"`         // of the classifier
	Dropout      float32 `json:"dropout"      toml:"dropout"`
	// Interaction is the size of the pair features that we add to the paper's:
	// a product of the two text vectors, and their distance. 0 leaves them out.
	Interaction int `json:"interaction" toml:"interaction"`

	Schemes []Scheme `json:"schemes" toml:"-"`
}

// Defaults has the paper's best method and graph network.
func Defaults() Config { return Config{Method: CoDistillation, GraphNetwork: "rgat"} }

// A Scheme is one set of labels, with an output head of its own.
type Scheme struct {
	Name   string   `json:"name"`
	Labels []string `json:"labels"`
	// Meanings say what each label means on a timeline, if its name does not.
	Meanings []string `json:"meanings,omitempty"`
	// EventsOnly says that the head has never seen a time.
	EventsOnly bool `json:"events_only,omitempty"`
}

// Validate tells why c describes no usable model.
func (c Config) Validate() error {
	if !slices.Contains(methods, c.Method) {
		return fmt.Errorf("method is %q, but must be one of %v", c.Method, methods)
	}
	if layerKinds[c.GraphNetwork] == nil {
		return fmt.Errorf("graph_network is %q, but must be gcn, rgcn or rgat", c.GraphNetwork)
	}
	if min(c.GraphSize, c.GraphLayers, c.Hidden, c.Interaction+1) <= 0 {
		return errors.New("graph_size, graph_layers and hidden must be positive, and interaction not negative")
	}
	if !(c.Dropout >= 0 && c.Dropout < 1) {
		return errors.New("dropout must be at least 0 and less than 1")
	}
	for _, s := range c.Schemes {
		if len(s.Labels) == 0 {
			return fmt.Errorf("scheme %q has no labels", s.Name)
		}
		if s.Meanings != nil && len(s.Meanings) != len(s.Labels) {
			return fmt.Errorf("scheme %q has not one meaning for each label", s.Name)
		}
	}
	return nil
}

// A Model holds what prediction needs. What only training needs is a Distiller.
type Model struct {
	Config
	networks [graphCount]network
	// The classifier's first layer on [e1; e2] is the sum of one layer on
	// each, so it runs once an entity and not once a pair.
	first, second nn.Linear
	interaction   *interaction
	heads         []nn.Linear // one a scheme
}

// New declares a model over word vectors of the given width.
func New(b nn.Builder, c Config, width int) *Model {
	m, entity := &Model{Config: c}, 0
	if c.Method.ReadsText() {
		entity += width
	}
	if c.Method.ReadsGraphs() {
		for i, name := range graphNames {
			m.networks[i] = newNetwork(b.In(name), c, width, graphTypes[i])
			entity += c.GraphSize
		}
	}
	m.first, m.second = b.Linear("first", entity, c.Hidden), b.Projection("second", entity, c.Hidden)
	if c.Interaction > 0 && c.Method.ReadsText() {
		m.interaction = newInteraction(b.In("interaction"), c, width)
	}
	for _, s := range c.Schemes {
		m.heads = append(m.heads, b.Linear("head."+s.Name, c.Hidden, len(s.Labels)))
	}
	return m
}

// A State is the model's reading of some passages, from which pairs are judged.
type State struct {
	graphs *Graphs
	text   *nn.Tensor // d: a row for each entity
	// layers are the outputs h¹ … hᴸ of each graph's network, a row for each node.
	layers  [graphCount][]*nn.Tensor
	outputs func(graph int, nodes []int) *nn.Tensor

	first, second *nn.Tensor // the classifier's first layer, a row for each entity
	left, right   *nn.Tensor // the factors of the interaction, likewise
}

// Words are vectors with a row for each word of some passages. Those of a
// branch that the method lacks may be nil.
type Words struct {
	Text  *nn.Tensor // in context; only the rows of the pairs' entities matter
	Nodes *nn.Tensor // the features of the graphs
}

// Read runs the branches, as far as judging the pairs needs, and pooling the
// nodes within the given hops of them.
func (m *Model) Read(t *nn.Tape, words Words, g *Graphs, pairs []Pair, hops int) *State {
	s := &State{graphs: g}
	var parts []*nn.Tensor
	if m.Method.ReadsText() {
		s.text = t.Mean(words.Text, g.entityWords)
		parts = append(parts, s.text)
	}
	if m.Method.ReadsGraphs() {
		s.outputs = func(i int, nodes []int) *nn.Tensor { return m.networks[i].output(t, s.layers[i], nodes) }
		// No gradient reaches the encoder through the graphs.
		features := g.nodeFeatures(t, nn.Detach(words.Nodes))
		for i, graph := range g.both() {
			s.layers[i] = m.networks[i].forward(t, features[i], graph, pairs, hops)
		}
		for i, graph := range g.both() {
			parts = append(parts, s.outputs(i, graph.nodeOf))
		}
	}
	entities := t.Dropout(t.Concat(parts...), m.Dropout)
	s.first, s.second = m.first.Forward(t, entities), m.second.Forward(t, entities)
	if m.interaction != nil {
		text := t.Dropout(s.text, m.Dropout)
		s.left, s.right = m.interaction.left.Forward(t, text), m.interaction.right.Forward(t, text)
	}
	return s
}

// A Pair is two entities, as Graphs.Pair gives them.
type Pair struct{ From, To int }

func ends(pairs []Pair) (from, to []int) {
	from, to = make([]int, len(pairs)), make([]int, len(pairs))
	for i, p := range pairs {
		from[i], to[i] = p.From, p.To
	}
	return from, to
}

// Relate returns the classifier's hidden layer on [h_text; h_graph] of each
// pair, which must be among those that were read.
func (m *Model) Relate(t *nn.Tape, s *State, pairs []Pair) *nn.Tensor {
	from, to := ends(pairs)
	terms := []*nn.Tensor{t.Gather(s.first, from), t.Gather(s.second, to)}
	if m.interaction != nil {
		terms = append(terms, m.interaction.forward(t, s, pairs))
	}
	return t.Dropout(t.ReLU(t.Add(terms...)), m.Dropout)
}

// Logits scores the labels of Schemes[scheme] for the rows that Relate returned.
func (m *Model) Logits(t *nn.Tape, related *nn.Tensor, scheme int) *nn.Tensor {
	return m.heads[scheme].Forward(t, related)
}
