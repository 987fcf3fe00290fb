// Package chronicle is the network that reads a chronology off an encoder's
// word vectors: which words tell of happenings, which of them are the same, what
// dates each, whom a pronoun means, and which words make a line.
//
// It sees only vectors, indexes and hashed features. Package happening knows
// what they stand for.
package chronicle

import (
	"errors"
	"strconv"

	"thence/internal/nn"
)

// Config shapes the network.
type Config struct {
	Size          int     `json:"size" toml:"size"`           // of words and mentions
	PairSize      int     `json:"pair_size" toml:"pair_size"` // of pairs, and of the words of a line
	MentionLayers int     `json:"mention_layers" toml:"mention_layers"`
	DateLayers    int     `json:"date_layers" toml:"date_layers"`
	LineLayers    int     `json:"line_layers" toml:"line_layers"`
	Dropout       float32 `json:"dropout" toml:"dropout"`
}

// Validate tells why c describes no usable network.
func (c Config) Validate() error {
	const widest, deepest = 4096, 16
	switch {
	case min(c.Size, c.PairSize) < 1 || max(c.Size, c.PairSize) > widest || c.Size%heads != 0 || c.PairSize%heads != 0:
		return errors.New("size and pair_size must be multiples of 4, up to 4096")
	case min(c.MentionLayers, c.LineLayers, c.DateLayers) < 0 || max(c.MentionLayers, c.LineLayers, c.DateLayers) > deepest:
		return errors.New("the numbers of layers must be from 0 to 16")
	case !(c.Dropout >= 0 && c.Dropout < 1):
		return errors.New("dropout must be at least 0 and less than 1")
	}
	return nil
}

// The numbers of classes.
const (
	Worths   = 3 // none, minor, key
	Statuses = 5
	// Edges are the ways in which one time can bound an event on one side.
	Edges = 5
)

// A Model is safe for concurrent use as long as nothing trains it.
type Model struct {
	Config
	// Mention reads a word. The other three read a mention.
	Mention, Worth, Lead, Status nn.Linear
	// Same and Order compare two mentions, and Name a word with a name. Their heads read those pairs.
	Same, Order, Name         Comparer
	IsSame, Precedes, IsNamed nn.Linear

	input, earliest, latest            nn.Linear
	wordFeatures, mentionFeature       table
	inputNorm, mentionNorm, outputNorm nn.LayerNorm
	tree                               treeLayer
	mentionLayers, lineLayers          []layer
	dateLayers                         []gridLayer
	keep, skip, source                 nn.Linear
	date, line, gap                    Comparer
	lineInput, lineNorm                nn.LayerNorm
}

// New declares a network over word vectors of the given width.
func New(b nn.Builder, c Config, width int) *Model {
	d, p := c.Size, c.PairSize
	narrow := c // Gaps are many.
	narrow.PairSize = min(p, 32)
	m := &Model{
		Config: c,

		input: b.Linear("input", width, d), wordFeatures: newTable(b, "words", 1024, d), inputNorm: b.LayerNorm("input_norm", d, epsilon),
		tree: newTreeLayer(b.In("tree"), d), Mention: b.Linear("mention", d, 2),

		mentionFeature: newTable(b, "mentions", 512, d), mentionNorm: b.LayerNorm("mention_norm", d, epsilon),
		outputNorm: b.LayerNorm("output_norm", d, epsilon),
		Worth:      b.Linear("worth", d, Worths), Lead: b.Linear("lead", d, 2), Status: b.Linear("status", d, Statuses),

		Same: newComparer(b.In("same"), c, 1024), IsSame: b.Linear("is_same", p, 1),
		Order: newComparer(b.In("order"), c, 1024), Precedes: b.Linear("precedes", p, 2),
		date:     newComparer(b.In("date"), c, 4096),
		earliest: b.Linear("earliest", p, Edges), latest: b.Linear("latest", p, Edges),
		Name: newComparer(b.In("name"), c, 2048), IsNamed: b.Linear("is_named", p, 1),

		line: newComparer(b.In("line"), c, 4096), lineInput: b.LayerNorm("line_input", p, epsilon), lineNorm: b.LayerNorm("line_norm", p, epsilon),
		keep: b.Linear("keep", p, wordScores), source: b.Linear("source", p, 1),
		gap: newComparer(b.In("gap"), narrow, 8192), skip: b.Linear("skip", narrow.PairSize, 1),
	}
	for i := range c.MentionLayers {
		m.mentionLayers = append(m.mentionLayers, newLayer(b.In("mention_layer."+strconv.Itoa(i)), d))
	}
	for i := range c.DateLayers {
		b := b.In("date_layer." + strconv.Itoa(i))
		m.dateLayers = append(m.dateLayers, gridLayer{newLayer(b.In("column"), p), newLayer(b.In("row"), p)})
	}
	for i := range c.LineLayers {
		m.lineLayers = append(m.lineLayers, newLayer(b.In("line_layer."+strconv.Itoa(i)), p))
	}
	return m
}

