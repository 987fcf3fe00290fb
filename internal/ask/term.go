package ask

import (
	"cmp"
	"slices"
	"strings"

	"thence/document"
	"thence/internal/english/inflect"
	"thence/internal/english/lexicon"
)

// A term is a word in the forms by which it can be told in another place.
type term struct {
	lower string
	base  string // with no inflection
	root  string // what a verb and its nouns share
}

// newTerm needs no tag, and trusts the tagger's lemma only for what is not a
// regular verb form: a word must get the same term in a question as in the text.
func newTerm(w document.Word) term {
	lower := strings.ToLower(w.Text)
	t := term{lower: lower, base: inflect.Plain(lower), root: inflect.Root(lower)}
	if !strings.HasSuffix(lower, "ed") && !strings.HasSuffix(lower, "ing") && w.Lemma != lower {
		t.base = cmp.Or(w.Lemma, t.base)
	}
	return t
}

func termsOf(words []document.Word) []term {
	terms := make([]term, len(words))
	for i, w := range words {
		terms[i] = newTerm(w)
	}
	return terms
}

func (a term) is(l lexicon.List) bool {
	return l.Has(a.lower) || l.Has(a.base) || a.base != a.lower && l.Has(a.base+"e")
}

func (a term) isFormOf(b term) bool { return a.root == b.root }

func (a term) isIn(terms []term) bool { return slices.ContainsFunc(terms, a.isFormOf) }
