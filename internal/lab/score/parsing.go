package score

import (
	"strings"

	"thence/document"
)

// Parsing holds the scores of the CoNLL 2018 shared task, on gold words and
// summed over the sentences added. Punctuation counts like any other word.
type Parsing struct {
	UPOS Counts // the universal part of speech is right
	XPOS Counts // the Penn Treebank tag is right
	// Our lemmas are in lower case, so unlike the official score this does not test capitals.
	Lemma Counts
	UAS   Counts // the head is right
	LAS   Counts // the head and the relation are right, subtypes aside
}

// Add scores one sentence. It panics if the two differ in length.
func (s *Parsing) Add(gold, predicted document.Sentence) {
	if len(gold) != len(predicted) {
		panic("score: gold and predicted sentences differ in length")
	}
	for i, want := range gold {
		got := predicted[i]
		s.UPOS.addAnswer(got.POS == want.POS)
		s.XPOS.addAnswer(got.Tag == want.Tag)
		s.Lemma.addAnswer(got.Lemma == want.Lemma || want.Lemma == "_") // "_" is a lemma not given
		s.UAS.addAnswer(got.Head == want.Head)
		s.LAS.addAnswer(got.Head == want.Head && withoutSubtype(got.Rel) == withoutSubtype(want.Rel))
	}
}

func withoutSubtype(rel string) string {
	rel, _, _ = strings.Cut(rel, ":")
	return rel
}
