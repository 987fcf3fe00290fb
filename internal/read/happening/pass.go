package happening

import (
	"cmp"
	"slices"

	"thence/document"
	"thence/internal/model/chronicle"
	"thence/internal/nn"
)

// Statuses are the classes of the network's status head.
var Statuses = [chronicle.Statuses]document.Status{
	document.Happened, document.Ongoing, document.Future, document.Negated, document.Hypothetical,
}

// A Pass is one reading of a passage by the network, on one tape.
type Pass struct {
	*Passage
	net  *chronicle.Model
	tape *nn.Tape

	// IsMention has two logits for each word.
	IsMention *nn.Tensor
	// Candidates are the words that may tell of a happening, in order.
	Candidates []int

	chances        []float32 // that each word is a mention
	wordVectors    *nn.Tensor
	mentionVectors *nn.Tensor
	rows, timeRows []int // in mentionVectors, by word and by time
	noTimeRow      int
}

// candidateChance is low, since a word below it can get no line.
const candidateChance = 0.04

// Read runs the layers that all heads share. The wanted words become candidates
// whatever the network thinks of them, as the tagger's events do.
func (p *Passage) Read(t *nn.Tape, net *chronicle.Model, wanted []int) *Pass {
	s := &Pass{Passage: p, net: net, tape: t}
	s.wordVectors = t.Scope(func() *nn.Tensor {
		return net.Words(t, p.last, p.middle, &p.features, p.parse)
	})
	s.IsMention = net.Mention.Forward(t, s.wordVectors)
	s.chooseCandidates(wanted)

	var runs []nn.Run
	var features chronicle.Features
	add := func(run nn.Run) int {
		runs = append(runs, run)
		features.Next()
		return len(runs) - 1
	}
	s.rows, s.timeRows = slices.Repeat([]int{none}, len(p.words)), make([]int, len(p.times))
	s.noTimeRow = add(nn.Run{Hi: len(p.words)}) // It stands for the passage as a whole, too.
	features.Add("passage", chronicle.Bucket(p.writing()))
	s.timeRows[p.writing()] = add(nn.Run{})
	features.Add("writing", chronicle.Flag(p.times[p.writing()].known))
	earlier, all := map[int]int{}, map[int]int{}
	for _, w := range s.Candidates {
		all[p.words[w].lemma]++
	}
	for i, next := 0, 0; i < len(p.words); i++ {
		w := &p.words[i]
		if w.time != none && p.times[w.time].words.Lo == i {
			s.timeRows[w.time] = add(p.times[w.time].words)
			p.describeTime(&features, w.time)
			p.describePlace(&features, i)
		}
		if next < len(s.Candidates) && s.Candidates[next] == i {
			s.rows[i], next = add(nn.Run{Lo: i, Hi: i + 1}), next+1
			features.Add("repeats", min(earlier[w.lemma], 3), min(all[w.lemma]-earlier[w.lemma]-1, 3))
			p.describePlace(&features, i)
			earlier[w.lemma]++
		}
	}
	s.mentionVectors = net.Mentions(t, s.wordVectors, runs, &features)
	return s
}

// chooseCandidates adds at most a sixth of the words to the events,
// which bounds the cost even before it is trained.
func (s *Pass) chooseCandidates(wanted []int) {
	var likely []int
	for i, w := range s.words {
		s.chances = append(s.chances, chance(s.IsMention.Row(i)))
		if w.event != nil {
			s.Candidates = append(s.Candidates, i)
		} else if s.chances[i] >= candidateChance && w.time == none && !isMark(w.Text) {
			likely = append(likely, i)
		}
	}
	slices.SortStableFunc(likely, func(a, b int) int { return cmp.Compare(s.chances[b], s.chances[a]) })
	s.Candidates = slices.Concat(s.Candidates, likely[:min(len(likely), 1+len(s.words)/6)], wanted)
	slices.Sort(s.Candidates)
	s.Candidates = slices.Compact(s.Candidates)
}

// chance is that of the second of two classes.
func chance(logits []float32) float32 { return nn.Probabilities(logits)[1] }

func (p *Passage) describePlace(f *chronicle.Features, i int) {
	w, sentence := &p.words[i], p.sentenceOf(i)
	opens := sentence.Lo == 0 || p.words[sentence.Lo-1].paragraph != w.paragraph
	f.Add("opens", chronicle.Flag(opens))
	f.Add("from start", min(chronicle.Bucket(w.sentence/2), 3))
	f.Add("to end", min(chronicle.Bucket(len(p.parse.Sentences)-1-w.sentence), 4))
}

// IsCandidate reports whether the heads for mentions can read the word.
func (s *Pass) IsCandidate(w int) bool { return s.rows[w] != none }

// IsLikely reports whether a word is an event, or may well be a mention.
func (s *Pass) IsLikely(w int) bool { return s.words[w].event != nil || s.chances[w] >= leastMention }

// Classify returns a row of each head's logits for each candidate.
func (s *Pass) Classify() (worth, lead, status *nn.Tensor) {
	rows := make([]int, len(s.Candidates))
	for i, w := range s.Candidates {
		rows[i] = s.rows[w]
	}
	t := s.tape
	h := t.Dropout(t.Gather(s.mentionVectors, rows), s.net.Dropout)
	return s.net.Worth.Forward(t, h), s.net.Lead.Forward(t, h), s.net.Status.Forward(t, h)
}

// A Poll is one softmax for each of some words, over its options.
type Poll[T any] struct {
	Scores  *nn.Tensor // one value for each option, row by row
	Options []T
	Runs    []nn.Run // of options
}

// Chances returns the options of the i'th word, and the chance of each.
func (p Poll[T]) Chances(i int) ([]T, []float32) {
	run := p.Runs[i]
	return p.Options[run.Lo:run.Hi], nn.Probabilities(p.Scores.Values()[run.Lo:run.Hi])
}
