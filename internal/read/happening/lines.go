package happening

import (
	"thence/internal/model/chronicle"
	"thence/internal/nn"
)

// lineReach bounds the words on each side of a mention that its line may use.
const lineReach = 48

// LineScores are logits for each word that may be in the line of each of some mentions.
type LineScores struct {
	// Keep says whether the word is in the line, and Cut whether that differs
	// from the word before. Each has two logits a word.
	Keep, Cut *nn.Tensor
	// Source polls the words for who makes the claim. The mention itself says that no one does.
	Source Poll[int]
}

// Lines asks which words make the line of each of the given candidates.
// Punctuation is not asked about: it follows the words beside it.
func (s *Pass) Lines(mentions []int) LineScores {
	var pairs chronicle.Pairs
	sizes, timed, paths := make([]int, len(s.words)), make([]bool, len(s.words)), make([]path, 2*lineReach+1) // the first two by branch
	for _, m := range mentions {
		pairs.Open()
		sentence, above := s.sentenceOf(m), s.ancestors(m)
		lo, hi := max(sentence.Lo, m-lineReach), min(sentence.Hi, m+lineReach+1)
		marks := 0
		clear(sizes[sentence.Lo:sentence.Hi])
		clear(timed[sentence.Lo:sentence.Hi])
		for w := lo; w < hi; w++ {
			way := s.path(above, w)
			paths[w-lo], timed[way.branch] = way, timed[way.branch] || s.words[w].time != none
			sizes[way.branch]++
			marks -= chronicle.Flag(w < m && s.isBreak(w))
		}
		for w := lo; w < hi; w++ {
			if s.words[w].isMark && w != m {
				marks += chronicle.Flag(s.isBreak(w))
				continue
			}
			way := paths[w-lo]
			pairs.Pair(s.rows[m], w)
			pairs.Add("place", chronicle.Bucket(w-m))
			pairs.Add("marks", max(-4, min(marks, 4)), chronicle.Flag(w > lo && s.isBreak(w-1)))
			pairs.Add("steps", way.up, way.down, way.events)
			pairs.Add("up", min(way.up, 2), way.upRel, min(way.down, 1))
			pairs.Add("down", min(way.up, 2), way.downRel, chronicle.Flag(w < m))
			pairs.Add("turn", way.upRel, way.downRel)
			pairs.Add("branch", chronicle.Bucket(sizes[way.branch]), chronicle.Flag(timed[way.branch]), min(way.up, 1))
			pairs.Add("rivals", int(4*s.chances[way.branch]), int(4*s.chances[way.top]), min(way.up, 1), min(way.down, 1))
			pairs.Add("length", chronicle.Bucket((hi-lo)/4))
		}
	}
	keep, cut, source := s.net.Lines(s.tape, s.mentionVectors, s.wordVectors, &pairs)
	return LineScores{keep, cut, Poll[int]{source, pairs.Right, pairs.Runs}}
}

// isBreak reports whether a word is a mark that parts phrases.
func (p *Passage) isBreak(w int) bool {
	return p.words[w].isMark && (!p.isGlued(w-1, w) || !p.isGlued(w, w+1))
}
