package happening

import (
	"math"
	"slices"
	"strings"

	"thence/document"
	"thence/internal/nn"
	"thence/internal/read/people"
)

// MaxWords is the most words in a line.
const MaxWords = 25

// binding is the cost of a cut within a name or a number, and the gain of a word that is needed.
const binding = 1000

// A draft is the choice of the words of one mention's line.
type draft struct {
	*Passage
	mention int
	offered []int                      // the words that may be in it
	keep    []float64                  // the score of each
	skip    func(from, to int) float64 // of leaving out those between two
	cut     []float64                  // what is added for a gap that starts or ends before each, or at the end
	kept    []int
}

func (s *Pass) judgeLines(words []int, verdicts []Verdict) {
	scores := s.Lines(words)
	drafts := make([]*draft, len(words))
	for i, lattice := range scores.Lattices {
		d := &draft{Passage: s.Passage, mention: words[i], offered: scores.Offered(i), cut: make([]float64, lattice.Len()+1)}
		d.skip = func(from, to int) float64 { return scores.Skip(lattice, from, to) }
		for w := range lattice.Len() {
			d.keep = append(d.keep, scores.Keep(lattice, w))
		}
		d.bind()
		if !verdicts[i].isDated() {
			d.keepTimes()
		}
		d.choose(generosity)
		drafts[i] = d
	}
	names := s.judgeNames(drafts)
	for i, d := range drafts {
		v := &verdicts[i]
		v.line = d.spell(names)
		for step := 0.1; len(strings.Fields(v.line)) > MaxWords && step < 4*binding; step *= 1.4 {
			d.choose(generosity - step)
			v.line = d.spell(names)
		}
		for _, w := range d.kept {
			v.kept = append(v.kept, s.words[w].Start)
			if name, ok := names[w]; ok && s.MayStandForName(w) {
				v.references = append(v.references, people.Reference{Word: s.words[w].Span, Name: name})
			}
		}
		options, chances := scores.Source.Chances(i)
		if best := nn.ArgMax(chances); options[best] != d.mention && chances[best] >= sureSource {
			v.source = d.spellSource(options[best], names)
		}
	}
}

func logOdds(logits []float32) float64 { return float64(logits[1] - logits[0]) }

// bind forbids cuts within words, names, numbers, times and counts.
func (d *draft) bind() {
	for i := 1; i < len(d.offered); i++ {
		first, second := d.offered[i-1], d.offered[i]
		a, b := &d.words[first], &d.words[second]
		isNext := second == first+1
		switch {
		case a.time != none && a.time == b.time,
			a.phrase.Overlaps(b.Span) && !a.phrase.Overlaps(d.words[d.mention].Span),
			isNext && d.isGlued(first, second), second == first+2 && d.isGlued(first, first+1) && d.isGlued(first+1, second) && !strings.ContainsAny(d.words[first+1].Text, "—–(["),
			a.time == none && b.time == none && isNext && (a.POS == "PROPN" && b.Rel == "flat" || d.isFigure(first) && d.isFigure(second)),
			a.time == none && isNext && a.Rel == "nummod" && a.head == second:
			d.cut[i] = -binding
		}
	}
}

// isFigure reports whether a word is part of a number, as all of "two to three hundred" are.
func (p *Passage) isFigure(w int) bool {
	isNumber := func(w int) bool { return w >= 0 && w < len(p.words) && p.words[w].POS == "NUM" }
	return isNumber(w) || p.words[w].Tag == "$" || isNumber(w-1) && isNumber(w+1) && (p.words[w].Lemma == "to" || p.words[w].Lemma == "or")
}

