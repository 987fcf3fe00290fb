package anchor

import (
	"slices"

	"thence/internal/english/lexicon"
	"thence/internal/read/timex"
)

// birthOf returns the birth that the age of an event counts from. Another
// person's would give a false date, so the subjects must agree.
func (c *counter) birthOf(event int) Origin {
	who := c.personOf(event)
	births := c.origins[timex.Birth]
	for _, birth := range births[:min(len(births), maxChildren)] {
		if isSamePerson(who, c.personOf(birth)) {
			return Origin{Event: c.lead[birth], Name: timex.Birth}
		}
	}
	if who == nil {
		return Origin{Event: Unnamed, Name: timex.Birth}
	}
	return Origin{Event: Unnamed, Name: timex.Birth + " of " + who[len(who)-1]}
}

// personOf returns the name or the kinship of whom an event is about: its subject, or else
// the last subject that is a person. It is nil for the patient, or one who is not named.
func (c *counter) personOf(event int) []string {
	const maxSentences = 12
	w := c.events[event]
	verbs := []int{w, c.words[w].head}
	for s := c.words[w].sentence; s >= max(0, c.words[w].sentence-maxSentences); s-- {
		for _, e := range slices.Backward(c.mains[s]) {
			if c.events[e] <= w {
				verbs = append(verbs, c.events[e])
			}
		}
	}
	for _, verb := range verbs {
		if verb == none {
			continue
		}
		subject := c.subjectOf(verb)
		if at := c.words[verb]; at.rel == "acl" && at.head != none {
			subject = at.head
		}
		if subject == none {
			continue
		}
		switch at := c.words[subject]; {
		case lexicon.Relatives.Has(at.Lemma):
			return []string{at.Lemma}
		case at.POS == "PROPN":
			return c.nameAt(subject)
		case at.lower == "i", lexicon.Patients.Has(at.lower):
			return nil
		}
	}
	return nil
}

func (c *counter) nameAt(w int) (name []string) {
	first := w
	for c.lowerAt(w, first-1) != "" && c.words[first-1].POS == "PROPN" && w-first < maxClimb {
		first--
	}
	for i := first; c.lowerAt(w, i) != "" && c.words[i].POS == "PROPN" && len(name) < 2*maxClimb; i++ {
		name = append(name, c.words[i].Text)
	}
	return name
}

// isSamePerson allows for "Ann" and "Wold" after "Ann Wold".
func isSamePerson(a, b []string) bool {
	if len(a) > len(b) {
		a, b = b, a
	}
	return (len(a) == 0) == (len(b) == 0) && !slices.ContainsFunc(a, func(w string) bool { return !slices.Contains(b, w) })
}