// Words returns a vector for each word, which knows its place in the parse, from two layers of the encoder.
func (m *Model) Words(t *nn.Tape, last, middle *nn.Tensor, features *Features, parse Parse) *nn.Tensor {
	if t.Learns() {
		return m.words(t, last, middle, features, 0, parse)
	}
	var pieces []*nn.Tensor // No word sees beyond its sentence, so a few are read at a time.
	for _, part := range piecesOf(parse.Sentences) {
		rows := func(x *nn.Tensor) *nn.Tensor { return nn.Constant(part.Hi-part.Lo, x.Cols, x.Data[part.Lo*x.Cols:]) }
		pieces = append(pieces, t.Scope(func() *nn.Tensor { return m.words(t, rows(last), rows(middle), features, part.Lo, parse.within(part)) }))
	}
	return t.Stack(pieces...)
}

// words is for those whose features start at the given row.
func (m *Model) words(t *nn.Tape, last, middle *nn.Tensor, features *Features, first int, parse Parse) *nn.Tensor {
	x := m.input.Forward(t, t.Dropout(t.Concat(last, middle), m.Dropout))
	x = m.inputNorm.Forward(t, x, m.wordFeatures.sumOf(t, features, nn.Run{Lo: first, Hi: first + x.Rows}))
	return m.tree.forward(t, x, parse, m.Dropout)
}

// Mentions lets the mentions of a passage attend to each other. Each starts as
// the mean of a run of words.
func (m *Model) Mentions(t *nn.Tape, words *nn.Tensor, mentions []nn.Run, features *Features) *nn.Tensor {
	h := m.mentionNorm.Forward(t, t.Mean(words, mentions), m.mentionFeature.sum(t, features))
	for _, l := range m.mentionLayers {
		h = l.forward(t, h, []nn.Run{{Hi: len(mentions)}}, m.Dropout)
	}
	return m.outputNorm.Forward(t, h, nil)
}

// Lines scores each pair of a mention and a word of its sentence, after the words of each
// sentence have attended to each other, and each gap, by the words on its two sides.
// Source is the logit that the word names who claims the mention.
func (m *Model) Lines(t *nn.Tape, mentions, words *nn.Tensor, pairs, gaps *Pairs) (scores LineScores, source *nn.Tensor) {
	logits := m.line.read(t, mentions, words, pairs, func(t *nn.Tape, r *nn.Tensor, sentences []nn.Run) *nn.Tensor {
		r = m.lineInput.Forward(t, r, nil)
		for _, l := range m.lineLayers {
			r = l.forward(t, r, sentences, m.Dropout/2)
		}
		r = m.lineNorm.Forward(t, r, nil)
		return t.Concat(m.keep.Forward(t, r), m.source.Forward(t, r))
	})
	if scores.words = t.Pick(logits, wordScores, func(_, j int) int { return j }); len(gaps.Left) == 0 {
		scores.gaps = nn.Constant(0, 1, nil)
	} else {
		scores.gaps = m.gap.Score(t, words, words, gaps, m.skip)
	}
	return scores, t.Pick(logits, 1, func(_, _ int) int { return wordScores })
}
