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
	for _, m := range mentions {
		pairs.Open()
		sentence, above := s.sentenceOf(m), s.ancestors(m)
		lo, hi := max(sentence.Lo, m-lineReach), min(sentence.Hi, m+lineReach+1)
		marks, sizes, timed := 0, map[int]int{}, map[int]bool{}
		paths := make([]path, hi-lo)
		for w := lo; w < hi; w++ {
			way := s.path(above, w)
			paths[w-lo], timed[way.branch] = way, timed[way.branch] || s.words[w].time != none
			sizes[way.branch]++
			marks -= chronicle.Flag(w < m && s.isBreak(w))
		}
		for w := lo; w < hi; w++ {
			if isMark(s.words[w].Text) && w != m {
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
	t := s.tape
	read := s.net.Lines(t, s.mentionVectors, s.wordVectors, &pairs)
	return LineScores{s.net.Keep.Forward(t, read), s.net.Cut.Forward(t, read), Poll[int]{s.net.Source.Forward(t, read), pairs.Right, pairs.Runs}}
}

// isBreak reports whether a word is a mark that parts phrases.
func (p *Passage) isBreak(w int) bool {
	return isMark(p.words[w].Text) && !(p.isGlued(w-1, w) && p.isGlued(w, w+1))
}
