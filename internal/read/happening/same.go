package happening

import (
	"math"
	"slices"

	"thence/internal/model/chronicle"
	"thence/internal/nn/kernel"
)

// leastMention is the chance below which a word is not worth comparing with a later one.
const leastMention = 0.1

// Same asks, of each of the given candidates, which earlier word is a mention
// of the same happening. The option of the word itself says that none is.
func (s *Pass) Same(mentions []int) Poll[int] {
	var pairs chronicle.Pairs
	var options []int
	company := make([][]int, len(s.words))
	for _, w := range s.Candidates {
		company[w] = s.company(w)
	}
	for _, w := range mentions {
		pairs.Open()
		for _, other := range s.Candidates {
			if other < w && s.chances[other] >= leastMention {
				pairs.Pair(s.rows[w], s.rows[other])
				s.describeRepeat(&pairs.Features, w, other, company)
				options = append(options, other)
			}
		}
		pairs.Pair(s.rows[w], s.noTimeRow)
		pairs.Add("first")
		options = append(options, w)
	}
	return Poll[int]{s.net.Same.Score(s.tape, s.mentionVectors, s.mentionVectors, &pairs, s.net.IsSame), options, pairs.Runs}
}

func (p *Passage) describeRepeat(f *chronicle.Features, later, earlier int, company [][]int) {
	a, b := &p.words[later], &p.words[earlier]
	likeness, shared := p.likeness(later, earlier), 0
	for _, lemma := range company[later] {
		shared += chronicle.Flag(slices.Contains(company[earlier], lemma))
	}
	f.Add("apart", chronicle.Bucket(a.sentence-b.sentence), chronicle.Flag(a.paragraph == b.paragraph))
	f.Add("spelling", chronicle.Flag(a.lemma == b.lemma), min(commonPrefix(a.Lemma, b.Lemma), 6), chronicle.Flag(a.pos == b.pos))
	f.Add("likeness", likeness)
	f.Add("shared", min(shared, 5), min(len(company[later]), len(company[earlier]), 4), likeness/3)
	f.Add("named", chronicle.Flag(slices.Contains(company[later], b.lemma)), chronicle.Flag(slices.Contains(company[earlier], a.lemma)))
	for _, rel := range []string{"nsubj", "obj"} {
		if x, y := p.childLemma(later, rel), p.childLemma(earlier, rel); x != 0 && y != 0 {
			f.Add(rel, chronicle.Flag(x == y))
		}
	}
	if len(a.ties) > 0 && len(b.ties) > 0 {
		f.Add("dates", p.times[a.ties[0].Time].against(&p.times[b.ties[0].Time]))
	}
	if a.sentence == b.sentence {
		way := p.path(p.ancestors(later), earlier)
		f.Add("steps", way.up, way.down)
		f.Add("up", min(way.up, 2), way.upRel, min(way.down, 1))
		f.Add("down", min(way.down, 2), way.downRel, min(way.up, 1))
	}
}

// company returns the lemmas of the content words near w in its sentence.
func (p *Passage) company(w int) (lemmas []int) {
	const reach = 9
	sentence := p.sentenceOf(w)
	for _, other := range p.words[max(sentence.Lo, w-reach):min(sentence.Hi, w+reach+1)] {
		if other.index != w && isContent(other.POS) && !slices.Contains(lemmas, other.lemma) {
			lemmas = append(lemmas, other.lemma)
		}
	}
	return lemmas
}

// likeness is the cosine of two words in tenths. It is taken in the encoder's
// middle layer, which keeps more of a word's meaning than the last.
func (p *Passage) likeness(a, b int) int {
	x, y := p.middle.Row(a), p.middle.Row(b)
	return int(10 * float64(kernel.Dot(x, y)) / math.Sqrt(float64(p.words[a].square*p.words[b].square)+1e-9))
}

func commonPrefix(a, b string) (n int) {
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}
