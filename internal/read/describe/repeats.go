package describe

import (
	"cmp"
	"slices"
	"strings"

	"thence/document"
)

// linkRepeats sets SameAs where a definite noun can only mean one earlier
// event: "the arrest" after one "arrested". A wrong link would hide an event,
// so any doubt leaves it unset.
func linkRepeats(mentions []mention) {
	// For each stem, its first mention, until a second event makes it ambiguous.
	type candidate struct {
		mention
		ambiguous bool
	}
	seen := map[string]*candidate{}
	for _, m := range mentions {
		m.SameAs = ""
		if m.Status == document.Negated || m.Status == document.Hypothetical || m.Class == document.Reporting {
			continue
		}
		key := stem(m.tree.lemma(m.word))
		if particle := m.tree.find(m.word, func(c int) bool { return c > m.word && m.tree.is(c, "back out down up off over") }); particle != none {
			key = stem(m.tree.lemma(m.word) + m.tree.lemma(particle)) // "rolled back", "the rollback"
		}
		switch first := seen[key]; {
		case first == nil:
			seen[key] = &candidate{mention: m}
		case !first.ambiguous && repeats(m, first.mention):
			m.SameAs = first.ID
		default:
			first.ambiguous = true
		}
	}
}

// repeats reports whether m reads as another mention of first.
func repeats(m, first mention) bool {
	t, n := m.tree, m.word
	isNoun := first.tree.pos(first.word) == "NOUN"
	switch {
	case t.pos(n) != "NOUN" || !t.isDefinite(n) || t.rel(n) == "compound":
		return false
	case isNoun && t.tag(n) != first.tree.tag(first.word):
		return false
	case !isNoun && (!first.tree.isVerb(first.word) || first.tree.is(first.word, "be have do make take get give go")):
		return false
	case m.Status == document.Future && first.Status != document.Future:
		return false
	}
	// What stands before the preposition is no part of the name: "a week before the fire".
	preposition := t.child(n, "case")
	return t.find(n, func(c int) bool { return c > preposition && distinguishes(t, c, first) }) == none
}

// distinguishes reports whether the modifier c may pick out another event than
// first: "the second fire", "the fire in Leeds" when first names no Leeds.
func distinguishes(t *tree, c int, first mention) bool {
	if !wordList("amod compound nummod nmod acl").has(t.rel(c)) || t.pos(c) == "PRON" {
		return false
	}
	const reach = 30 // words on each side of first
	for n := max(0, first.word-reach); n < min(len(first.tree.words), first.word+reach); n++ {
		if lemma := first.tree.lemma(n); lemma == t.lemma(c) || t.rel(c+1) == "flat" && lemma == t.lemma(c+1) {
			return false
		}
	}
	return true
}

// derivedNouns pairs nouns with the verbs that no suffix rule finds.
const derivedNouns = ` death:die birth:bear explosion:explode collision:collide decision:decide invasion:invade sale:sell
 loss:lose theft:steal flight:fly marriage:marry admission:admit acquisition:acquire speech:speak burial:bury
 suspension:suspend expansion:expand expulsion:expel destruction:destroy injury:injure robbery:rob merger:merge
 cancellation:cancel acquittal:acquit complaint:complain submission:submit detention:detain withdrawal:withdraw `

// stem returns what a verb and the noun for it have in common.
func stem(lemma string) string {
	lemma = cmp.Or(pairedWith(derivedNouns, lemma), lemma)
	suffixes := []string{"ation", "ate", "ment", "ion", "ing", "ance", "ure", "al", "y", "e"}
	if i := slices.IndexFunc(suffixes, func(s string) bool { return len(lemma) >= len(s)+4 && strings.HasSuffix(lemma, s) }); i >= 0 {
		return strings.TrimSuffix(lemma, suffixes[i])
	}
	return lemma
}
