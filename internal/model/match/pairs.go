package match

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"thence/internal/nn/kernel"
)

// The widths of the rows that a batch has for a query with a candidate, and for a query.
const (
	pairFeatures  = Traits + 13
	queryFeatures = 4
)

// classify returns the class of each query, and then that of each slot.
func (b *batch) classify() []class {
	var wordings []Wording
	for _, query := range b.queries {
		wordings = append(wordings, Wording{query.Words, -1})
	}
	for _, c := range b.local {
		wordings = append(wordings, c.wording)
	}
	return b.model.classes(wordings)
}

// oppose adds the rows of a query and its pairs: whether the two tell one kind of
// happening, and have the same names and numbers. The query's words start at asked[first].
func (b *batch) oppose(query Query, first int, own class, slots []class) {
	var names, numbers []int
	asked := b.asked[first:][:len(query.Words)]
	for i, w := range asked {
		if initial, _ := utf8.DecodeRuneInString(query.Words[i]); unicode.IsDigit(initial) {
			numbers = append(numbers, w)
		} else if unicode.IsUpper(initial) && !b.at(w).isCommon || b.at(w).isName() {
			names = append(names, w)
		}
	}
	lacks := func(among []int) func(int) bool {
		return func(w int) bool {
			return !slices.ContainsFunc(among, func(other int) bool { return b.at(other).stem == b.at(w).stem })
		}
	}
	some := func(words []int, holds func(int) bool) float32 { return flag(slices.ContainsFunc(words, holds)) }
	all := func(words []int, holds func(int) bool) float32 {
		return flag(len(words) > 0) * (1 - some(words, func(w int) bool { return !holds(w) }))
	}
	known, narrow := kernel.Sum(own.kinds), kernel.Dot(own.kinds, own.kinds)
	var bestKind, bestMatter float32
	for _, index := range query.Among {
		c, theirs := &b.local[b.slots[index]], slots[b.slots[index]]
		line, sentence := c.words[lineField], c.words[sentenceField]
		kind, matter := kernel.Dot(own.kinds, theirs.kinds), kernel.Dot(own.matters, theirs.matters)
		bestKind, bestMatter = max(bestKind, kind), max(bestMatter, matter)
		otherName := some(line, func(w int) bool { return b.at(w).isName() && lacks(asked)(w) })
		b.pair = append(append(b.pair, c.traits[:]...),
			contrast*kind, matter, contrast*own.opposition(theirs), known*kernel.Sum(theirs.kinds), narrow*kernel.Dot(theirs.kinds, theirs.kinds),
			some(names, lacks(line)), all(names, lacks(line)), some(names, lacks(sentence)), all(names, lacks(slices.Concat(line, sentence, c.words[contextField]))),
			otherName, otherName*all(names, lacks(line)), all(numbers, lacks(line)), some(numbers, lacks(sentence)))
	}
	b.query = append(b.query, known, narrow, bestKind, bestMatter)
}
