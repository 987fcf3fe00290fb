package anchor

import (
	"cmp"
	"strings"

	"thence/internal/english/lexicon"
	"thence/internal/read/timex"
)

// findLandmark finds the word that names the origin of a count. It widens the phrase to a noun, but not to a clause.
func (c *counter) findLandmark(t *tally) bool {
	joint := c.words[t.end-1]
	if _, rest, ok := strings.Cut(joint.lower, "-"); ok && rest != "" { // "post-vaccination"
		t.landmark = t.end - 1
		return true
	}
	next := c.lowerAt(t.first, t.end)
	if next == "" {
		return false
	}
	if verb := joint.head; verb >= t.end && !c.isNoun(verb) && joint.rel == "mark" {
		t.landmark = verb
		return true
	} else if c.words[t.end].Tag == "VBG" {
		t.landmark = t.end
		return true
	}
	for i := t.end; i < t.end+maxClimb && c.lowerAt(t.first, i) != ""; i++ {
		w := c.words[i]
		if oneOf(w.POS, "NOUN", "PROPN") && (t.landmark == none || oneOf(c.words[t.landmark].rel, "compound", "amod", "nmod") && c.words[t.landmark].head >= i) {
			t.landmark = i
		} else if t.landmark != none && w.lower != "-" || !oneOf(w.POS, "DET", "ADJ", "NUM") && !oneOf(w.Tag, "PRP$", "VBN", "HYPH") {
			break
		}
	}
	if t.landmark == none || c.words[t.landmark].time != none || lexicon.PartsOfTimes.Has(c.words[t.landmark].lower) || c.words[t.landmark].lower == "year" {
		return false // "the third day of May"
	}
	t.end = t.landmark + 1
	return true
}

// landmarkName returns what a label calls the origin that the words of a count name, and whether that is a known name.
func (c *counter) landmarkName(t *tally) (name string, isKnown bool) {
	at := c.words[t.landmark]
	if t.landmark >= t.end {
		if at.event != none {
			name = c.nameOf(at.event)
		}
		return cmp.Or(name, c.shortClause(t)), false
	}
	first := t.landmark
	for first > t.first && c.words[first-1].Start >= t.End {
		first--
	}
	var modifiers []string
	for _, w := range c.words[first:t.landmark] {
		if w.POS != "DET" && w.Tag != "PRP$" && !oneOf(w.lower, "hospital", "current", "present") {
			modifiers = append(modifiers, w.lower)
		}
	}
	noun := at.lower[strings.LastIndex(at.lower, "-")+1:]
	if noun == "stay" && modifiers == nil {
		return timex.Admission, true
	}
	if name = originNamed(noun); name != "" && modifiers == nil && (noun != "life" || t.Kind == timex.Numbered) {
		return name, true
	}
	if of := t.landmark + 1; c.lowerAt(t.first, of) == "of" && c.words[of].head > of && c.words[of].head <= of+4 {
		at = c.words[c.words[of].head] // "the start of treatment"
	}
	name = strings.Join(strings.Fields(c.doc.Text[min(at.End, max(t.End, c.words[first].Start)):at.End]), " ")
	if c.words[first].Tag == "PRP$" && noun == timex.Onset {
		return timex.Onset, false
	}
	return name, false
}

// shortClause returns the "she left" of "two days after she left", unless it is too long for a label.
func (c *counter) shortClause(t *tally) string {
	const longest = 6
	end := t.landmark + 1
	for ; c.lowerAt(t.first, end) != "" && c.words[end].POS != "PUNCT" && end-t.end <= longest; end++ {
		w := end
		for climbed := 0; w > t.landmark && climbed < maxClimb; climbed++ {
			w = c.words[w].head
		}
		if w != t.landmark {
			break
		}
	}
	if end-t.end > longest || c.lowerAt(t.first, end) == "-" || !c.isContent(end-1) {
		return ""
	}
	return strings.Join(strings.Fields(c.doc.Text[c.words[t.end].Start:c.words[end-1].End]), " ")
}

// landmarkOrigin goes by the model where it has joined the landmark to another mention, and else by the name.
func (c *counter) landmarkOrigin(t *tally) Origin {
	name, isKnown := c.landmarkName(t)
	own := c.landmark(t.landmark)
	if own != none && (!isKnown || !c.inCount[c.events[c.lead[own]]]) {
		return Origin{Event: c.lead[own], Name: name}
	}
	if !isKnown && !c.isCase && t.Kind != timex.Numbered && name != "" { // It may be another vote than the last "the vote".
		return c.another(name)
	} else if !isKnown {
		return c.unnamed(name)
	}
	origin := c.named(name, t)
	if origin.Event == Unnamed && own != none && c.last[name].origin != origin {
		origin.Event = c.lead[own]
	}
	return origin
}
