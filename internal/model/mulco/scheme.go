package mulco

import (
	"slices"
	"strings"

	"thence/internal/model/relation"
)

// Means returns what each label of a scheme means on a timeline.
func (s Scheme) Means() []string {
	if s.Meanings != nil {
		return s.Meanings
	}
	if s.Name == relation.SchemeStart && len(s.Labels) == len(relation.Labels(s.Name)) {
		return relation.Meanings(s.Name)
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
func (s Scheme) Inverses() []int {
	means, inverses := s.Means(), make([]int, len(s.Labels))
	for i := range inverses {
		inverses[i] = i
	}
	marry := func(suits func(i, j int) bool) {
		for i := range inverses {
			for j := range inverses {
				if inverses[i] == i && inverses[j] == j && means[j] == relation.InverseMeaning(means[i]) && suits(i, j) {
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
