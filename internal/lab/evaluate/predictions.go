package evaluate

import (
	"fmt"

	"thence/document"
	"thence/internal/english/segment"
	"thence/internal/english/syntax"
	"thence/internal/lab/corpus"
	"thence/internal/lab/score"
	"thence/internal/model/relation"
)

// A Place names a pair of events in a corpus.
type Place struct{ Document, From, To string }

func placeOf(d *corpus.Document, link corpus.Link) Place { return Place{d.ID, link.From, link.To} }

// Predictions are labels that were given to some of a set's pairs.
type Predictions map[Place]relation.Label

// ReadPredictions reads a file that labels every pair of a set.
func ReadPredictions(set *corpus.Set, path string) (Predictions, error) {
	predictions := Predictions{}
	anyVague := false
	err := withInverses(set).ReadPredictions(path, func(d *corpus.Document, link corpus.Link, label relation.Label) {
		predictions[placeOf(d, link)], anyVague = label, anyVague || label == set.Vague
	})
	if err == nil && anyVague && set.Protocol == corpus.ProtocolMulCo {
		err = fmt.Errorf("%s answers vague, which the protocol has no room for: write it with --model, --protocol and --predictions", path)
	}
	return predictions, err
}

// withInverses returns a set that has all the labels that a model of it can give.
func withInverses(set *corpus.Set) *corpus.Set {
	wider, scheme := *set, corpus.SchemeOf(set)
	wider.Labels, wider.Meanings = nil, scheme.Meanings
	for _, label := range scheme.Labels {
		wider.Labels = append(wider.Labels, relation.Label(label))
	}
	return &wider
}

// Of scores the pairs of a set that have a prediction.
func Of(set *corpus.Set, predictions Predictions) *Result {
	outcomes := make([]outcome, len(set.Documents))
	for i, gold := range set.Documents {
		distance := distances(gold, segment.Split(gold.Text))
		for _, link := range gold.Links {
			if label, ok := predictions[placeOf(gold, link)]; ok {
				outcomes[i].answers = append(outcomes[i].answers, answer{link, label, distance(link)})
			}
		}
	}
	return newResult(set, outcomes)
}

// Distances returns how many sentences apart each pair of events in a set lies.
func Distances(set *corpus.Set) map[Place]int {
	all := map[Place]int{}
	for _, gold := range set.Documents {
		distance := distances(gold, segment.Split(gold.Text))
		for _, link := range gold.Links {
			if link.JoinsEvents() {
				all[placeOf(gold, link)] = distance(link)
			}
		}
	}
	return all
}

// distances returns how many sentences apart the events of a link lie.
func distances(gold *corpus.Document, sentences []document.Sentence) func(corpus.Link) int {
	sentence := map[string]int{}
	for _, e := range gold.Events {
		sentence[e.ID] = syntax.Locate(sentences, e.Span).Sentence
	}
	return func(l corpus.Link) int { return max(sentence[l.To]-sentence[l.From], sentence[l.From]-sentence[l.To]) }
}

// Headline is the score that is usual for a set's pairs: NEG on start points
// where any is vague, and else ALL.
func Headline(set *corpus.Set, predictions Predictions) (headline Score) {
	for _, s := range Of(set, predictions).Scores {
		if s.Name == "ALL" || s.Name == "NEG" && set.Scheme == relation.SchemeStart {
			headline = s
		}
	}
	return headline
}

// Difference compares the headline scores of two systems, each pooled over its runs.
func Difference(set *corpus.Set, ours, theirs []Predictions) Comparison {
	pool := func(runs []Predictions) []score.Tally {
		pooled := make([]score.Tally, len(set.Documents))
		for _, predictions := range runs {
			for i, tally := range Headline(set, predictions).byDocument {
				pooled[i] = score.Sum([]score.Tally{pooled[i], tally})
			}
		}
		return pooled
	}
	a, b := pool(ours), pool(theirs)
	return Comparison{score.Sum(b).F1(), score.Sum(a).F1() - score.Sum(b).F1(), score.BootstrapDifference(a, b)}
}
