package same

import (
	"math"
	"slices"

	"thence/internal/nn"
	"thence/internal/nn/kernel"
)

// The widths of the rows for a word against the other line, and for a line against it.
const (
	wordFeatures = 14
	lineFeatures = 12
)

// contrast scales cosines, whose small differences matter.
const contrast = 3

// A batch is pairs as the network reads them. A side is one line of a pair.
type batch struct {
	used  []int32 // the lexicon's words, of which the lists below hold indexes
	slots map[int32]int

	words, sideOfWord, order []int
	wordRows, shares         []float32

	heads, otherSide []int // by side
	lineRows         []float32
	lines            []nn.Run // of words, by side
	pairs            []nn.Run // of sides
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
		b.addSide(p[0], p[1], func(own, other int) float32 { return cosines[own][other] })
		b.addSide(p[1], p[0], func(own, other int) float32 { return cosines[other][own] })
		b.otherSide, b.pairs = append(b.otherSide, 2*i+1, 2*i), append(b.pairs, nn.Run{Lo: 2 * i, Hi: 2*i + 2})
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
func (b *batch) addSide(own, other *Account, cosine func(own, other int) float32) {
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
		)
		b.order, b.sideOfWord, b.shares = append(b.order, len(b.words)), append(b.sideOfWord, len(b.heads)), append(b.shares, share)
		b.words = append(b.words, b.slot(w.id))
	}
	head, names, context := own.words[own.head], shared(own.names, other.sentence), shared(own.sentence, other.sentence)
	b.lineRows = append(b.lineRows,
		contrast*cosine(own.head, other.head), flag(head.root == other.words[other.head].root), contrast*headFinds, flag(has(other.sentence, head.root)),
		amount(len(own.words)), amount(len(own.sentence)), amount(shared(own.Roots, other.Roots)),
		amount(names), amount(len(own.names)-names), amount(context), contrast*float32(context)/float32(len(own.sentence)), flag(own.head == 0),
	)
	b.heads = append(b.heads, b.slot(head.id))
	b.lines = append(b.lines, nn.Run{Lo: len(b.words) - len(own.words), Hi: len(b.words)})
}

// Overlap counts the words that the lines share, and their main word thrice.
func (p Pair) Overlap() int {
	return shared(p[0].Roots, p[1].Roots) + 2*int(flag(p[0].words[p[0].head].root == p[1].words[p[1].head].root))
}

func has(rising []int32, id int32) bool {
	_, found := slices.BinarySearch(rising, id)
	return found
}

func shared(ids, rising []int32) (n int) {
	for _, id := range ids {
		if has(rising, id) {
			n++
		}
	}
	return n
}

func amount(n int) float32 { return float32(math.Log1p(float64(n))) / 2 }

func flag(holds bool) float32 {
	if holds {
		return 1
	}
	return 0
}
