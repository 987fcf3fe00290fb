// Package match is the network that says which of some happenings a phrase
// means, if any. It compares each word of the phrase with the words that tell a
// happening (late interaction), by the encoder's word embeddings and by a
// projection of them that it learns. A judge then revises the best few, by what
// the encoder makes of the phrase and of their lines.
//
// The encoder reads nothing else, so a long text costs little more than a short
// one, and need not be parsed.
package match

import (
	"errors"

	"thence/internal/nn"
)

// Config shapes the network.
type Config struct {
	Size    int     `json:"size" toml:"size"`     // of a word's projection
	Hidden  int     `json:"hidden" toml:"hidden"` // of what is made of a word against a happening
	Dropout float32 `json:"dropout" toml:"dropout"`
	Rank    int     `json:"rank" toml:"rank"` // of the LoRA that restores the pretrained encoder; 0 for none
	// Kinds and Matters count the classes, which come from the data.
	Kinds   int `json:"kinds" toml:"-"`
	Matters int `json:"matters" toml:"-"`
}

// Validate tells why c describes no usable network.
func (c Config) Validate() error {
	const widest = 4096
	switch {
	case min(c.Size, c.Hidden) < 1 || max(c.Size, c.Hidden) > widest:
		return errors.New("size and hidden must be from 1 to 4096")
	case min(c.Rank, c.Kinds, c.Matters) < 0 || max(c.Rank, c.Kinds, c.Matters) > widest:
		return errors.New("rank must be from 0 to 4096")
	case !(c.Dropout >= 0 && c.Dropout < 1):
		return errors.New("dropout must be at least 0 and less than 1")
	}
	return nil
}

// An Embedder returns a row for each word.
type Embedder func(t *nn.Tape, words []string) *nn.Tensor

// An Encoder returns, for each text, a row for each word in its context and then one for the whole.
type Encoder func(texts [][]string) []*nn.Tensor

// A Model is safe for concurrent use as long as nothing trains it.
type Model struct {
	Config
	Encode Encoder
	embed  Embedder

	classifier                     classifier
	judge                          judge
	project, kind                  nn.Linear // read a word's embedding
	word, weight, absent           nn.Linear // read a word of the phrase
	sought, soughtLearned, sought2 nn.Linear // read such a word against a happening
	told, toldLearned, toldKind    nn.Linear // read a word of a line against the phrase
	join, score                    nn.Linear
}

// kindSize is the width of what the network knows of a word by itself. It is
// narrow so that it learns sorts of word, and not single words.
const kindSize = 12

// loudness scales embeddings, whose length of 1 is too faint for a fresh layer.
const loudness = 8

// New declares a network over embeddings of the given width.
func New(b nn.Builder, c Config, width int, embed Embedder, encode Encoder) *Model {
	h := c.Hidden
	return &Model{
		Config: c, Encode: encode, embed: embed, classifier: newClassifier(b.In("classifier"), c, width), judge: newJudge(b.In("judge")),
		project: b.Projection("project", width, c.Size), kind: b.Projection("kind", width, kindSize),
		word: b.Linear("word", kindSize+wordFeatures, h), weight: b.Linear("weight", h, 1), absent: b.Linear("absent", 2*h+queryFeatures, 1),
		sought: b.Linear("sought", soughtFeatures, h), soughtLearned: b.Projection("sought_learned", learnedFields, h), sought2: b.Linear("sought_2", h, h),
		told: b.Linear("told", toldFeatures, h/2+1), toldLearned: b.Projection("told_learned", 1, h/2+1), toldKind: b.Projection("told_kind", kindSize, h/2+1),
		join: b.Linear("join", 3*h+2*(h/2+1)+2+pairFeatures, 2*h), score: b.Linear("score", 2*h, 1),
	}
}

// A Query is a phrase, and the candidates that are to be scored for it.
type Query struct {
	Words []string // there must be one
	Among []int    // indexes of candidates; there must be one
}

// Logits returns one column. For each query in turn it has a logit for each
// candidate of Among, and then one for none of them.
func (x *Index) Logits(t *nn.Tape, queries ...Query) *nn.Tensor {
	m, b := x.model, x.newBatch(t, queries)
	words := t.Dropout(b.vectors, m.Dropout)
	projected, kinds := t.UnitRows(m.project.Forward(t, words)), t.Scale(m.kind.Forward(t, words), loudness)
	asked := t.Gather(projected, b.asked)
	cosines := t.Dense(asked, projected, nil)
	b.compare(cosines)

	word := m.word.Forward(t, t.Concat(t.Gather(kinds, b.asked), b.word.tensor(wordFeatures)))
	active := t.GELU(word)
	weight := m.weight.Forward(t, active)
	share, gate := t.SoftmaxEdges(weight, b.queryOfWord, len(queries)), t.Scale(t.Sigmoid(weight), 0.5)
	pool := func(rows, weights *nn.Tensor, to []int, count int) *nn.Tensor {
		return t.SumEdges(rows, weights, upTo(rows.Rows), to, count)
	}
	phrase := pool(active, share, b.queryOfWord, len(queries))

	sought := m.sought2.ForwardGELU(t, t.GELU(t.Add(
		t.Gather(word, b.wordOfSought), m.sought.Forward(t, b.sought.tensor(soughtFeatures)),
		m.soughtLearned.Forward(t, t.Scale(t.Cells(cosines, b.soughtCells, learnedFields), contrast)),
	)))
	told := t.GELU(t.Add(
		t.Gather(m.toldKind.Forward(t, kinds), b.toldWords), m.told.Forward(t, b.told.tensor(toldFeatures)),
		m.toldLearned.Forward(t, t.Scale(t.Cells(cosines, b.toldCells, 1), contrast)),
	))
	gist := t.UnitRows(pool(asked, share, b.queryOfWord, len(queries)))
	wholes := t.Dense(gist, t.UnitRows(t.Mean(t.Gather(projected, b.wholeWords), b.wholes)), nil)

	pairs := len(b.queryOfPair)
	scores := m.score.Forward(t, m.join.ForwardGELU(t, t.Concat(
		pool(sought, t.Gather(share, b.wordOfSought), b.pairOfSought, pairs),
		pool(sought, t.Gather(gate, b.wordOfSought), b.pairOfSought, pairs),
		t.Gather(phrase, b.queryOfPair), t.Mean(told, b.heads), t.Mean(told, b.lines),
		t.Scale(t.Cells(wholes, b.wholeCells, 2), contrast), b.pair.tensor(pairFeatures),
	)))
	none := m.absent.Forward(t, t.Concat(phrase, pool(active, gate, b.queryOfWord, len(queries)), b.query.tensor(queryFeatures)))
	return t.Gather(t.Stack(scores, none), b.order)
}

func upTo(n int) []int {
	numbers := make([]int, n)
	for i := range numbers {
		numbers[i] = i
	}
	return numbers
}
