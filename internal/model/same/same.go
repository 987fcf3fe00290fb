// Package same is the network that says whether two lines, from different
// documents, tell one happening. It reads what each word of a line finds in the
// other line, in its sentence and in its document, and how alike the documents are.
//
// It works on the encoder's word embeddings. No layer of the encoder runs, so a
// pair costs microseconds, and a line needs nothing that JSON leaves out.
package same

import (
	"errors"

	"thence/internal/nn"
)

// Config shapes the network.
type Config struct {
	Hidden  int     `json:"hidden" toml:"hidden"`
	Dropout float32 `json:"dropout" toml:"dropout"`
}

// Validate tells why c describes no usable network.
func (c Config) Validate() error {
	const widest = 4096
	if c.Hidden < 1 || c.Hidden > widest || !(c.Dropout >= 0 && c.Dropout < 1) {
		return errors.New("hidden must be from 1 to 4096, and dropout from 0 to less than 1")
	}
	return nil
}

// A Model is safe for concurrent use as long as nothing trains it.
type Model struct {
	Config
	embed func(t *nn.Tape, words []string) *nn.Tensor

	kind, wordKind, word, word2 nn.Linear
	join, join2, score          nn.Linear
}

// kindSize is the width of what the network knows of a word by itself. It is
// narrow so that it learns sorts of word, and not the stories that it is trained on.
const kindSize = 3

// New declares a network over embeddings of the given width, of which embed returns a row for each word.
func New(b nn.Builder, c Config, width int, embed func(t *nn.Tape, words []string) *nn.Tensor) *Model {
	h := c.Hidden
	return &Model{
		Config: c, embed: embed,
		kind: b.Projection("kind", width, kindSize), wordKind: b.Projection("word_kind", kindSize, h),
		word: b.Linear("word", wordFeatures, h), word2: b.Linear("word_2", h, h),
		join: b.Linear("join", 2*h+lineFeatures, 2*h), join2: b.Linear("join_2", 2*h, h), score: b.Linear("score", h, 2),
	}
}

// A Pair is two accounts of one Lexicon.
type Pair [2]*Account

// Logits returns a row for each pair: that they differ, and that they are the same.
// The order within a pair does not matter.
func (x *Lexicon) Logits(t *nn.Tape, pairs []Pair) *nn.Tensor {
	// Embeddings have length 1, which is too faint for a fresh layer.
	const loudness = 4
	m, b := x.model, x.newBatch(pairs)
	vectors := t.Scale(t.Dropout(x.rows(b.used), m.Dropout), loudness)
	kinds := t.Tanh(m.kind.Forward(t, vectors))
	words := m.word2.ForwardGELU(t, t.GELU(t.Add(
		m.word.Forward(t, nn.Constant(len(b.words), wordFeatures, b.wordRows)), t.Gather(m.wordKind.Forward(t, kinds), b.words),
	)))
	// The mean says how much of a line is matched, and the sum how much evidence there is.
	sides := 2 * len(pairs)
	mean, sum := t.Mean(words, b.lines), t.SumEdges(words, nn.Constant(len(b.words), 1, b.shares), b.order, b.sideOfWord, sides)

	joined := m.join.ForwardGELU(t, t.Concat(mean, sum, nn.Constant(sides, lineFeatures, b.lineRows)))
	return m.score.Forward(t, m.join2.ForwardGELU(t, t.Mean(joined, b.pairs)))
}

// Odds returns, for each pair, the log of the odds that it tells one happening.
func (x *Lexicon) Odds(pairs []Pair) []float32 {
	const batchSize = 256
	odds := make([]float32, 0, len(pairs))
	for len(odds) < len(pairs) {
		t := nn.NewTape(nn.Mode{Threads: 1})
		logits := x.Logits(t, pairs[len(odds):min(len(pairs), len(odds)+batchSize)])
		for i := range logits.Rows {
			odds = append(odds, logits.Row(i)[1]-logits.Row(i)[0])
		}
		t.Release()
	}
	return odds
}
