package ask

import (
	"slices"

	"thence/document"
	"thence/internal/solve/chronology"
)

// partyOf returns the X of "What happened to X" and "What did X do", if it is no pronoun.
func partyOf(subject phrase) phrase {
	var party phrase
	switch to := subject.index("to with of"); {
	case to > 0 && subject.at(to-1, "happen become"):
		party = subject[to+1:]
	case subject.at(1, "do have") && len(subject) > 3 && subject[3:].has("do"):
		party = subject[2 : 3+subject[3:].index("do")]
	}
	return slices.DeleteFunc(slices.Clone(party), func(w token) bool { return wordList("DET PRON PUNCT ADV").has(w.POS) })
}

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
