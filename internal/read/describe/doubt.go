package describe

import (
	"slices"
	"strings"

	"thence/document"
)

// maxSpread is the most words that a summary may be drawn from. The parser is
// seldom right over a longer distance.
const maxSpread = 60

// isSound reports whether the draft, whose main word is top, can be trusted to
// be grammatical and to say what the text says. A wrong parse usually betrays
// itself by a shape that English does not have, or by what the draft skips.
func (d *draft) isSound(top int) bool {
	words := d.order()
	first, last := slices.Min(words), slices.Max(words)
	if last-first > maxSpread || d.parts[first] != d.parts[last] || d.lacksSubject(top, words[0]) {
		return false
	}
	if clause := d.firstConjunct(top); d.isRelative(clause) && d.mayTellOfEarlierNoun(d.leftEdge(clause)) {
		return false
	}
	if first := d.firstConjunct(top); d.isVerb(first) && !d.isPredicate(top) { // a noun is no verb's conjunct
		return false
	}
	for i, n := range words {
		if d.isMisplaced(n) || d.isCrossed(n) || i > 0 && d.isBadSeam(words[i-1], n) {
			return false
		}
		if d.isPredicate(n) && !wordList("aux cop").has(d.rel(n)) && (d.hasDoubtfulSubject(n, top) || d.lacksComplement(n)) {
			return false
		}
	}
	return true
}

// lacksSubject reports whether the draft opens with a verb, or has no one to
// do it, where the text does otherwise.
func (d *draft) lacksSubject(top, opening int) bool {
	clause := d.firstConjunct(top)
	if !d.isPredicate(top) || d.isRestatable(clause) || d.isRelative(clause) {
		return d.isVerb(opening) && d.hasTense(opening)
	}
	if d.subject(clause) == none {
		return !wordList("root parataxis").has(d.rel(clause)) || !d.opensStatement(d.firstVerb(clause)) && !d.isImperative(clause)
	}
	return !d.isChosen(d.subject(clause)) || d.hasTense(opening) && !d.opensStatement(opening)
}

// mayTellOfEarlierNoun reports whether n is the "which" of "a house in Kenya
// which burned".
func (t *tree) mayTellOfEarlierNoun(n int) bool {
	noun := t.antecedent(n)
	start := t.nounStart(noun)
	return t.is(n, "which that") && t.pos(noun) == "PROPN" && t.pos(start-1) == "ADP" && t.isNominal(start-2)
}

// isMisplaced reports whether n cannot be what the parse says, where it stands.
func (d *draft) isMisplaced(n int) bool {
	h := d.head(n)
	switch rel := d.rel(n); {
	case d.isRelativePronoun(n):
		return d.antecedent(n) != none && (!d.isChosen(d.antecedent(n)) || !d.isRelative(h) && !d.isRelative(d.head(h)) && !d.isRelative(d.head(d.head(h))))
	case !d.isChosen(h):
		return rel == "conj" && n < h
	case rel == "obj" || rel == "iobj" || rel == "conj" || rel == "xcomp":
		return n < h && d.tag(n) != "WP" && d.chosen[n] == inPlace
	case rel == "acl":
		return (d.isTimeClause(n) || d.hasNot(n) && d.tag(n) == "VBG") && !d.isFinite(n)
	case rel == "advcl" && d.child(n, "mark nsubj") == none: // a participle may belong to a nearer verb
		return n > h && slices.ContainsFunc(d.words[h+1:n], func(w document.Word) bool { return w.Tag == "VBD" })
	}
	return d.rel(n) == "obl" && n < h && d.has(n, "case", "of")
}

// isCrossed reports whether the arc from n to its head crosses another.
func (d *draft) isCrossed(n int) bool {
	h := d.head(n)
	if !d.isChosen(h) {
		return false
	}
	from, to := min(n, h), max(n, h)
	for w := from + 1; w < to; w++ {
		if g := d.head(w); (g < from || g > to) && !d.isPunctuation(w) && !d.isTime(w) && d.pos(w) != "ADV" {
			return true
		}
	}
	return false
}

// isBadSeam reports whether leaving out the words between a and b drops half of
// a pair, or runs two noun phrases together.
func (d *draft) isBadSeam(a, b int) bool {
	if b <= d.nextWord(a) {
		return false
	}
	if !d.isNominal(a) { // a preposition that has lost its noun
		return wordList("case mark").has(d.rel(a)) && d.tag(a) == "IN" && (d.pos(b) == "ADP" || d.tag(b) == "TO")
	}
	if d.pos(a+1) == "CCONJ" {
		return d.opensNoun(a+2) && (d.isVerb(b) || b == a+2 || d.pos(b) == "ADV")
	}
	return d.opensNoun(b) && d.isPunctuation(b-1) && !d.needsComma(a, b)
}

// hasDoubtfulSubject reports whether the predicate n has no subject, two, or
// one that may be another clause's.
func (d *draft) hasDoubtfulSubject(n, top int) bool {
	first := d.firstConjunct(n)
	subject := d.child(first, "nsubj")
	switch {
	case d.subject(first) == none:
		return n != top && d.isFinite(first) && !d.isRelative(first) && first != d.firstConjunct(top)
	case d.find(first, func(c int) bool { return c > subject && c < first && d.rel(c) == "nsubj" }) != none:
		return true
	case d.find(subject, func(c int) bool { return c < subject && d.rel(c) == "case" }) != none:
		return true
	}
	return first != n && (n != top && d.isFinite(n) && !d.isChosen(first) || !d.sharesSubject(n, first))
}

// sharesSubject reports whether n clearly goes with the subject of first, the
// conjunct before it.
func (t *tree) sharesSubject(n, first int) bool {
	switch {
	case n-first > maxSpread, t.has(n, "mark", "to") && !t.has(first, "mark", "to"):
		return false
	case onlyParticiples.has(t.lower(n)) && t.isBarePast(n) && t.tag(first) == "VBD" && t.isBarePast(first):
		return false
	case t.tag(t.firstVerb(n)) == "VBG" && t.tag(first) != "VBG":
		return false
	case t.isPassive(first) && t.tag(n) == "VBD" && strings.HasSuffix(t.lower(n), "ed") && t.child(n, "obj") == none:
		// "was discharged and advised to rest" may be active or passive.
		return t.lower(first) == "born" || t.is(n, intransitive)
	}
	// In "she left when he came and locked up", either may have locked up.
	for w := first + 1; w < n; w++ {
		if t.rel(w) == "nsubj" && t.tag(t.head(w)) == t.tag(n) && t.lower(t.leftEdge(n)-1) != "," {
			return false
		}
	}
	return true
}

// lacksComplement reports whether the draft leaves out the verb's object, or a
// clause that it cannot do without.
func (d *draft) lacksComplement(n int) bool {
	if !d.isVerb(n) || d.isReporting(n) || d.rel(n) == "amod" {
		return false
	}
	if d.find(n, func(c int) bool {
		return c > n && wordList("obj xcomp ccomp").has(d.rel(c)) && d.role(c) == argument && d.isOpen(c)
	}) != none {
		return true
	}
	next := n + 1
	if d.opens(next) {
		next++
	}
	return d.opensNoun(next) && !d.isTime(next) && !d.isTime(next+1) && !d.isChosen(next) && !d.isChosen(d.head(next)) &&
		!d.isChosen(d.child(n, "obj")) && !d.isRelative(d.firstConjunct(n))
}
