package timeml

import (
	"strings"

	"thence/document"
)

// Relation returns the strongest relation that the link implies. It reports
// false for a type that implies none, such as VAGUE.
func (l Link) Relation() (document.Relation, bool) {
	kind, inverse := relationType(l.Type)
	// Thence writes these as BEFORE and SIMULTANEOUS, since TimeML cannot speak
	// of starts alone. If the type has been changed since, the comment is stale.
	switch exact := document.RelationType(l.Comment); {
	case l.Type == "BEFORE" && exact == document.StartsBefore, l.Type == "SIMULTANEOUS" && exact == document.StartsWith:
		kind = exact
	}
	if inverse {
		l.From, l.To = l.To, l.From
	}
	return document.Relation{From: l.From, To: l.To, Type: kind}, kind != ""
}

// relationType reads a relType or one of our own names, in any case. If inverse
// is set, the relation holds from the second argument to the first.
func relationType(name string) (kind document.RelationType, inverse bool) {
	switch strings.ToUpper(strings.ReplaceAll(name, "-", "_")) {
	case "BEFORE", "IBEFORE":
		return document.Before, false
	case "AFTER", "IAFTER":
		return document.Before, true
	case "INCLUDES", "CONTAINS", "DURING_INV", "ENDED_BY":
		return document.Includes, false
	case "IS_INCLUDED", "DURING", "ENDS":
		return document.Includes, true
	case "SIMULTANEOUS", "IDENTITY":
		return document.Simultaneous, false
	case "STARTS_WITH", "BEGINS", "BEGUN_BY":
		return document.StartsWith, false
	case "STARTS_BEFORE":
		return document.StartsBefore, false
	}
	return "", false
}
