package score

import (
	"thence/internal/lab/corpus"
	"thence/internal/model/relation"
)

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
func Pairs(gold, predicted []relation.Label, vague relation.Label) PairScores {
	if len(gold) != len(predicted) {
		panic("score: gold and predicted labels differ in number")
	}
	var s PairScores
	for i, want := range gold {
		right, related := predicted[i] == want, want != vague
		s.All.addAnswer(right)
		s.Neg.add(right && related, predicted[i] != vague, related)
		s.Drop.add(right && related, related, related)
	}
	return s
}

// Label scores one label against all others.
func Label(gold, predicted []relation.Label, label relation.Label) (c Counts) {
	for i, want := range gold {
		c.add(want == label && predicted[i] == label, predicted[i] == label, want == label)
	}
	return c
}

// Order counts the links labelled before or after whose events a timeline puts
// in that order. A tie or a missing event is wrong.
func Order(links []corpus.Link, timeline [][]string) (c Counts) {
	ranks := map[string]int{} // from 1
	for i, group := range timeline {
		for _, id := range group {
			ranks[id] = i + 1
		}
	}
	for _, l := range links {
		switch from, to := ranks[l.From], ranks[l.To]; l.Label {
		case relation.Before:
			c.addAnswer(0 < from && from < to)
		case relation.After:
			c.addAnswer(0 < to && to < from)
		}
	}
	return c
}
