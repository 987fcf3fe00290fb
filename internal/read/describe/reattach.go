package describe

import (
	"slices"
	"strings"
)

// This file mends trees that have a shape which English does not allow, where
// the words leave only one reading.

// onlyParticiples are never a past tense.
const onlyParticiples wordList = `arisen awoken beaten begun bitten blown born broken chosen done drawn driven eaten fallen
	flown forbidden forgiven forgotten frozen given gone grown hidden known ridden risen seen shaken shown spoken
	stolen sworn taken thrown torn undergone withdrawn woken worn written`

func (t *tree) repairTree() {
	for _, repair := range []func(int){t.repairAside, t.repairSubject, t.repairRelative, t.repairTense, t.repairConjunct, t.repairClause} {
		for n := range t.words {
			repair(n)
		}
	}
}

func (t *tree) attach(n, head int, rel string) {
	if old := t.head(n); old != none {
		t.children[old] = slices.DeleteFunc(t.children[old], func(c int) bool { return c == n })
	}
	t.words[n].Head, t.words[n].Rel = head, rel
	if t.head(n) != none && len(t.children[head]) < maxChildren {
		at, _ := slices.BinarySearch(t.children[head], n)
		t.children[head] = slices.Insert(t.children[head], at, n)
	}
}

// repairAside mends "the pipe, laid in May, had burst" where "laid" was taken
// for the main verb.
func (t *tree) repairAside(n int) {
	noun, main := n-2, t.child(n, "conj")
	if t.lower(n-1) != "," || t.head(noun) != n || !t.isNominal(noun) || !wordList("nsubj obj").has(t.rel(noun)) || !t.isBarePast(n) ||
		main < n || !t.isFinite(main) || t.child(main, "cc nsubj") != none || t.lower(t.leftEdge(main)-1) != "," {
		return
	}
	rel := t.words[n].Rel
	if mark := t.child(n, "mark"); mark != none {
		t.attach(mark, main, "mark")
		if t.lower(mark) == "that" && t.isVerb(mark-1) {
			rel = "ccomp"
		}
	}
	t.attach(main, t.head(n), rel)
	t.attach(noun, main, "nsubj")
	t.attach(n, noun, "acl")
}

// repairSubject finds the subject of a verb that has none in the noun before it.
func (t *tree) repairSubject(n int) {
	if !t.isVerb(n) || t.subject(n) != none {
		return
	}
	noun := t.find(n, func(c int) bool {
		isObject := t.rel(c) == "obj" && t.pos(c) != "PRON" && t.isFinite(n) && wordList("root conj").has(t.rel(n))
		return c < n && t.isNominal(c) && !t.isTime(c) && (isObject || t.isForTo(n) && c < t.firstVerb(n))
	})
	if noun != none {
		t.words[noun].Rel = "nsubj"
	}
}

// isForTo reports whether n heads a clause such as "for them to go".
func (t *tree) isForTo(n int) bool {
	return t.has(n, "mark", "for") && t.has(n, "mark", "to")
}

// repairRelative hangs a clause that opens with "which" on the noun before it.
func (t *tree) repairRelative(n int) {
	onVerb := t.isRelative(n) && t.child(t.head(n), "obj") != none // as only a verb has
	if !t.isVerb(n) || !t.isFinite(n) || !onVerb && !wordList("acl advcl ccomp conj parataxis").has(t.word(n).Rel) {
		return
	}
	pronoun := t.leftEdge(n)
	noun := t.antecedent(pronoun)
	if t.rel(noun) == "flat" {
		noun = t.head(noun)
	}
	switch {
	case !t.isRelativePronoun(pronoun), t.head(pronoun) != n, noun == none, t.isTime(noun):
		return
	case t.rel(n) == "ccomp" && t.lower(pronoun-1) != ",": // "asked the police who did it"
		return
	case t.rel(noun) == "nmod" && t.lower(pronoun) != "that": // it may tell of the noun before
		return
	}
	t.attach(n, noun, "acl:relcl")
	if t.subject(n) == none {
		t.words[pronoun].Rel = "nsubj"
	}
}

// isBarePast reports whether n is a past tense or participle with no auxiliary.
func (t *tree) isBarePast(n int) bool {
	return wordList("VBD VBN").has(t.tag(n)) && t.child(n, "aux cop") == none
}

// repairTense finds the participles that were taken for past tenses.
func (t *tree) repairTense(n int) {
	h := t.head(n)
	opensSentence := t.rel(n) == "advcl" && t.leftEdge(n) == n && n < t.subject(h)
	if onlyParticiples.has(t.lower(n)) && (t.tag(n) == "VBD" || opensSentence) {
		t.words[n].Tag, t.words[n].POS = "VBN", "VERB"
	}
	if t.tag(n) != "VBD" || !t.isBarePast(n) || t.child(n, "nsubj obj xcomp ccomp") != none || !strings.HasSuffix(t.lower(n), "ed") {
		return
	}
	// "was suspended and dismissed", but not "was fired and moved to Ohio"
	sharesPassive := t.rel(n) == "conj" && t.isPassive(h) && t.lower(h) != "born" && !t.is(n, intransitive) &&
		t.firstComplement(n) == none && t.find(n, func(c int) bool { return c == n+1 && !t.isTime(c) && !t.isPunctuation(c) }) == none
	if opensSentence || sharesPassive || t.word(n).Rel == "acl" && t.leftEdge(n) == n {
		t.words[n].Tag = "VBN"
	}
}

// repairConjunct pairs a verb with an earlier one of its own form.
func (t *tree) repairConjunct(n int) {
	h := t.head(n)
	if t.rel(n) != "conj" || h == none || h > n || t.subject(n) != none || !t.isBarePast(n) {
		return
	}
	switch {
	case t.tag(n) == "VBD" && t.rel(h) == "xcomp" && t.child(n, "obj xcomp") != none && t.isFinite(t.head(h)):
		t.attach(n, t.head(h), "conj") // "had a stent placed and stopped smoking"
	case t.tag(n) == "VBN" && t.tag(h) == "VBD" && t.isBarePast(h):
		for w := n - 1; w > max(h, n-maxSpread); w-- { // "learned that he had left and forgotten it"
			if t.tag(w) == "VBN" && t.child(w, "aux") != none {
				t.attach(n, w, "conj")
				return
			}
		}
	}
}
