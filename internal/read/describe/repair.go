package describe

import (
	"slices"
	"strings"

	"thence/document"
)

// repaired returns a copy of the words without the slips that their own
// spelling gives away.
func repaired(words document.Sentence) document.Sentence {
	words = slices.Clone(words)
	for n := range words {
		w := &words[n]
		form := strings.ToLower(w.Text)
		switch {
		case w.Tag == "POS" && n > 0 && words[n-1].Head != n:
			w.Head, w.Rel = n-1, "case"
		case form == "``":
			w.Text = "“"
		case form == "''":
			w.Text = "”"
		}
		if w.POS == "VERB" && strings.HasPrefix(w.Tag, "NN") && (strings.HasPrefix(w.Rel, "nsubj") || w.Rel == "obj") {
			w.POS = "NOUN" // its tag and its relation outvote it
		}
		if w.POS == "VERB" && len(form) > len("spring") && strings.HasSuffix(form, "ing") {
			w.Tag = "VBG"
		}
	}
	return words
}

// repairClause settles which subject is n's own, where it has two, and corrects
// the kind of a clause where its words leave no doubt.
func (t *tree) repairClause(n int) {
	first := t.child(n, "nsubj csubj")
	second := t.find(n, func(c int) bool { return c > first && t.rel(c) == "nsubj" })
	switch {
	case second != none && strings.HasSuffix(t.words[first].Rel, ":outer"):
		// In "the trouble is that he left" both clauses hang on one verb.
		outerEnd := max(first, t.child(n, "cop"))
		t.children[n] = slices.DeleteFunc(t.children[n], func(c int) bool { return c <= outerEnd })
	case t.rel(n) == "acl" && t.is(first, "who which"):
		t.words[n].Rel = "acl:relcl"
	case t.rel(n) == "advcl" && t.isForTo(n) && t.is(t.head(n), "call ask") && t.head(n) == t.leftEdge(n)-1:
		t.words[n].Rel = "ccomp"
	case t.rel(n) == "advcl" && t.tag(n) == "VBG" && t.head(n) == n-1 && t.isVerb(n-1): // "denied taking"
		t.words[n].Rel = "xcomp"
	}
}
