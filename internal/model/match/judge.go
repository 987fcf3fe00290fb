package match

import (
	"cmp"
	"slices"

	"thence/internal/nn"
	"thence/internal/nn/kernel"
)

// mostHeard is how many candidates the encoder reads for a phrase, which bounds what that costs.
const mostHeard = 8

// The judge knows so many likenesses of a phrase and a line, each by itself and
// against the best candidate's, and then how short the phrase is and how few are heard.
const (
	likenesses    = 6
	judgeFeatures = 2*likenesses + 2
	judgeHidden   = 16
)

// A judge revises the scores of the best few candidates by what the encoder makes of whole lines.
type judge struct{ direct, hidden, out nn.Linear }

func newJudge(b nn.Builder) judge {
	return judge{b.Linear("direct", judgeFeatures, 1), b.Linear("hidden", judgeFeatures, judgeHidden), b.Projection("out", judgeHidden, 1)}
}

// A Hearing is the candidates that go to the judge for a phrase, with what it is told of them.
type Hearing struct {
	Among    []int
	odds     rows // the first score of each, less that for none
	features rows
}

// Hear scores the candidates by their words, and has the encoder read the phrase
// and the best lines. There must be a word and a candidate.
func (x *Index) Hear(phrase []string) (h Hearing) {
	const hopeless = 8 // below the best logit
	t := nn.NewTape(nn.Mode{Threads: 1})
	defer t.Release()
	q := x.Shortlist(t, phrase)
	logits := x.Logits(t, q).Values()
	odds := func(i int) float32 { return logits[i] + x.candidates[q.Among[i]].prior - logits[len(q.Among)] }
	best := upTo(len(q.Among))
	slices.SortStableFunc(best, func(a, b int) int { return cmp.Compare(odds(b), odds(a)) })
	for _, i := range best[:min(len(best), mostHeard)] {
		if odds(i) >= odds(best[0])-hopeless {
			h.Among, h.odds = append(h.Among, q.Among[i]), append(h.odds, odds(i))
		}
	}
	asked := x.read(t, phrase, h.Among)
	alike, most := make([][likenesses]float32, len(h.Among)), [likenesses]float32{}
	for n, i := range h.Among {
		alike[n] = x.candidates[i].likeness(t.Dense(asked, x.candidates[i].read, nil), h.odds[n])
		for f, value := range alike[n] {
			if n == 0 || value > most[f] {
				most[f] = value
			}
		}
	}
	for _, values := range alike {
		for f, value := range values {
			h.features = append(h.features, value, value-most[f])
		}
		h.features = append(h.features, 2/float32(len(phrase)), 1/float32(len(h.Among)))
	}
	return h
}

// read returns the encoder's rows for a phrase, and keeps those for the lines of some candidates.
func (x *Index) read(t *nn.Tape, phrase []string, among []int) *nn.Tensor {
	fresh, texts := slices.DeleteFunc(slices.Clone(among), func(i int) bool { return x.candidates[i].read != nil }), [][]string{phrase}
	for _, i := range fresh {
		texts = append(texts, x.candidates[i].line)
	}
	encoded := x.model.Encode(texts)
	for n, i := range fresh {
		unit := t.UnitRows(encoded[n+1])
		x.candidates[i].read = nn.Constant(unit.Rows, unit.Cols, slices.Clone(unit.Values()))
	}
	return t.UnitRows(encoded[0])
}

// likeness sums up the cosines of a phrase's rows with those of c's line.
func (c *candidate) likeness(cosines *nn.Tensor, odds float32) [likenesses]float32 {
	const middle, spread, oddsSpread = 0.45, 6, 3
	asked, told := cosines.Rows-1, cosines.Cols-1
	sought, found := make([]float32, asked), make([]float32, told)
	for i := range sought {
		row := cosines.Row(i)[:told]
		sought[i] = slices.Max(row)
		for j, cosine := range row {
			found[j] = max(found[j], cosine)
		}
	}
	values := [likenesses]float32{
		cosines.Row(asked)[told], kernel.Sum(sought) / float32(asked), slices.Min(sought), kernel.Sum(found) / float32(told), found[c.head],
	}
	kernel.Affine(values[:], values[:], spread, -middle*spread)
	values[likenesses-1] = odds / oddsSpread
	return values
}

// Judge returns one column. For each hearing in turn it has a logit for each
// candidate, and then one for none of them.
func (m *Model) Judge(t *nn.Tape, hearings ...Hearing) *nn.Tensor {
	var odds, features rows
	var order []int
	for _, h := range hearings {
		for n := range h.Among {
			order = append(order, 1+len(odds)+n)
		}
		odds, features, order = append(odds, h.odds...), append(features, h.features...), append(order, 0)
	}
	j, x := m.judge, features.tensor(judgeFeatures)
	scores := t.Add(odds.tensor(1), j.direct.Forward(t, x), j.out.Forward(t, j.hidden.ForwardGELU(t, x)))
	return t.Gather(t.Stack(rows{0}.tensor(1), scores), order)
}

// Match returns the candidates that a phrase may mean, with a logit for each
// and then one for none of them.
func (x *Index) Match(phrase []string) (among []int, logits []float32) {
	if len(phrase) == 0 || len(x.candidates) == 0 {
		return nil, []float32{0}
	}
	h, t := x.Hear(phrase), nn.NewTape(nn.Mode{Threads: 1})
	defer t.Release()
	return h.Among, slices.Clone(x.model.Judge(t, h).Values())
}