// keepTimes is for times that the calendar cannot place. Only the line can
// show "on Monday" or "two days later".
func (d *draft) keepTimes() {
	const longest, gain = 8, 3
	above := d.ancestors(d.mention)
	for _, w := range d.offered {
		at := &d.words[w]
		if at.time == none || d.times[at.time].head != w || d.times[at.time].known {
			continue
		}
		way := d.path(above, w)
		if way.events > 0 || way.up > 0 || way.down > 3 {
			continue
		}
		var phrase []int
		for i, other := range d.offered {
			if d.path(above, other).branch == way.branch {
				phrase = append(phrase, i)
			}
		}
		for _, i := range phrase[:len(phrase)*min(1, longest/len(phrase))] {
			d.keep[i] = max(d.keep[i], 0) + gain
		}
	}
}

// choose finds the best words, with bonus added to each. They include the
// mention, and what denies any of them.
func (d *draft) choose(bonus float64) {
	needed := []int{d.mention}
	for {
		d.kept = d.best(bonus, needed)
		before := len(needed)
		for _, w := range d.kept {
			for _, c := range d.words[w].children {
				if isNegation(d.words[c].Lemma) && !slices.Contains(d.kept, c) && !slices.Contains(needed, c) {
					needed = append(needed, c)
				}
			}
		}
		if len(needed) == before {
			break
		}
	}
	d.dropBrokenCounts()
}

// dropBrokenCounts takes out what is left of "two days after" once its clause is
// cut, and all of it from the line of that very clause.
func (d *draft) dropBrokenCounts() {
	var broken []document.Span
	for _, w := range d.offered {
		at := &d.words[w]
		isMisplaced := at.head == d.mention && at.Rel == "mark" && w < d.mention && at.End == at.phrase.End
		if at.phrase.End > 0 && !at.phrase.Overlaps(d.words[d.mention].Span) && (isMisplaced || !slices.Contains(d.kept, w)) {
			broken = append(broken, at.phrase)
		}
	}
	d.kept = slices.DeleteFunc(d.kept, func(w int) bool { return slices.Contains(broken, d.words[w].phrase) })
}

// best is Viterbi's algorithm, over the steps from one kept word to the next.
func (d *draft) best(bonus float64, needed []int) (kept []int) {
	n := len(d.offered)
	scores, previous := make([]float64, n+2), make([]int, n+2) // by place from -1
	for to, earliest := 0, -1; to <= n; to++ {
		scores[to+1] = math.Inf(-1)
		for from := earliest; from < to; from++ {
			score := scores[from+1]
			if to > from+1 {
				score += d.skip(from, to) + d.cut[from+1] + d.cut[to]
			}
			if score > scores[to+1] || from == earliest {
				scores[to+1], previous[to+1] = score, from
			}
		}
		if to < n {
			if scores[to+1] += d.keep[to] + bonus; slices.Contains(needed, d.offered[to]) {
				earliest = to
			}
		}
	}
	for i := previous[n+1]; i >= 0; i = previous[i+1] {
		kept = append(kept, d.offered[i])
	}
	slices.Reverse(kept)
	return kept
}

// judgeNames returns the name that stands for each word that needs one.
func (s *Pass) judgeNames(drafts []*draft) map[int]document.Span {
	var words []int
	for _, d := range drafts {
		words = append(words, slices.DeleteFunc(slices.Clone(d.kept), func(w int) bool {
			return !s.MayStandForName(w) && (w != d.mention || !s.LacksSubject(w))
		})...)
	}
	slices.Sort(words)
	if words = slices.Compact(words); len(words) == 0 {
		return nil
	}
	names, poll := map[int]document.Span{}, s.Names(words)
	for i, w := range words {
		options, chances := poll.Chances(i)
		// The forms of one name vote together.
		votes, lastOf := map[int]float32{}, func(name document.Span) int { return s.words[s.Words(name).Hi-1].lemma }
		for n := 1; n < len(options); n++ {
			votes[lastOf(options[n])] += chances[n]
		}
		best := 0
		for n := 1; n < len(options); n++ {
			if votes[lastOf(options[n])] >= sureName && (best == 0 || chances[n] > chances[best]) {
				best = n
			}
		}
		if best > 0 {
			names[w] = options[best]
		}
	}
	return names
}
