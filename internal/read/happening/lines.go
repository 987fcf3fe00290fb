package happening

import (
	"sort"

	"thence/internal/model/chronicle"
)

// lineReach bounds the words on each side of a mention that its line may use.
const lineReach = 48

// Lines are the ways to make a line for each of some mentions.
type Lines struct {
	chronicle.LineScores
	Lattices []chronicle.Lattice
	// Source polls the words of each for who makes the claim. The mention itself says that no one does.
	Source Poll[int]
}

// Offered returns the words of the i'th lattice.
func (l Lines) Offered(i int) []int { return l.Source.Options[l.Lattices[i].Lo:l.Lattices[i].Hi] }

// Lines asks which words make the line of each of the given candidates.
// Punctuation is not asked about: it follows the words beside it.
func (s *Pass) Lines(mentions []int) (lines Lines) {
	var pairs, skips chronicle.Pairs
	isOffered := func(w int) bool { return !s.words[w].isMark || s.IsCandidate(w) }
	bySentence := map[int]gaps{}
	for _, m := range mentions {
		g, known := bySentence[s.words[m].sentence]
		if !known {
			var words []int
			for w, sentence := 0, s.sentenceOf(m); sentence.Lo+w < sentence.Hi; w++ {
				if isOffered(sentence.Lo + w) {
					words = append(words, sentence.Lo+w)
				}
			}
			g = s.offerGaps(&skips, words)
			bySentence[s.words[m].sentence] = g
		}
		lo, hi := sort.SearchInts(g.words, m-lineReach), sort.SearchInts(g.words, m+lineReach+1)
		s.offerWords(&pairs, m, g.words[lo:hi])
		lines.Lattices = append(lines.Lattices, chronicle.Lattice{
			Run: pairs.Runs[len(pairs.Runs)-1], Mention: sort.SearchInts(g.words, m) - lo,
			Gap: func(from, to int) int {
				if from < 0 {
					return *g.at(-1, lo+to)
				} else if to == hi-lo {
					return *g.at(lo+from, len(g.words))
				}
				return *g.at(lo+from, lo+to)
			},
		})
	}
	lines.LineScores, lines.Source.Scores = s.net.Lines(s.tape, s.mentionVectors, s.wordVectors, &pairs, &skips)
	lines.Source.Options, lines.Source.Runs = pairs.Right, pairs.Runs
	return lines
}

// offerWords pairs the mention m with some words of its sentence.
func (s *Pass) offerWords(pairs *chronicle.Pairs, m int, words []int) {
	pairs.Open()
	above, first := s.ancestors(m), s.sentenceOf(m).Lo
	type branch struct{ size, times int }
	branches, paths := make([]branch, s.sentenceOf(m).Hi-first), make([]path, len(words))
	breaks := make([]int, len(words)) // before each word
	for i, w := range words {
		paths[i] = s.path(above, w)
		b := &branches[paths[i].branch-first]
		b.size, b.times = b.size+1, b.times+chronicle.Flag(s.words[w].time != none)
		if i > 0 {
			breaks[i] = breaks[i-1] + chronicle.Flag(s.isBreak(w-1))
		}
	}
	own := breaks[sort.SearchInts(words, m)]
	for i, w := range words {
		way, b := paths[i], branches[paths[i].branch-first]
		pairs.Pair(s.rows[m], w)
		pairs.Add("place", chronicle.Bucket(w-m))
		pairs.Add("marks", max(-4, min(breaks[i]-own, 4)), chronicle.Flag(i > 0 && breaks[i] > breaks[i-1]))
		pairs.Add("steps", way.up, way.down, way.events)
		pairs.Add("up", min(way.up, 2), way.upRel, min(way.down, 1))
		pairs.Add("down", min(way.up, 2), way.downRel, chronicle.Flag(w < m))
		pairs.Add("turn", way.upRel, way.downRel)
		pairs.Add("branch", chronicle.Bucket(b.size), min(b.times, 1), min(way.up, 1))
		pairs.Add("rivals", int(4*s.chances[way.branch]), int(4*s.chances[way.top]), min(way.up, 1), min(way.down, 1))
		pairs.Add("length", chronicle.Bucket(len(words)/4))
	}
}

// isBreak reports whether a word is a mark that parts phrases.
func (p *Passage) isBreak(w int) bool {
	return p.words[w].isMark && (!p.isGlued(w-1, w) || !p.isGlued(w, w+1))
}
