package same

import (
	"math"
	"slices"

	"thence/internal/nn"
	"thence/internal/nn/kernel"
)

// The widths of the rows for a word against the other line, and for a line against it.
const (
	wordFeatures = 19
	lineFeatures = 22
)

// contrast scales cosines, whose small differences matter.
const contrast = 3

// A batch is pairs as the network reads them. A side is one line of a pair.
type batch struct {
	used  []int32 // the lexicon's words, of which the lists below hold indexes
	slots map[int32]int

	words, sideOfWord, order []int
	wordRows, shares         []float32

	lineRows []float32
	lines    []nn.Run // of words, by side
	pairs    []nn.Run // of sides
}

func (x *Lexicon) newBatch(pairs []Pair) *batch {
	x.embed()
	b := &batch{slots: map[int32]int{}}
	var cosines [maxWords][maxWords]float32
	for i, p := range pairs {
		for r, u := range p[0].words {
			for c, v := range p[1].words {
				if cosines[r][c] = 1; u.root != v.root {
					cosines[r][c] = kernel.Dot(x.vector(u.id), x.vector(v.id))
				}
			}
		}
		alike := x.likeness(p[0].text, p[1].text)
		b.addSide(p[0], p[1], alike, func(own, other int) float32 { return cosines[own][other] })
		b.addSide(p[1], p[0], alike, func(own, other int) float32 { return cosines[other][own] })
		b.pairs = append(b.pairs, nn.Run{Lo: 2 * i, Hi: 2*i + 2})
	}
	return b
}

func (b *batch) slot(id int32) int {
	if _, ok := b.slots[id]; !ok {
		b.slots[id], b.used = len(b.used), append(b.used, id)
	}
	return b.slots[id]
}

// addSide describes a line against another, given the cosines of their words.
func (b *batch) addSide(own, other *Account, alike likeness, cosine func(own, other int) float32) {
	const share = 0.2 // of a word in a sum
	var headFinds float32
	for i, w := range own.words {
		best := 0
		for j := range other.words {
			if cosine(i, j) > cosine(i, best) {
				best = j
			}
		}
		if i == own.head {
			headFinds = cosine(i, best)
		}
		inLine, away := has(other.Roots, w.root), float64(i-own.head)
		continues := inLine && i > 0 && best > 0 && own.words[i-1].root == other.words[best-1].root
		b.wordRows = append(b.wordRows,
			contrast*cosine(i, best), flag(inLine), flag(has(other.sentence, w.root)), flag(continues),
			flag(w.capital && i > 0), flag(w.capital && i == 0), flag(w.digit), flag(other.words[best].capital),
			flag(i == own.head), flag(i < own.head), float32(1/(1+math.Abs(away))),
			flag(best == other.head), flag(inLine && (i < own.head) == (best < other.head)), flag(i == own.head+1),
			flag(other.use(w.root) > 0), own.use(w.root), other.use(w.root), flag(has(own.text.names, w.root)),
			flag(has(other.before, w.root) || has(other.after, w.root)),
		)
		b.order, b.sideOfWord, b.shares = append(b.order, len(b.words)), append(b.sideOfWord, len(b.lines)), append(b.shares, share)
		b.words = append(b.words, b.slot(w.id))
	}
	head, names, context := own.words[own.head], shared(own.names, other.sentence), shared(own.sentence, other.sentence)
	strangers := 0
	for _, name := range own.names {
		strangers += int(flag(other.use(name) == 0))
	}
	b.lineRows = append(b.lineRows,
		contrast*cosine(own.head, other.head), flag(head.root == other.words[other.head].root), contrast*headFinds, flag(has(other.sentence, head.root)),
		amount(len(own.words)), amount(len(own.sentence)), amount(shared(own.Roots, other.Roots)),
		amount(names), amount(len(own.names)-names), amount(context), contrast*float32(context)/float32(len(own.sentence)), flag(own.head == 0),
		own.use(head.root), other.use(head.root), amount(shared(own.before, other.before)), amount(shared(own.after, other.after)),
		flag(areSynonyms(head.root, other.Head())), amount(strangers), contrast*(alike[0]-0.5), contrast*(alike[1]-0.5), contrast*(alike[2]-0.5), alike[3],
	)
	b.lines = append(b.lines, nn.Run{Lo: len(b.words) - len(own.words), Hi: len(b.words)})
}

// use grows with how often the line's document has a word, and is zero if never.
// What a document repeats says little of which happening is meant.
func (a *Account) use(r root) float32 {
	const most = 20
	if n := a.text.uses[r]; n > 0 || !has(a.sentence, r) {
		return amount(min(int(n), most))
	}
	return amount(1)
}

// Overlap counts the words that the lines share, and their main word thrice.
func (p Pair) Overlap() int {
	return shared(p[0].Roots, p[1].Roots) + 2*int(flag(p[0].Head() == p[1].Head() || areSynonyms(p[0].Head(), p[1].Head())))
}

func has(rising []root, id root) bool {
	_, found := slices.BinarySearch(rising, id)
	return found
}

func shared(ids, rising []root) (n int) {
	for _, id := range ids {
		if has(rising, id) {
			n++
		}
	}
	return n
}

func amount(n int) float32 { return float32(math.Log(float64(n+1))) / 2 }

func flag(holds bool) float32 {
	if holds {
		return 1
	}
	return 0
}
