package corpus

import (
	"slices"

	"thence/internal/model/mulco"
	"thence/internal/model/relation"
)

// SchemeOf returns the labels of a set, with the inverses that a user's may
// lack. A pair is always judged in text order, so "precedes" cannot be learned
// without its opposite.
func SchemeOf(set *Set) mulco.Scheme {
	s := mulco.Scheme{Name: set.Scheme}
	for _, label := range set.Labels {
		s.Labels = append(s.Labels, string(label))
	}
	if set.Scheme == relation.SchemeOwn {
		s.Meanings = slices.Clone(set.Meanings)
	}
	for i, meaning := range s.Meanings {
		if s.Inverses()[i] == i && relation.InverseMeaning(meaning) != meaning {
			s.Labels, s.Meanings = append(s.Labels, "inverse of "+s.Labels[i]), append(s.Meanings, relation.InverseMeaning(meaning))
		}
	}
	return s
}
