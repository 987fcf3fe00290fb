package anchor

import (
	"slices"

	"thence/document"
	"thence/internal/read/describe"
)

// A Repeat says that the event Later is another mention of the event First.
type Repeat struct {
	First, Later int
	// Unique says that it is so even if their dates differ.
	Unique bool
}

// maxCandidates is how many events of a kind are remembered. With more, a noun
// could mean any of them.
const maxCandidates = 8

// The kinds that a general noun stands for.
const (
	mishap    = "the incident"
	treatment = "the procedure"
)

// findReferents finds the earlier event that a word such as "the blaze" means,
// whether or not that word is an event itself. A wrong one would give a wrong
// date, so there must be only one that it can mean.
func (r *reader) findReferents() {
	seen, ids := map[string][]int{}, map[string]bool{}
	for i, w := range r.words {
		if w.event == none && (w.POS != "NOUN" || !r.marksTime(i)) {
			continue
		}
		kind := r.kindOf(i)
		if first := r.referent(i, seen[kind]); first != none {
			r.referents[i] = first
		}
		if w.event == none {
			continue
		}
		e := r.doc.Events[w.event]
		first, repeats := r.referents[i]
		if repeats {
			r.repeats = append(r.repeats, Repeat{first, w.event, r.isUnique(r.events[first])})
		}
		if ids[e.ID] = true; repeats || ids[e.SameAs] && e.SameAs != "" || !Real(e) {
			continue
		}
		for _, kind := range slices.Compact([]string{kind, r.generalKindOf(i)}) {
			if kind != "" && len(seen[kind]) < maxCandidates {
				seen[kind] = append(seen[kind], w.event)
			}
		}
	}
}

// marksTime reports whether the noun w follows a word such as "after".
func (r *reader) marksTime(w int) bool {
	return r.has(w, "case", "after", "before", "following", "prior", "since", "until", "during")
}

func (r *reader) kindOf(w int) string {
	at := r.words[w]
	switch {
	case at.POS == "VERB" && at.Lemma == "fire":
		return "fire, the verb"
	case at.POS == "NOUN" && oneOf(at.Lemma, "incident", "accident", "disaster", "tragedy"):
		return mishap
	case at.POS == "NOUN" && at.Lemma == "procedure":
		return treatment
	}
	if particle := r.child(w, isParticle); particle > w { // "rolled back", "the rollback"
		return at.Lemma + r.words[particle].lower
	}
	return describe.Kind(at.Lemma)
}

func isParticle(w word) bool {
	return w.rel != "case" && w.rel != "mark" && oneOf(w.lower, "back", "out", "in", "up", "down", "off", "over", "away")
}

func (r *reader) generalKindOf(w int) string {
	switch at := r.words[w]; {
	case at.POS == "NOUN" && (isSudden(at.Lemma) || at.Lemma == "outage"), oneOf(at.Lemma, "collide", "crash", "derail", "explode"):
		return mishap
	case at.Lemma == "undergo":
		return treatment
	}
	return ""
}

// referent returns the one of the earlier events of its kind that the word w means.
func (r *reader) referent(w int, earlier []int) int {
	at := r.words[w]
	if len(earlier) == 0 || len(earlier) == maxCandidates || at.event != none && !Real(r.doc.Events[at.event]) {
		return none
	}
	if at.POS == "VERB" {
		same := slices.DeleteFunc(slices.Clone(earlier), func(e int) bool { return !r.retells(w, r.events[e]) })
		if len(same) != 1 {
			return none
		}
		return same[0]
	}
	if len(earlier) > 1 || !r.namesAgain(w, r.events[earlier[0]]) {
		return none
	}
	return earlier[0]
}

