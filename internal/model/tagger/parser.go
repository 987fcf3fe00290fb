package tagger

import (
	"math"
	"math/bits"
	"slices"

	"thence/document"
	"thence/internal/english/syntax"
	"thence/internal/nn"
)

const rootRelation = "root"

// parser is a biaffine dependency parser (Dozat and Manning, 2017). The root
// is scored as its own head.
type parser struct {
	arcDependent, arcHead, biaffine nn.Linear
	// distance lets a word prefer heads at some distance, which a sentence
	// encoder's last layer hardly records.
	distance                        nn.Linear
	relationDependent, relationHead nn.Linear
	relation                        nn.Linear
}

func newParser(b nn.Builder, width int, c Config) parser {
	return parser{
		arcDependent:      b.Linear("arc_dependent", width, c.Size),
		arcHead:           b.Linear("arc_head", width, c.Size),
		biaffine:          b.Linear("biaffine", c.Size, c.Size),
		distance:          b.Linear("distance", c.Size, 2*farthestBand+1),
		relationDependent: b.Linear("relation_dependent", width, c.Size),
		relationHead:      b.Projection("relation_head", width, c.Size),
		relation:          b.Linear("relation", c.Size, len(c.Relations)),
	}
}

const farthestBand = 8

// distanceBand sorts the offset from a word to its head into bands: exact up
// to 3, then doubling.
func distanceBand(word, head int) int {
	gap := max(head-word, word-head)
	band := min(gap, bits.Len(uint(gap))+1, farthestBand)
	if head < word {
		return farthestBand - band
	}
	return farthestBand + band
}

// arcs has a row for each word, with the score of each word of its sentence as
// its head. The rows of shorter sentences end in -Inf.
func (m *Model) arcs(t *nn.Tape, features *nn.Tensor, sentences []document.Sentence) *nn.Tensor {
	p := &m.parser
	dependents := t.Dropout(p.arcDependent.ForwardGELU(t, features), m.Dropout)
	heads := t.Dropout(p.arcHead.ForwardGELU(t, features), m.Dropout)
	seeks := t.Scale(p.biaffine.Forward(t, dependents), float32(1/math.Sqrt(float64(m.Size))))

	sentenceOf, longest := make([]nn.Run, 0, features.Rows), 0
	for _, s := range sentences {
		for first := len(sentenceOf); len(sentenceOf) < first+len(s); {
			sentenceOf = append(sentenceOf, nn.Run{Lo: first, Hi: first + len(s)})
		}
		longest = max(longest, len(s))
	}
	return t.Add(
		t.Pick(t.Dense(seeks, heads, nil), longest, func(row, head int) int {
			if s := sentenceOf[row]; s.Lo+head < s.Hi {
				return s.Lo + head
			}
			return nn.NoColumn
		}),
		t.Pick(p.distance.Forward(t, dependents), longest, func(row, head int) int { return distanceBand(row-sentenceOf[row].Lo, head) }),
	)
}

// relations scores the labels of the arcs that sentences have.
func (m *Model) relations(t *nn.Tape, features *nn.Tensor, sentences []document.Sentence) *nn.Tensor {
	var headRows []int
	for _, s := range sentences {
		first := len(headRows)
		for _, head := range headsOf(s) {
			headRows = append(headRows, first+head)
		}
	}
	p := &m.parser
	hidden := t.Add(p.relationDependent.Forward(t, features), p.relationHead.Forward(t, t.Gather(features, headRows)))
	return p.relation.Forward(t, t.Dropout(t.GELU(hidden), m.Dropout))
}

// headsOf lists each word's head, with the root as its own.
func headsOf(s document.Sentence) []int {
	heads := make([]int, len(s))
	for i, w := range s {
		if heads[i] = w.Head; w.Head == document.Root {
			heads[i] = i
		}
	}
	return heads
}

// Parse gives every word its head and relation. Each sentence becomes a tree.
func (m *Model) Parse(t *nn.Tape, features *nn.Tensor, sentences []document.Sentence) {
	arcs, starts := m.arcs(t, features, sentences), syntax.Starts(sentences)
	for i, s := range sentences {
		square := make([]float32, 0, len(s)*len(s))
		for w := range s {
			square = append(square, arcs.Row(starts[i] + w)[:len(s)]...)
		}
		for w, head := range bestTree(square, len(s)) {
			s[w].Head = head
		}
	}
	scores, root, row := m.relations(t, features, sentences), slices.Index(m.Relations, rootRelation), 0
	for _, s := range sentences {
		for i := range s {
			if root >= 0 {
				scores.Row(row)[root] = float32(math.Inf(-1))
			}
			if s[i].Rel = m.Relations[nn.ArgMax(scores.Row(row))]; s[i].Head == document.Root {
				s[i].Rel = rootRelation
			}
			row++
		}
	}
}

func (m *Model) parseLoss(t *nn.Tape, features *nn.Tensor, trees []document.Sentence) *nn.Tensor {
	var heads, relations []int
	for _, s := range trees {
		heads = append(heads, headsOf(s)...)
		for _, w := range s {
			relations = append(relations, slices.Index(m.Relations, w.Rel))
		}
	}
	return t.Add(t.CrossEntropy(m.arcs(t, features, trees), heads), t.CrossEntropy(m.relations(t, features, trees), relations))
}
