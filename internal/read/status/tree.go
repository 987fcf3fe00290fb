package status

import (
	"slices"
	"sort"
	"strings"
	"unicode"

	"thence/document"
	"thence/internal/english/lexicon"
)

const (
	// none stands for no word. Every query about it gets an empty answer.
	none = document.Root
	// maxDepth and maxChildren bound each walk, so that the cost of an event
	// does not grow with its sentence, even if the parse has a cycle.
	maxDepth    = 8
	maxChildren = 24
)

// A tree is one parsed sentence, with its times marked by word.
type tree struct {
	words    document.Sentence
	children [][]int
	times    []*document.Time
	// label counts the words of a leading timestamp, as in "09:14 The pump tripped".
	label int
	date  string // of writing
}

func newTree(doc *document.Document, words document.Sentence) *tree {
	t := &tree{
		words:    words,
		children: make([][]int, len(words)),
		times:    make([]*document.Time, len(words)),
		date:     doc.Date,
	}
	for n, w := range words {
		if h := t.head(n); h != none && len(t.children[h]) < maxChildren {
			t.children[h] = append(t.children[h], n)
		}
		i := sort.Search(len(doc.Times), func(i int) bool { return doc.Times[i].End > w.Start })
		if i < len(doc.Times) && doc.Times[i].Overlaps(w.Span) {
			t.times[n] = &doc.Times[i]
		}
	}
	t.label = t.labelLength()
	return t
}

func (t *tree) labelLength() int {
	n, timed := 0, false
	for ; n < len(t.words) && (t.times[n] != nil || t.isPunctuation(n)); n++ {
		timed = timed || t.times[n] != nil
	}
	if timed && n < len(t.words) && (t.isPunctuation(n-1) && !t.glued(n) || startsUpper(t.words[n].Text)) {
		return n
	}
	return 0
}

func (t *tree) word(n int) document.Word {
	if n < 0 || n >= len(t.words) {
		return document.Word{Head: none}
	}
	return t.words[n]
}

func (t *tree) head(n int) int {
	if h := t.word(n).Head; h >= 0 && h < len(t.words) && h != n {
		return h
	}
	return none
}

func (t *tree) lower(n int) string { return strings.ToLower(t.word(n).Text) }
func (t *tree) tag(n int) string   { return t.word(n).Tag }
func (t *tree) pos(n int) string   { return t.word(n).POS }

func (t *tree) lemma(n int) string {
	if lemma := t.word(n).Lemma; lemma != "" {
		return lemma
	}
	return t.lower(n)
}

// rel returns n's relation to its head without the subtype.
func (t *tree) rel(n int) string {
	rel, _, _ := strings.Cut(t.word(n).Rel, ":")
	return rel
}

// find returns the first child of n that passes the test, or none.
func (t *tree) find(n int, test func(child int) bool) int {
	if n == none {
		return none
	}
	if i := slices.IndexFunc(t.children[n], test); i >= 0 {
		return t.children[n][i]
	}
	return none
}

// child returns the first child of n with one of the relations, or none.
func (t *tree) child(n int, rels lexicon.List) int {
	return t.find(n, func(c int) bool { return rels.Has(t.rel(c)) })
}

// has reports whether n has a child with one of the relations and one of the
// lemmas or spellings.
func (t *tree) has(n int, rels, words lexicon.List) bool {
	return t.find(n, func(c int) bool { return rels.Has(t.rel(c)) && t.is(c, words) }) != none
}

func (t *tree) is(n int, words lexicon.List) bool {
	return words.Has(t.lemma(n)) || words.Has(t.lower(n))
}

func (t *tree) subject(n int) int { return t.child(n, "nsubj csubj expl") }
func (t *tree) isTime(n int) bool { return n >= 0 && n < len(t.times) && t.times[n] != nil }
func (t *tree) isVerb(n int) bool { return t.pos(n) == "VERB" || t.pos(n) == "AUX" }

// isPredicate reports whether n heads a clause.
func (t *tree) isPredicate(n int) bool {
	return t.isVerb(n) || t.child(n, "cop aux nsubj") != none
}

