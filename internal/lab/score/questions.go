package score

import (
	"math"
	"slices"

	"thence/document"
	"thence/internal/lab/corpus"
)

// QuestionParts is how many parts a question counts for in Questions.F1, since
// a Tally holds whole numbers. The rounding moves a score by 0.005 at most.
const QuestionParts = 10_000

// consistent is the F1 that every question of a group must reach for C and Cp.
const consistent = 0.8

// Questions are TORQUE's measures. Each is the F1 of its Counts, so that the
// Tally of each document can go to Bootstrap.
type Questions struct {
	// F1 is the mean over questions of the best F1 against any one annotator.
	F1 Counts
	// EM counts the questions whose answer is exactly some annotator's.
	EM Counts
	// C counts the consistent bundles among those of two or more questions.
	C Counts
	// Cp counts the consistent passages.
	Cp Counts
}

// Add scores the answers to the questions of passages. Questions whose answers
// are withheld count for nothing.
func (s *Questions) Add(passages []corpus.Passage, predicted corpus.Predictions) {
	for _, p := range passages {
		worst := math.Inf(1)
		for _, bundle := range p.Bundles {
			worst = min(worst, s.addBundle(bundle, predicted))
		}
		if !math.IsInf(worst, 1) {
			s.Cp.addAnswer(worst >= consistent)
		}
	}
}

// addBundle returns the lowest F1 of a question, or infinity if none was scored.
func (s *Questions) addBundle(bundle corpus.Bundle, predicted corpus.Predictions) float64 {
	worst, scored := math.Inf(1), 0
	for _, q := range bundle {
		if len(q.Gold) == 0 {
			continue
		}
		best := 0.0
		for _, gold := range q.Gold {
			best = max(best, answerF1(gold, predicted[q.ID]))
		}
		s.F1.Correct += int(math.Round(best * QuestionParts))
		s.F1.Predicted += QuestionParts
		s.F1.Gold += QuestionParts
		s.EM.addAnswer(best == 1)
		worst, scored = min(worst, best), scored+1
	}
	if scored > 1 {
		s.C.addAnswer(worst >= consistent)
	}
	return worst
}

// answerSlack is how much longer than a gold event a span may be and still find
// it. Tokenizers differ, but a whole sentence has found nothing.
const answerSlack = 40

func answerF1(gold, predicted []document.Span) float64 {
	if len(gold)+len(predicted) == 0 {
		return 1
	}
	finds := func(p, g document.Span) bool { return p.Overlaps(g) && p.End-p.Start <= g.End-g.Start+answerSlack }
	right, found := 0, 0
	for _, p := range predicted {
		right += count(slices.ContainsFunc(gold, func(g document.Span) bool { return finds(p, g) }))
	}
	for _, g := range gold {
		found += count(slices.ContainsFunc(predicted, func(p document.Span) bool { return finds(p, g) }))
	}
	return 2 * float64(min(right, found)) / float64(len(gold)+len(predicted))
}
