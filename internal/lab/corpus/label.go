package corpus

import "thence/internal/model/relation"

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
