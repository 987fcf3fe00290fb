package corpus

import (
	"iter"
	"math"

	"thence/document"
	"thence/internal/model/relation"
)

// A startRange holds the earliest and latest point at which an event can start.
type startRange struct{ earliest, latest float64 }

func anyStart() startRange { return startRange{math.Inf(-1), math.Inf(1)} }

// against returns Before or After if the ranges settle which event starts first, or else "".
func (r startRange) against(other startRange) relation.Label {
	switch {
	case r.latest < other.earliest:
		return relation.Before
	case other.latest < r.earliest:
		return relation.After
	}
	return ""
}

// pairGaps are how many events apart the two of a pair may be. All pairs would
// let the longest texts drown the rest, and far ones repeat each other.
var pairGaps = []int{1, 2, 3, 4, 5, 6, 7, 8, 12, 16, 24, 32, 48, 64}

// boundedPairs yields the ids of the pairs to label where a corpus could order any two events.
func boundedPairs(events []document.Event) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for i, first := range events {
			for _, gap := range pairGaps {
				if i+gap < len(events) && !yield(first.ID, events[i+gap].ID) {
					return
				}
			}
		}
	}
}
