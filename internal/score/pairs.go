package score

import "thence/internal/corpus"

// PairScores are the three different measures that papers on temporal
// relations call F1. They agree where no label is vague.
type PairScores struct {
	// All takes vague as an ordinary class, so its F1 is the accuracy.
	All Counts
	// Neg takes vague as no relation. It is the standard on MATRES.
	Neg Counts
	// Drop is the accuracy on the pairs whose gold label is not vague.
	Drop Counts
}

// Pairs scores predicted[i] against gold[i], micro-averaged.
// It panics if the two differ in length.
func Pairs(gold, predicted []corpus.Label) PairScores {
	if len(gold) != len(predicted) {
		panic("score: gold and predicted labels differ in number")
	}
	var s PairScores
	for i, want := range gold {
		right, related := predicted[i] == want, want != corpus.Vague
		s.All.add(right, true, true)
		s.Neg.add(right && related, predicted[i] != corpus.Vague, related)
		s.Drop.add(right && related, related, related)
	}
	return s
}