func (t *tree) isPassive(n int) bool {
	return t.find(n, func(c int) bool { return strings.HasSuffix(t.words[c].Rel, ":pass") }) != none
}

func (t *tree) isRelative(n int) bool { return t.word(n).Rel == "acl:relcl" }

func (t *tree) isPunctuation(n int) bool {
	isSymbol := func(r rune) bool {
		return isWordRune(r) || unicode.Is(unicode.Sc, r) || strings.ContainsRune("%&#°", r)
	}
	return t.rel(n) != "cc" && t.tag(n) != "POS" && !strings.ContainsFunc(t.word(n).Text, isSymbol)
}

// glued reports whether no space comes between n and the word before it.
func (t *tree) glued(n int) bool {
	return n > 0 && n < len(t.words) && t.words[n-1].End >= t.words[n].Start
}

// firstVerb returns the word of n's verb group that carries the tense.
func (t *tree) firstVerb(n int) int {
	if aux := t.child(n, "aux cop"); aux != none {
		return aux
	}
	return n
}

func (t *tree) isFinite(n int) bool { return t.hasTense(t.firstVerb(n)) }

// firstConjunct returns the word whose place in the sentence n shares: "bought"
// for "sold" in "she bought a flat and sold it". That is n itself unless n
// follows a conjunction and has no subject of its own.
func (t *tree) firstConjunct(n int) int {
	for range maxDepth {
		if t.rel(n) != "conj" || t.head(n) == none || t.subject(n) != none {
			break
		}
		n = t.head(n)
	}
	return n
}

// verbGroup returns the word whose auxiliaries, negation and marker apply to
// n: "eat" for "drink" in "did not eat or drink", and otherwise n.
func (t *tree) verbGroup(n int) int {
	first := t.firstConjunct(n)
	if first == n || t.isFinite(n) || !t.isPredicate(first) {
		return n
	}
	if t.child(n, "aux cop") != none && t.child(first, "aux mark") == none {
		return n
	}
	if t.tag(n) == "VB" && t.tag(first) != "VB" && lexicon.List("be have").Has(t.lemma(t.firstVerb(first))) && t.isFinite(first) {
		return n // "are examining it and expect to"
	}
	return first
}

// headOf returns the word that stands for the words [first, end): one whose
// head lies outside them, or the predicate if that word is only its auxiliary.
func (t *tree) headOf(first, end int) int {
	best := none
	for n := first; n < end; n++ {
		if h := t.head(n); (h < first || h >= end) && !t.isPunctuation(n) && (best == none || t.isVerb(n) && !t.isVerb(best)) {
			best = n
		}
	}
	if best == none {
		return first
	}
	isPart := lexicon.List("aux cop").Has(t.rel(best)) || t.words[best].Rel == "compound:prt"
	if isPart && t.head(best) != none {
		return t.head(best)
	}
	return best
}

// isDefinite reports whether the noun n names something already known.
func (t *tree) isDefinite(n int) bool {
	return t.has(n, "det", "the this that these those") || t.possessor(n) != none
}

func (t *tree) possessor(n int) int {
	return t.find(n, func(c int) bool { return t.words[c].Rel == "nmod:poss" })
}

func startsUpper(s string) bool {
	for _, r := range s {
		return unicode.IsUpper(r)
	}
	return false
}

func isWordRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsNumber(r) }

func (t *tree) hasTense(n int) bool { return lexicon.List("VBD VBZ VBP MD").Has(t.tag(n)) }

// leftEdge returns the first word of n's phrase, punctuation aside.
func (t *tree) leftEdge(n int) int {
	for range maxDepth {
		c := t.find(n, func(c int) bool { return c < n && !t.isPunctuation(c) })
		if c == none {
			break
		}
		n = c
	}
	return n
}

// isForTo reports whether n heads a clause such as "for them to go".
func (t *tree) isForTo(n int) bool {
	return t.has(n, "mark", "for") && t.has(n, "mark", "to")
}
