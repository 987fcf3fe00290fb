package score

import (
	"strings"

	"thence/internal/syntax"
)

// Parsing holds the scores of the CoNLL 2018 shared task, on gold words and
// summed over the sentences added. Punctuation counts like any other word.
type Parsing struct {
	Words int

	pos, tags, lemmas, heads, labelledHeads int // how many words have each right
}

// Add scores one sentence. It panics if the two differ in length.
func (s *Parsing) Add(gold, predicted syntax.Sentence) {
	if len(gold) != len(predicted) {
		panic("score: gold and predicted sentences differ in length")
	}
	for i, want := range gold {
		got := predicted[i]
		s.Words++
		s.pos += count(got.POS == want.POS)
		s.tags += count(got.Tag == want.Tag)
		s.lemmas += count(got.Lemma == want.Lemma || want.Lemma == "_") // "_" is a lemma not given
		s.heads += count(got.Head == want.Head)
		s.labelledHeads += count(got.Head == want.Head && withoutSubtype(got.Rel) == withoutSubtype(want.Rel))
	}
}

func withoutSubtype(rel string) string {
	rel, _, _ = strings.Cut(rel, ":")
	return rel
}

// UPOS is the share of words with the right universal part of speech.
func (s *Parsing) UPOS() float64 { return percent(s.pos, s.Words) }

// XPOS is the share of words with the right Penn Treebank tag.
func (s *Parsing) XPOS() float64 { return percent(s.tags, s.Words) }

// Lemma is the share of words with the right lemma. Ours are in lower case,
// so unlike the official score it does not test capitals.
func (s *Parsing) Lemma() float64 { return percent(s.lemmas, s.Words) }

// UAS is the share of words with the right head.
func (s *Parsing) UAS() float64 { return percent(s.heads, s.Words) }

// LAS is the share of words with the right head and relation, subtypes aside.
func (s *Parsing) LAS() float64 { return percent(s.labelledHeads, s.Words) }
