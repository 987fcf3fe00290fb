package ask

import (
	"thence/document"
	"thence/internal/solve/chronology"
)

// concerning returns the happenings that "thence timeline --about" shows for a party.
func (t *Text) concerning(party phrase) map[*event]bool {
	found := map[*event]bool{}
	for _, p := range t.parts {
		for _, l := range (chronology.Filter{Least: document.Minor, About: []string{party.String()}}).View(p.doc).Lines {
			if e := t.byID[p.prefix+l.Sources[0].Event.ID]; e != nil {
				found[e.lead] = true
			}
		}
	}
	return found
}
