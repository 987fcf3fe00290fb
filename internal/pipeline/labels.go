package pipeline

import (
	"slices"
	"strings"

	"thence/internal/lab/corpus"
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

// namedInverses are TimeML's pairs of types, several of which mean the same on a timeline.
var namedInverses = [][2]string{
	{"BEFORE", "AFTER"}, {"IBEFORE", "IAFTER"}, {"INCLUDES", "IS_INCLUDED"}, {"DURING", "DURING_INV"},
	{"BEGINS", "BEGUN_BY"}, {"ENDS", "ENDED_BY"},
}

// Inverses returns for each label that of the same pair taken the other way
// round. TimeML's types go with their namesakes. Any other label goes with the
// first free one of the opposite meaning, or else with itself.
func Inverses(s mulco.Scheme) []int {
	means, inverses := meanings(s), make([]int, len(s.Labels))
	for i := range inverses {
		inverses[i] = i
	}
	marry := func(suits func(i, j int) bool) {
		for i := range inverses {
			for j := range inverses {
				if inverses[i] == i && inverses[j] == j && means[j] == corpus.InverseMeaning(means[i]) && suits(i, j) {
					inverses[i], inverses[j] = j, i
				}
			}
		}
	}
	marry(func(i, j int) bool {
		return slices.Contains(namedInverses, [2]string{strings.ToUpper(s.Labels[i]), strings.ToUpper(s.Labels[j])})
	})
	marry(func(i, j int) bool { return means[i] != means[j] })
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
