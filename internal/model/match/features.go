package match

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"thence/internal/nn"
)

// The widths of the rows that a batch has for a word of a phrase, for such a
// word against a candidate, and for a word of a line against a phrase.
const (
	wordFeatures   = 10
	soughtFeatures = 2*fields + learnedFields + 3
	toldFeatures   = 4
)

// contrast scales cosines, whose small differences matter.
const contrast = 3

type rows []float32

func (r rows) tensor(cols int) *nn.Tensor { return nn.Constant(len(r)/cols, cols, r) }

// A batch is queries as the network reads them. A pair is a query with one of
// its candidates. Words are numbered anew, so that only those in use are projected.
type batch struct {
	*Index
	queries []Query
	local   []candidate // by slot
	slots   map[int]int // of candidates
	used    []int       // the index's number for each word
	vectors *nn.Tensor
	plain   *nn.Tensor // the cosines of the embeddings, for each asked word and each word

	asked, queryOfWord []int
	word               rows

	sought                                  rows
	wordOfSought, pairOfSought, soughtCells []int

	told                 rows
	toldWords, toldCells []int
	heads, lines         []nn.Run // of told, by pair

	wholeWords, wholeCells []int
	wholes                 []nn.Run // the heads and then the line of each slot

	pair, query rows
	queryOfPair []int
	order       []int // of the logits, among those of the pairs and then those for none
}

func (x *Index) newBatch(t *nn.Tape, queries []Query) *batch {
	b := &batch{Index: x, queries: queries, slots: map[int]int{}}
	var asked []int
	for q, query := range queries {
		asked, b.queryOfWord = append(asked, x.intern(query.Words)...), append(b.queryOfWord, slices.Repeat([]int{q}, len(query.Words))...)
	}
	numbers := make([]int, len(x.words)) // from 1
	renumber := func(ids []int) []int {
		local := make([]int, len(ids))
		for i, id := range ids {
			if numbers[id] == 0 {
				b.used = append(b.used, id)
				numbers[id] = len(b.used)
			}
			local[i] = numbers[id] - 1
		}
		return local
	}
	for _, query := range queries {
		for _, i := range query.Among {
			if _, ok := b.slots[i]; ok {
				continue
			}
			c := x.candidates[i]
			for f := range c.words {
				c.words[f] = renumber(c.words[f])
			}
			b.slots[i], b.local = len(b.local), append(b.local, c)
			for _, words := range c.words[:lineField+1] {
				b.wholes = append(b.wholes, nn.Run{Lo: len(b.wholeWords), Hi: len(b.wholeWords) + len(words)})
				b.wholeWords = append(b.wholeWords, words...)
			}
		}
	}
	b.asked = renumber(asked)
	b.vectors = t.Gather(x.embeddings(t), b.used)
	b.plain = t.Dense(t.Gather(b.vectors, b.asked), b.vectors, nil)
	return b
}

func (b *batch) at(local int) *word { return &b.words[b.used[local]] }

// compare fills in the rows, given the cosines of the projections.
func (b *batch) compare(learned *nn.Tensor) {
	pairs, first, classes := 0, 0, b.classify()
	for _, query := range b.queries {
		pairs += len(query.Among)
	}
	for q, query := range b.queries {
		words := nn.Run{Lo: first, Hi: first + len(query.Words)}
		for i := range query.Words {
			b.seek(learned, query, words, i)
		}
		b.tell(learned, query, words)
		b.oppose(query, first, classes[q], classes[len(b.queries):])
		for _, c := range query.Among {
			slot := b.slots[c]
			b.order, b.queryOfPair = append(b.order, len(b.queryOfPair)), append(b.queryOfPair, q)
			b.wholeCells = append(b.wholeCells, q*len(b.wholes)+2*slot, q*len(b.wholes)+2*slot+1)
		}
		b.order, first = append(b.order, pairs+q), words.Hi
	}
}

// seek adds the rows of word i of a query: how well each candidate has it.
func (b *batch) seek(learned *nn.Tensor, query Query, words nn.Run, i int) {
	row := words.Lo + i
	own, plain, projected := b.at(b.asked[row]), b.plain.Row(row), learned.Row(row)
	sameStem, samePrefix := make([]bool, len(b.used)), make([]bool, len(b.used))
	for w := range b.used {
		sameStem[w], samePrefix[w] = b.at(w).stem == own.stem, b.at(w).prefix == own.prefix
	}
	has := func(marks []bool, among []int) float32 {
		return flag(slices.ContainsFunc(among, func(w int) bool { return marks[w] }))
	}
	var best [learnedFields]float32
	var withStem float32
	start := len(b.sought)
	for n, index := range query.Among {
		c := &b.local[b.slots[index]]
		for f, among := range c.words {
			cosine := contrast * plain[nearest(plain, among)]
			b.sought = append(b.sought, cosine, has(sameStem, among))
			if f < learnedFields {
				best[f] = max(best[f], cosine)
				b.soughtCells = append(b.soughtCells, row*learned.Cols+nearest(projected, among))
			}
		}
		sentence := c.words[sentenceField]
		withStem += has(sameStem, sentence)
		b.sought = append(b.sought, has(samePrefix, c.words[lineField]), has(samePrefix, sentence), flag(i > 0 && follows(sentence, b.asked[row-1], sameStem)))
		b.sought = append(b.sought, make([]float32, learnedFields)...)
		b.wordOfSought, b.pairOfSought = append(b.wordOfSought, row), append(b.pairOfSought, len(b.queryOfPair)+n)
	}
	for features := range slices.Chunk(b.sought[start:], soughtFeatures) {
		for f := range best { // How far it falls short of the best candidate.
			features[soughtFeatures-learnedFields+f] = features[2*f] - best[f]
		}
	}
	initial, _ := utf8.DecodeRuneInString(query.Words[i])
	b.word = append(append(b.word, best[:]...),
		b.rarity(own.inLines), b.rarity(own.inSentences), flag(withStem > 0), flag(unicode.IsUpper(initial)), flag(unicode.IsDigit(initial)),
		float32(i+1)/float32(len(query.Words)), 1/float32(len(query.Words)))
}

// follows reports whether a marked word comes right after the given one.
func follows(words []int, previous int, marks []bool) bool {
	for i, w := range words[1:] {
		if marks[w] && words[i] == previous {
			return true
		}
	}
	return false
}

// tell adds the rows of each candidate's heads and line: how well the query has them.
func (b *batch) tell(learned *nn.Tensor, query Query, words nn.Run) {
	add := func(told []int, isHead bool) nn.Run {
		for _, w := range told {
			var plain float32
			closest, sameStem := words.Lo*learned.Cols+w, false
			for row := words.Lo; row < words.Hi; row++ {
				cell := row*learned.Cols + w
				plain, sameStem = max(plain, b.plain.Data[cell]), sameStem || b.at(b.asked[row]).stem == b.at(w).stem
				if learned.Data[cell] > learned.Data[closest] {
					closest = cell
				}
			}
			b.told = append(b.told, contrast*plain, flag(sameStem), flag(isHead), b.rarity(b.at(w).inLines))
			b.toldWords, b.toldCells = append(b.toldWords, w), append(b.toldCells, closest)
		}
		return nn.Run{Lo: len(b.toldWords) - len(told), Hi: len(b.toldWords)}
	}
	for _, index := range query.Among {
		c := &b.local[b.slots[index]]
		b.heads = append(b.heads, add(c.words[headField], true))
		b.lines = append(b.lines, add(c.words[lineField], false))
	}
}

func flag(holds bool) float32 {
	if holds {
		return 1
	}
	return 0
}
