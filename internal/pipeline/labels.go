package pipeline

import (
	"slices"

	"thence/internal/corpus"
	"thence/internal/model/mulco"
)

// meanings returns what each label of a scheme means on a timeline.
func meanings(s mulco.Scheme) []string {
	if s.Meanings != nil {
		return s.Meanings
	}
	if s.Name == corpus.SchemeStart && len(s.Labels) == len(corpus.Labels(s.Name)) {
		return corpus.Meanings(s.Name)
	}
	return s.Labels
}

// places returns the labels that have a meaning.
func places(meanings []string, meaning string) (found []int) {
	for i, m := range meanings {
		if m == meaning {
			found = append(found, i)
		}
	}
	return found
}

// Inverses returns for each label that of the same pair taken the other way
// round. The nth label to mean "before" answers to the nth to mean "after".
func Inverses(s mulco.Scheme) []int {
	all := meanings(s)
	inverses := make([]int, len(all))
	for i, meaning := range all {
		nth, opposite := slices.Index(places(all, meaning), i), places(all, corpus.InverseMeaning(meaning))
		if inverses[i] = i; nth < len(opposite) {
			inverses[i] = opposite[nth]
		}
	}
	return inverses
}

// SchemeOf returns the labels of a set, with the inverses that a user's may
// lack. A pair is always judged in text order, so "precedes" cannot be learned
// without its opposite.
func SchemeOf(set *corpus.Set) mulco.Scheme {
	s := mulco.Scheme{Name: set.Scheme}
	for _, label := range set.Labels {
		s.Labels = append(s.Labels, string(label))
	}
	if set.Scheme == corpus.SchemeOwn {
		s.Meanings = slices.Clone(set.Meanings)
	}
	for i, meaning := range s.Meanings {
		if Inverses(s)[i] == i && corpus.InverseMeaning(meaning) != meaning {
			s.Labels, s.Meanings = append(s.Labels, "inverse of "+s.Labels[i]), append(s.Meanings, corpus.InverseMeaning(meaning))
		}
	}
	return s
}
