package ask

import (
	"slices"
	"strings"

	"thence/document"
)

// respelled gives each name that the text lacks the spelling of one that it has,
// if that is one slip of the finger away. It also returns the names that remain.
func (t *Text) respelled(p phrase) (mended, strange phrase) {
	const shortest = 5 // letters: shorter names are too often alike
	mended = slices.Clone(p)
	for i, w := range p {
		if !w.isName() || t.hasTerm(w) {
			continue
		}
		near := slices.IndexFunc(t.capitals, func(name string) bool {
			return len(w.lower) >= shortest && differByOneSlip([]rune(w.lower), []rune(strings.ToLower(name)))
		})
		if near < 0 {
			strange = append(strange, w)
			continue
		}
		mended[i].Text = t.capitals[near]
		mended[i].term = newTerm(mended[i].Word)
	}
	return mended, strange
}

// differByOneSlip reports whether one letter is changed, added or left out, or two are swapped.
func differByOneSlip(a, b []rune) bool {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return max(len(a), len(b)) == 1 || len(a) == 2 && slices.Equal(b, []rune{a[1], a[0]})
}

// names returns the words that are tagged as names, or that only a name's capital explains.
func (p phrase) names() phrase {
	return slices.DeleteFunc(slices.Clone(p), func(w token) bool {
		return !w.isName() && (w.Start == 0 || w.time != nil || w.POS != "NOUN" || w.Text != capitalized(w.lower))
	})
}

// hangsOnName reports whether p has little but names to go by, as "Smith arrested" has.
func (p phrase) hangsOnName() bool { return len(p.content()) <= len(p.names())+1 }

// namesAnother reports whether p has names, of which e's line and sentence have
// none, and the line has one of its own.
func (t *Text) namesAnother(p phrase, e *event) bool {
	names := p.names()
	if len(names) == 0 || slices.ContainsFunc(names, func(w token) bool { return w.isIn(e.own()) || w.isIn(t.termsIn(e.sentence)) }) {
		return false
	}
	_, rest, _ := strings.Cut(e.Summary, " ") // Any first word has a capital.
	return rest != strings.ToLower(rest) || slices.ContainsFunc(t.parse(e.sentence), func(w document.Word) bool {
		return w.POS == "PROPN" && strings.HasPrefix(e.Summary, w.Text) || w.POS == "PRON" && w.Head == e.word && !newTerm(w).isIn(e.own())
	})
}

// isQuoted reports whether the phrase has the very word of r's event.
func (r referent) isQuoted() bool { return r.term.isIn(r.asked.terms()) }

// otherParties returns the people and things in the phrase that r's sentence
// lacks, if the phrase quotes its event: the "diesel" of "he bought diesel",
// where he bought petrol. Such a phrase is no paraphrase, so they count against it.
func (t *Text) otherParties(r referent) phrase {
	return slices.DeleteFunc(r.asked.content(), func(w token) bool {
		return !r.isQuoted() || w.POS != "NOUN" && w.POS != "PROPN" || w.isIn(r.own()) || w.isIn(t.termsIn(r.sentence))
	})
}
