package timeml

import (
	"cmp"
	"strings"

	"thence/document"
)

// LinkType returns the nearest relType. TimeML has none for starts alone, so
// those are written as MATRES writes them.
func LinkType(t document.RelationType) string {
	switch t {
	case document.Includes:
		return "INCLUDES"
	case document.Simultaneous, document.StartsWith:
		return "SIMULTANEOUS"
	}
	return "BEFORE"
}

// Origin spells a link's origin attribute, which holds what its relType cannot:
// "Thence model e1 starts_before e2".
func Origin(r document.Relation) string {
	return strings.Join([]string{"Thence", string(cmp.Or(r.Basis, document.ByModel)), r.From, string(r.Type), r.To}, " ")
}

// readOrigin heeds an Origin that still describes the link.
func (l *Link) readOrigin() {
	f := strings.Fields(l.Origin)
	if len(f) == 5 && f[0] == "Thence" && f[2] == l.From && f[4] == l.To && LinkType(document.RelationType(f[3])) == l.Type {
		l.Comment, l.IsGuess = f[3], document.Basis(f[1]) != document.ByPin
	}
}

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
