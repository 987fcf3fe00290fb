package happening

import (
	"thence/internal/model/chronicle"
	"thence/internal/nn"
)

// orderPartners is how many of the mentions that follow it each is put in order with.
const orderPartners = 12

// Order asks, of pairs of the given candidates, whether the one that is told
// first also starts first. It returns two logits for each pair, or nil if there is none.
func (s *Pass) Order(mentions []int) (logits *nn.Tensor, asked [][2]int) {
	var pairs chronicle.Pairs
	for i, first := range mentions {
		pairs.Open()
		a, above := &s.words[first], s.ancestors(first)
		for n, second := range mentions[i+1 : min(len(mentions), i+1+orderPartners)] {
			b := &s.words[second]
			pairs.Pair(s.rows[first], s.rows[second])
			asked = append(asked, [2]int{first, second})
			pairs.Add("apart", chronicle.Bucket(b.sentence-a.sentence), chronicle.Bucket(b.paragraph-a.paragraph))
			pairs.Add("between", chronicle.Bucket(n))
			if len(a.ties) > 0 && len(b.ties) > 0 {
				pairs.Add("dates", s.against(a.ties[0].Time, b.ties[0].Time))
			}
			if a.sentence == b.sentence {
				way := s.path(above, second)
				pairs.Add("steps", way.up, way.down)
				pairs.Add("turn", way.upRel, way.downRel)
				pairs.Add("opens", s.childLemma(way.branch, "mark"), s.childLemma(way.branch, "case"))
				pairs.Add("opened", s.childLemma(first, "mark"), s.childLemma(first, "case"))
			}
		}
	}
	if asked == nil {
		return nil, nil
	}
	return s.net.Order.Score(s.tape, s.mentionVectors, s.mentionVectors, &pairs, s.net.Precedes), asked
}