// namesAgain reports whether the noun w can name the event of the word first.
func (r *reader) namesAgain(w, first int) bool {
	at, was := r.words[w], r.words[first]
	event := r.doc.Events[was.event]
	switch {
	case at.Tag != "NN", at.rel == "compound", was.Tag == "NNS", was.sentence == at.sentence && was.Lemma == at.Lemma:
		return false
	case was.POS == "VERB" && oneOf(was.Lemma, "be", "have", "do", "make", "take", "get", "give", "go", "say"):
		return false
	case event.Status == document.Future && (at.event == none || r.doc.Events[at.event].Status != document.Future):
		return false
	}
	opener := r.child(w, func(c word) bool { return c.Tag == "PRP$" || c.rel == "det" && oneOf(c.lower, "the", "this", "that") })
	switch subject := r.subjectOf(first); {
	case opener == none: // "three days before admission"
		if opener = w - 1; !r.marksTime(w) || r.words[max(opener, 0)].head != w || r.words[max(opener, 0)].rel != "case" {
			return false
		}
	case r.words[opener].Tag == "PRP$" && subject != none && r.words[subject].POS == "NOUN":
		return false // "his father died ... before his death"
	}
	// What stands before the article is no part of the name: "a week before the fire".
	children := r.words[w].children
	return !slices.ContainsFunc(children[:min(len(children), maxChildren)], func(c int) bool {
		m := r.words[c]
		return c > opener && m.time == none && oneOf(m.rel, "amod", "compound", "nummod", "nmod", "acl") && !r.standsNear(m.Lemma, first)
	})
}

func (r *reader) standsNear(lemma string, w int) bool {
	s := r.sentences[r.words[w].sentence]
	return slices.ContainsFunc(r.words[max(s.first, w-maxLook/2):min(s.end, w+maxLook/2)], func(o word) bool { return o.Lemma == lemma })
}

// subjectOf returns the subject of a verb, or of the first in its list.
func (r *reader) subjectOf(verb int) int {
	subject := r.child(verb, isSubject)
	if at := r.words[verb]; subject == none && at.rel == "conj" && at.head != none {
		return r.child(at.head, isSubject)
	}
	return subject
}

// retells reports whether the verb w tells the event of the verb first again,
// as a landmark ("before he was admitted") or as something that happens once.
func (r *reader) retells(w, first int) bool {
	a, b := r.subjectOf(w), r.subjectOf(first)
	if a == none || b == none || r.words[first].POS != "VERB" || r.words[w].Lemma != r.words[first].Lemma || r.words[a].Rel != r.words[b].Rel ||
		r.words[w].sentence == r.words[first].sentence || r.words[w].event == none ||
		r.doc.Events[r.words[w].event].Status != r.doc.Events[r.words[first].event].Status ||
		r.child(w, func(c word) bool { return c.rel == "obj" || oneOf(c.lower, "again", "also") }) != none {
		return false
	}
	subject := r.words[a]
	isSame := r.lastName(a) == r.lastName(b)
	switch {
	case r.isLandmark(w, first):
	case r.isLandmark(first, w): // "until we moved out. We moved out in May."
		return isSame && r.words[w].sentence == r.words[first].sentence+1
	default:
		return isSame && happensOnce(r.words[w].Lemma) && (subject.POS == "PROPN" || subject.lower == "i")
	}
	return isSame || subject.Rel == "nsubj:pass" && oneOf(subject.lower, "he", "she") && r.words[b].POS == "PROPN"
}

// isLandmark reports whether the verb w only marks a time, and says nothing
// that the sentence of the word other does not.
func (r *reader) isLandmark(w, other int) bool {
	return r.has(w, "mark", "after", "before", "since", "until") && r.child(w, func(c word) bool {
		return oneOf(c.rel, "obj", "obl", "xcomp", "ccomp", "advmod") && c.time == none && !r.standsNear(c.Lemma, other)
	}) == none
}

// lastName returns the last word of the name that w heads.
func (r *reader) lastName(w int) string {
	for end := w + maxClimb; w < end && r.lowerAt(w, w+1) != "" && r.words[w+1].rel == "flat"; {
		w++
	}
	return r.words[w].lower
}

// isUnique reports whether two mentions can hardly be of different events.
// "The attack on Tuesday" may well be another than Monday's.
func (r *reader) isUnique(first int) bool {
	verb := r.words[first]
	return verb.POS == "VERB" && (happensOnce(verb.Lemma) || oneOf(verb.Lemma, "marry", "admit", "discharge", "arrest", "collide", "sign"))
}
