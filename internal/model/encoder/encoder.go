// Package encoder is the transformer encoder of the BERT, RoBERTa and DeBERTa
// families. Its parameters have the names that Hugging Face checkpoints give
// them, except that the original DeBERTa's take those of its successors.
package encoder

import (
	"errors"
	"fmt"
	"strconv"

	"thence/internal/nn"
)

// A Model turns sequences of subword ids into one vector a subword.
type Model struct {
	Config
	words                 *nn.Tensor
	positions, tokenTypes *nn.Tensor // DeBERTa may lack either
	norm                  nn.LayerNorm
	distances             *distances // only DeBERTa has them
	layers                []*layer
}

type layer struct {
	query, key, value, attentionOut nn.Linear
	distanceQuery, distanceKey      *nn.Linear // DeBERTa's; they may be query and key
	attentionNorm                   nn.LayerNorm
	expand, contract                nn.Linear
	outputNorm                      nn.LayerNorm
}

// New declares an encoder's parameters. The configuration must be valid.
func New(b nn.Builder, c Config) *Model {
	m := &Model{Config: c, words: b.Embedding("embeddings.word_embeddings", c.Vocabulary, c.Hidden)}
	if c.AddPositions || !c.isDeBERTa() {
		m.positions = b.Embedding("embeddings.position_embeddings", c.Positions, c.Hidden)
	}
	if c.TokenTypes > 0 {
		m.tokenTypes = b.Embedding("embeddings.token_type_embeddings", c.TokenTypes, c.Hidden)
	}
	m.norm = b.LayerNorm("embeddings.LayerNorm", c.Hidden, c.NormEpsilon)
	if c.isDeBERTa() {
		m.distances = newDistances(b, c)
	}
	for i := 0; i < c.Layers && !b.Failed(); i++ {
		m.layers = append(m.layers, newLayer(b.In(layerPrefix+strconv.Itoa(i)), c))
	}
	return m
}

func newLayer(b nn.Builder, c Config) *layer {
	l := new(layer)
	if self := b.In("attention.self"); c.isDeBERTa() {
		l.declareDisentangled(self, c)
	} else {
		l.query = self.Linear("query", c.Hidden, c.Hidden)
		l.key = self.Linear("key", c.Hidden, c.Hidden)
		l.value = self.Linear("value", c.Hidden, c.Hidden)
	}
	l.attentionOut = b.Linear("attention.output.dense", c.Hidden, c.Hidden)
	l.attentionNorm = b.LayerNorm("attention.output.LayerNorm", c.Hidden, c.NormEpsilon)
	l.expand = b.Linear("intermediate.dense", c.Hidden, c.FeedForward)
	l.contract = b.Linear("output.dense", c.FeedForward, c.Hidden)
	l.outputNorm = b.LayerNorm("output.LayerNorm", c.Hidden, c.NormEpsilon)
	return l
}

// Forward returns the last layer's output, with the rows of one sequence after
// those of the one before. No sequence may be longer than MaxLength.
func (m *Model) Forward(t *nn.Tape, sequences [][]int32) *nn.Tensor {
	return m.Through(t, m.Embed(t, sequences), sequences, 0, m.Layers)
}

// Subwords returns the embeddings of subwords, without their positions.
func (m *Model) Subwords(t *nn.Tape, ids []int) *nn.Tensor { return t.Gather(m.words, ids) }

// Embed returns the input of the first layer.
func (m *Model) Embed(t *nn.Tape, sequences [][]int32) *nn.Tensor {
	return m.EmbedPairs(t, sequences, nil)
}

// EmbedPairs is Embed for sequences of two texts, such as a question and a
// passage. The second text of sequences[i] starts at seconds[i], and has a
// token type of its own if the encoder was pretrained with one.
func (m *Model) EmbedPairs(t *nn.Tape, sequences [][]int32, seconds []int) *nn.Tensor {
	count := 0
	for _, sequence := range sequences {
		count += len(sequence)
	}
	ids, positions, types := make([]int, 0, count), make([]int, 0, count), make([]int, count)
	typed := seconds != nil && m.TokenTypes > 1 && m.Family != roberta
	for s, sequence := range sequences {
		for i, id := range sequence {
			if typed && i >= seconds[s] {
				types[len(ids)] = 1
			}
			ids, positions = append(ids, int(id)), append(positions, m.firstPosition()+i)
		}
	}
	return t.Scope(func() *nn.Tensor {
		terms := append(make([]*nn.Tensor, 0, 3), t.Gather(m.words, ids))
		if m.positions != nil {
			terms = append(terms, t.Gather(m.positions, positions))
		}
		if m.tokenTypes != nil {
			terms = append(terms, t.Gather(m.tokenTypes, types))
		}
		return t.Dropout(m.norm.Forward(t, t.Add(terms...), nil), m.Dropout)
	})
}

