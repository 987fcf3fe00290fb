// Package tagger reads an encoder's word vectors and gives each word its parts
// of speech, its lemma and its place in a dependency tree, and finds events and
// time expressions.
package tagger

import (
	"errors"
	"unicode"

	"thence/document"
	"thence/internal/nn"
)

// Config shapes a tagger. The inventories come from the training treebank.
type Config struct {
	Size    int     `json:"size"` // of the parser's hidden vectors
	Dropout float32 `json:"dropout"`

	POS       []string    `json:"pos"`
	Tags      []string    `json:"tags"`
	Relations []string    `json:"relations"`
	Lemmas    []LemmaRule `json:"lemmas"`
}

// Validate tells why c describes no usable tagger.
func (c Config) Validate() error {
	if c.Size <= 0 || len(c.POS) == 0 || len(c.Tags) == 0 || len(c.Relations) < 2 || len(c.Lemmas) == 0 {
		return errors.New("the tagger has no size, or one of its lists of labels is empty")
	}
	return nil
}

// A Model is a set of small heads over shared word vectors.
type Model struct {
	Config
	shapes          *nn.Tensor
	norm            nn.LayerNorm
	pos, tag, lemma nn.Linear
	event, time     nn.Linear
	parser          parser
	isWord          func(string) bool
}

// New declares a tagger over word vectors of the given width. Of the lemmas
// that a word may have, it prefers one for which isWord is true.
func New(b nn.Builder, c Config, width int, isWord func(string) bool) *Model {
	return &Model{
		Config: c,
		shapes: b.Embedding("shapes", shapeCount, width),
		norm:   b.LayerNorm("norm", width, 1e-5),
		pos:    b.Linear("pos", width, len(c.POS)),
		tag:    b.Linear("tag", width, len(c.Tags)),
		lemma:  b.Linear("lemma", width, len(c.Lemmas)),
		event:  b.Linear("event", width, 1+len(eventClasses)),
		time:   b.Linear("time", width, 1+2*len(timeTypes)),
		parser: newParser(b.In("parser"), width, c),
		isWord: isWord,
	}
}

// Features returns what every head reads: one row for each word of sentences.
// It adds the word's shape, of which an uncased encoder knows nothing.
func (m *Model) Features(t *nn.Tape, words *nn.Tensor, sentences []document.Sentence) *nn.Tensor {
	shapes := make([]int, 0, words.Rows)
	for _, s := range sentences {
		for _, w := range s {
			shapes = append(shapes, shape(w.Text))
		}
	}
	return t.Dropout(m.norm.Forward(t, words, t.Gather(m.shapes, shapes)), m.Dropout)
}

// A shape is a set of these.
const (
	startsUpper = 1 << iota
	hasLower
	hasDigit
	shapeCount
)

func shape(word string) (s int) {
	for i, r := range word {
		switch {
		case i == 0 && unicode.IsUpper(r):
			s |= startsUpper
		case unicode.IsLower(r):
			s |= hasLower
		case unicode.IsDigit(r):
			s |= hasDigit
		}
	}
	return s
}
