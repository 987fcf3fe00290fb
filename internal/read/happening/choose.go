package happening

import (
	"math"
	"slices"
	"strings"

	"thence/document"
	"thence/internal/model/chronicle"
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
	mention   int
	offered   []int     // the words that may be in it
	keep, cut []float64 // the log odds of each
	kept      []int
}

func (s *Pass) judgeLines(words []int, verdicts []Verdict) {
	scores := s.Lines(words)
	drafts := make([]*draft, len(words))
	for i, run := range scores.Source.Runs {
		d := &draft{Passage: s.Passage, mention: words[i], offered: scores.Source.Options[run.Lo:run.Hi]}
		for row := run.Lo; row < run.Hi; row++ {
			d.keep, d.cut = append(d.keep, logOdds(scores.Keep.Row(row))), append(d.cut, cutWeight*logOdds(scores.Cut.Row(row)))
		}
		d.bind()
		if !verdicts[i].window(sureDate).isClosed() {
			d.keepTimes()
		}
		d.choose(generosity)
		drafts[i] = d
	}
	names := s.judgeNames(drafts)
	for i, d := range drafts {
		v := &verdicts[i]
		v.line = d.spell(names)
		for step := 0.2; len(strings.Fields(v.line)) > MaxWords && step < 4*binding; step *= 1.4 {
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

// keepTimes is for an event that the calendar cannot place. Only its line can
// show "on Monday" or "two days later".
func (d *draft) keepTimes() {
	const longest, gain = 8, 6
	above := d.ancestors(d.mention)
	for _, w := range d.offered {
		at := &d.words[w]
		if at.time == none || d.times[at.time].head != w {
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
			d.keep[i], d.cut[i] = max(d.keep[i], 0)+gain, min(d.cut[i], 0)
		}
	}
}

// choose finds the best words, with bonus added to each. They include the
// mention, its subject if the parse has one, and what denies any of them.
func (d *draft) choose(bonus float64) {
	needed := []int{d.mention}
	for {
		d.kept = d.best(bonus, needed)
		before := len(needed)
		if subject := d.subjectOf(d.mention); subject != none && !d.hasSubject(d.kept) && !slices.Contains(needed, subject) {
			for w, phrase := 0, d.nounPhrase(subject); phrase.Lo+w < phrase.Hi; w++ {
				needed = append(needed, phrase.Lo+w)
			}
		}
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
	for i := len(d.kept) - 1; i >= 0; i-- {
		if d.dangles(i) && !slices.Contains(needed, d.kept[i]) {
			d.kept = slices.Delete(d.kept, i, i+1)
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

// subjectOf returns the subject that stands before a verb, or before the first
// of its list, or none. That of a relative clause is the noun that it follows.
func (p *Passage) subjectOf(verb int) int {
	for _, w := range p.ancestors(verb) {
		at, subject := &p.words[w], p.child(w, "nsubj")
		switch {
		case subject != none && at.Rel == "acl:relcl" && strings.HasPrefix(p.words[subject].Tag, "W"), subject == none && at.Rel == "acl" && at.head < w:
			return at.head
		case subject != none && subject < verb:
			return subject
		case subject != none || at.POS != "VERB" || at.Rel != "conj":
			return none
		}
	}
	return none
}

// dangles reports whether kept[i] is a little word that leads up to what is cut: "merged with".
func (d *draft) dangles(i int) bool {
	w := &d.words[d.kept[i]]
	if w.POS == "AUX" && w.head != d.mention && w.index < d.mention && !slices.Contains(d.kept, w.head) {
		// The mention may share another verb's "was", unless it has its own.
		own := d.child(d.mention, "aux")
		return own != none && slices.Contains(d.kept, own) && d.words[own].Tag != "VBN" && d.words[own].Tag != "VB" && d.words[own].Tag != "VBG"
	}
	leadsOn := slices.Contains([]string{"DT", "IN", "CC", "TO", "PRP$", "WDT"}, w.Tag) && w.head > w.index && !slices.Contains(d.kept, w.head)
	return leadsOn && (i+1 == len(d.kept) || d.kept[i+1] > w.index+2) && !d.isGlued(w.index-1, w.index)
}

// best is Viterbi's algorithm over two states: a word is out, or in.
func (d *draft) best(bonus float64, needed []int) (kept []int) {
	score, changed := [2]float64{0, math.Inf(-1)}, make([][2]bool, len(d.offered))
	for i, w := range d.offered {
		was := score
		for state := range score {
			if turn := was[1-state] + d.cut[i]; turn > was[state] {
				score[state], changed[i][state] = turn, true
			}
		}
		if score[1] += d.keep[i] + bonus; slices.Contains(needed, w) {
			score[0] = math.Inf(-1)
		}
	}
	in := score[1] > score[0]
	for i, w := range slices.Backward(d.offered) {
		if in {
			kept = append(kept, w)
		}
		in = in != changed[i][chronicle.Flag(in)]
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