// Through takes x, the vectors of sequences, through layers [lo, hi).
func (m *Model) Through(t *nn.Tape, x *nn.Tensor, sequences [][]int32, lo, hi int) *nn.Tensor {
	p := m.passOver(sequences)
	for _, p.layer = range m.layers[lo:hi] {
		x = nn.Stage(t, p, x, forward)
	}
	return x
}

// Select takes x through the layers from lo up, and returns only the wanted
// rows. That spares most of the last layer's work.
func (m *Model) Select(t *nn.Tape, x *nn.Tensor, sequences [][]int32, lo int, wanted []int) *nn.Tensor {
	last := m.Layers - 1
	if lo > last {
		return t.Gather(x, wanted)
	}
	p := m.passOver(sequences)
	p.layer, p.wanted = m.layers[last], wanted
	return nn.Stage(t, p, m.Through(t, x, sequences, lo, last), forward)
}

func (m *Model) passOver(sequences [][]int32) pass {
	return pass{Config: &m.Config, sequences: rowsOf(sequences), distances: m.distances, distanceRows: m.distanceRows(sequences)}
}

func rowsOf(sequences [][]int32) []nn.Run {
	rows, end := make([]nn.Run, len(sequences)), 0
	for i, sequence := range sequences {
		rows[i] = nn.Run{Lo: end, Hi: end + len(sequence)}
		end = rows[i].Hi
	}
	return rows
}

// A pass is one layer's work on some sequences.
type pass struct {
	*layer
	*Config
	sequences []nn.Run
	wanted    []int // the rows to return; nil for all

	distances    *distances
	distanceRows []int
}

func forward(t *nn.Tape, l pass, x *nn.Tensor) *nn.Tensor {
	attended := l.attend(t, x)
	if l.wanted != nil {
		attended, x = t.Gather(attended, l.wanted), t.Gather(x, l.wanted)
	}
	h := l.attentionNorm.Forward(t, t.Dropout(l.attentionOut.Forward(t, attended), l.Dropout), x)
	expanded := l.expand.ForwardGELU(t, h)
	return l.outputNorm.Forward(t, t.Dropout(l.contract.Forward(t, expanded), l.Dropout), h)
}

func (l pass) attend(t *nn.Tape, x *nn.Tensor) *nn.Tensor {
	q, k, v := l.query.Forward(t, x), l.key.Forward(t, x), l.value.Forward(t, x)
	if l.distances != nil {
		return l.attendDisentangled(t, q, k, v)
	}
	return t.Attention(q, k, v, l.sequences, l.Heads)
}

// Clone returns an encoder that shares m's weights, and can be adapted without it.
func (m *Model) Clone() *Model {
	clone := *m
	clone.layers = nil
	for _, l := range m.layers {
		c := *l
		if l.distanceKey == &l.key {
			c.distanceQuery, c.distanceKey = &c.query, &c.key
		} else if l.distanceKey != nil {
			c.distanceQuery, c.distanceKey = new(*l.distanceQuery), new(*l.distanceKey)
		}
		clone.layers = append(clone.layers, &c)
	}
	return &clone
}

// Adapt puts LoRA adapters on the linear layers, from the given layer up.
func (m *Model) Adapt(b nn.Builder, from, rank int) {
	for i := from; i < m.Layers; i++ {
		for j, linear := range m.layers[i].linears() {
			linear.Adapt(b.In(fmt.Sprint(layerPrefix, i, ".linear.", j)), rank)
		}
	}
}

// Approach sets the adapters, which every layer must have, to what brings m nearest to the target.
func (m *Model) Approach(target *Model) error {
	if m.Family != target.Family || m.Layers != target.Layers || m.Hidden != target.Hidden || m.FeedForward != target.FeedForward {
		return errors.New("the two encoders have different shapes")
	}
	for i, l := range m.layers {
		theirs := target.layers[i].linears()
		for j, linear := range l.linears() {
			linear.Approach(*theirs[j])
		}
	}
	return nil
}

// Round makes so many of the lowest layers multiply in int8. Their weights can
// then no longer learn.
func (m *Model) Round(layers int) {
	for _, l := range m.layers[:layers] {
		for _, linear := range l.linears() {
			linear.Round()
		}
	}
}

// Merge adds any adapters into the weights, which are then an ordinary encoder's.
func (m *Model) Merge() {
	for _, l := range m.layers {
		for _, linear := range l.linears() {
			linear.Merge()
		}
	}
}

func (l *layer) linears() []*nn.Linear {
	linears := []*nn.Linear{&l.query, &l.key, &l.value, &l.attentionOut, &l.expand, &l.contract}
	if l.distanceKey != nil && l.distanceKey != &l.key {
		linears = append(linears, l.distanceQuery, l.distanceKey)
	}
	return linears
}
