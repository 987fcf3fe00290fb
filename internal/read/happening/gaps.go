package happening

import (
	"thence/internal/model/chronicle"
	"thence/internal/nn"
)

// gaps are the stretches of one sentence that a line may leave out. Whether what
// is left still reads well depends little on the line, so its lines share them.
type gaps struct {
	words []int // that a line may have
	rows  []int // by the places in words before and after a gap, from -1 to len(words)
}

func (g gaps) at(from, to int) *int { return &g.rows[(from+1)*(len(g.words)+2)+to+1] }

// offerGaps adds a pair for each gap among some words of one sentence.
func (p *Passage) offerGaps(pairs *chronicle.Pairs, words []int) gaps {
	n, sentence := len(words), p.sentenceOf(words[0])
	g := gaps{words, make([]int, (n+2)*(n+2))}
	for from := -1; from < n; from++ {
		pairs.Open()
		for to := from + 2; to <= n; to++ {
			gap, left, right := sentence, words[max(0, from)], words[min(to, n-1)]
			switch {
			case from < 0 && to == n, from >= 0 && to < n && right-left > lineReach:
				continue
			case from < 0:
				gap.Hi, left = right, right
			case to == n:
				gap.Lo, right = left+1, left
			default:
				gap = nn.Run{Lo: left + 1, Hi: right}
			}
			*g.at(from, to) = len(pairs.Left)
			pairs.Pair(left, right)
			p.describeGap(&pairs.Features, gap, &p.words[left], &p.words[right], chronicle.Flag(from < 0)+2*chronicle.Flag(to == n))
		}
	}
	return g
}

// describeGap tells what a gap takes out of the tree, and what it joins. Its
// place is 0 within a line, and otherwise says which end it is at.
func (p *Passage) describeGap(f *chronicle.Features, gap nn.Run, left, right *word, place int) {
	isInside := func(w int) bool { return gap.Lo <= w && w < gap.Hi }
	var tops, firstTop, lastTop, orphans, orphan, verbs, times int
	for i := gap.Lo; i < gap.Hi; i++ {
		w := &p.words[i]
		if w.isMark {
			continue
		}
		if w.head == i || !isInside(w.head) {
			if tops, lastTop = tops+1, w.rel; tops == 1 {
				firstTop = w.rel
			}
		}
		for _, c := range w.children {
			if !isInside(c) && !p.words[c].isMark {
				orphans, orphan = orphans+1, p.words[c].rel
			}
		}
		verbs, times = verbs+chronicle.Flag(w.event != nil), times+chronicle.Flag(w.time != none)
	}
	side := func(w *word) int { return chronicle.Flag(w.head >= gap.Lo) + chronicle.Flag(w.head >= gap.Hi) }
	f.Add("tops", place, min(tops, 3), min(orphans, 2), firstTop)
	f.Add("orphan", place, lastTop, orphan)
	f.Add("tags", place, left.tag, right.tag)
	f.Add("left", place, left.rel, side(left), chronicle.Flag(left.head == right.head))
	f.Add("right", place, right.rel, side(right), chronicle.Flag(right.head == left.index))
	f.Add("edges", place, p.words[gap.Lo].pos, p.words[gap.Hi-1].pos, chronicle.Flag(left.bracketed != right.bracketed || left.quoted != right.quoted))
	f.Add("holds", place, chronicle.Bucket(gap.Hi-gap.Lo), min(verbs, 2), min(times, 1))
}
