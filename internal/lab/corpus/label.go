package corpus

import (
	"slices"

	"thence/internal/model/relation"
)

// spell returns l as the label files of the set's corpus write it.
func (s *Set) spell(l relation.Label) string {
	switch {
	case s.Name == "matres":
		return matresSpellings[l]
	case s.Scheme == relation.SchemeDense || s.Scheme == relation.SchemeDiscourse:
		return denseSpellings[l]
	}
	return string(l)
}

// labelSpelled returns the place among the set's labels of one that is written
// as its files have it or in full, in any case; or -1.
func (s *Set) labelSpelled(text string) int {
	if exact := slices.IndexFunc(s.Labels, func(l relation.Label) bool { return s.spell(l) == text }); exact >= 0 {
		return exact
	}
	return slices.IndexFunc(s.Labels, func(l relation.Label) bool { return fold(text) == fold(s.spell(l)) || fold(text) == fold(string(l)) })
}

var (
	matresSpellings = map[relation.Label]string{relation.Before: "BEFORE", relation.After: "AFTER", relation.Simultaneous: "EQUAL", relation.Vague: "VAGUE"}
	denseSpellings  = map[relation.Label]string{relation.Before: "b", relation.After: "a", relation.Includes: "i", relation.IsIncluded: "ii", relation.Simultaneous: "s", relation.Vague: "v"}
)

// foldTLINK returns the label nearest to a TLINK's relType, or "" for an unknown type.
// DURING is simultaneous, as in the TempEval-3 scorer.
func foldTLINK(relType string) relation.Label {
	switch relType {
	case "BEFORE", "IBEFORE":
		return relation.Before
	case "AFTER", "IAFTER":
		return relation.After
	case "INCLUDES", "BEGUN_BY", "ENDED_BY":
		return relation.Includes
	case "IS_INCLUDED", "BEGINS", "ENDS":
		return relation.IsIncluded
	case "SIMULTANEOUS", "IDENTITY", "DURING", "DURING_INV":
		return relation.Simultaneous
	}
	return ""
}
