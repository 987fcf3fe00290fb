package score

import (
	"cmp"
	"slices"

	"thence/document"
)

// Extents are the TempEval-3 scores for finding spans, matched one to one.
type Extents struct {
	Strict  Counts // the spans are identical
	Relaxed Counts // the spans overlap
}

// Events are the TempEval-3 scores for events, summed over the documents added.
type Events struct {
	Extents
	Class Counts // the spans overlap and the classes are equal
}

// Add scores the events of one document.
func (s *Events) Add(gold, predicted []document.Event) {
	matches := match(&s.Extents, gold, predicted, eventSpan)
	if len(gold) > 0 && gold[0].Class == "" { // Some corpora give no classes.
		return
	}
	for _, m := range matches {
		s.Class.Correct += count(m.gold.Class == m.predicted.Class)
	}
	s.Class.Gold, s.Class.Predicted = s.Class.Gold+len(gold), s.Class.Predicted+len(predicted)
}

// Times are the TempEval-3 scores for time expressions, summed over the documents added.
type Times struct {
	Extents
	Type  Counts // the spans overlap and the types are equal
	Value Counts // the spans overlap and the values are the same string
}

// Add scores the time expressions of one document.
func (s *Times) Add(gold, predicted []document.Time) {
	for _, m := range match(&s.Extents, gold, predicted, timeSpan) {
		s.Type.Correct += count(m.gold.Type == m.predicted.Type)
		s.Value.Correct += count(m.gold.Value == m.predicted.Value)
	}
	s.Type.Gold, s.Type.Predicted = s.Relaxed.Gold, s.Relaxed.Predicted
	s.Value.Gold, s.Value.Predicted = s.Relaxed.Gold, s.Relaxed.Predicted
}

func eventSpan(e document.Event) document.Span { return e.Span }
func timeSpan(t document.Time) document.Span   { return t.Span }

type pair[T any] struct{ gold, predicted T }

// match pairs identical spans, and then each gold span that is left with the
// first free one that overlaps it. It adds the counts to s.
func match[T any](s *Extents, gold, predicted []T, span func(T) document.Span) []pair[T] {
	inTextOrder := func(a, b T) int {
		return cmp.Or(cmp.Compare(span(a).Start, span(b).Start), cmp.Compare(span(a).End, span(b).End))
	}
	left := slices.SortedStableFunc(slices.Values(gold), inTextOrder)
	free := slices.SortedStableFunc(slices.Values(predicted), inTextOrder)

	strict, left, free := sweep(left, free, inTextOrder)
	loose, _, _ := sweep(left, free, func(a, b T) int {
		if span(a).Overlaps(span(b)) {
			return 0
		}
		return inTextOrder(a, b)
	})
	s.Strict = Counts{s.Strict.Correct + len(strict), s.Strict.Predicted + len(predicted), s.Strict.Gold + len(gold)}
	s.Relaxed = Counts{s.Relaxed.Correct + len(strict) + len(loose), s.Strict.Predicted, s.Strict.Gold}
	return append(strict, loose...)
}

// sweep walks two sorted lists, and returns the pairs that compare equal and what is left of each.
func sweep[T any](gold, predicted []T, compare func(a, b T) int) (pairs []pair[T], goldLeft, predictedLeft []T) {
	for len(gold) > 0 && len(predicted) > 0 {
		switch order := compare(gold[0], predicted[0]); {
		case order < 0:
			goldLeft, gold = append(goldLeft, gold[0]), gold[1:]
		case order > 0:
			predictedLeft, predicted = append(predictedLeft, predicted[0]), predicted[1:]
		default:
			pairs = append(pairs, pair[T]{gold[0], predicted[0]})
			gold, predicted = gold[1:], predicted[1:]
		}
	}
	return pairs, append(goldLeft, gold...), append(predictedLeft, predicted...)
}
