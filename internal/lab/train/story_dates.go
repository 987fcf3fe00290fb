package train

import (
	"cmp"
	"slices"

	"thence/internal/lab/labels"
	"thence/internal/model/chronicle"
	"thence/internal/read/happening"
	"thence/internal/read/timex"
)

// dateExercises take any anchor that gives the labelled bound for a right one.
// Where none does, any that is not false will do.
func (s *story) dateExercises(pass *happening.Pass) []exercise {
	// Mentions see each other's dates, so all are asked about that would be in use.
	mentions := slices.DeleteFunc(slices.Clone(pass.Candidates), func(w int) bool { return s.tells[w] == nil && !pass.IsLikely(w) })
	lower, upper := pass.Dates(mentions)
	earliest, latest := exercise{head: "earliest", scores: lower.Scores}, exercise{head: "latest", scores: upper.Scores}
	written, hasDate := timex.Bounds(s.Date)
	for i, w := range mentions {
		if len(s.tells[w]) != 1 {
			continue
		}
		h := s.tells[w][0]
		// teach is for one side, whose bound lies the further out the greater outward × At is.
		teach := func(e *exercise, poll happening.Poll[*happening.Edge], value string, outward int64) {
			edgeOf := func(i timex.Interval) int64 { return map[int64]int64{-1: i.Start.Unix(), 1: i.End.Unix()}[outward] }
			labelled, known := timex.Bounds(value)
			// That the past precedes the writing, and the future follows it, goes without saying.
			isImplied := hasDate && h.On == "" && (!known || edgeOf(labelled) == edgeOf(written)) && (h.Status == "future") == (outward < 0)
			exact := func(edge *happening.Edge) bool {
				if edge.IsOpen() {
					return !known || isImplied
				}
				// A label has no seconds.
				slack := outward * (edgeOf(labelled) - edge.At)
				return isImplied && edge.At == edgeOf(written) || known && (slack == 0 || labelled.Clock && slack > 0 && slack < 60)
			}
			if !choose(e, poll, i, 1, exact) {
				choose(e, poll, i, 1, func(edge *happening.Edge) bool { return edge.IsOpen() || outward*(edge.At-edgeOf(labelled)) >= 0 })
			}
		}
		teach(&earliest, lower, cmp.Or(h.On, h.From), -1)
		teach(&latest, upper, cmp.Or(h.On, h.To), 1)
	}
	return []exercise{earliest, latest}
}

func (s *story) orderExercise(pass *happening.Pass, mentions []int) exercise {
	logits, asked := pass.Order(mentions)
	e := exercise{head: "order", scores: logits}
	for row, pair := range asked {
		a, b := s.tells[pair[0]][0], s.tells[pair[1]][0]
		if first, second := s.precedes(a, b), s.precedes(b, a); first != second {
			e.classify(row, chronicle.Flag(first), 0.25)
		}
	}
	return e
}

// precedes reports whether a chain, the dates or the offsets put a before b.
func (s *story) precedes(a, b *labels.Happening) bool {
	last, hasLast := timex.Bounds(cmp.Or(a.On, a.To))
	first, hasFirst := timex.Bounds(cmp.Or(b.On, b.From))
	return hasLast && hasFirst && !last.End.After(first.Start) ||
		a.Offset != nil && b.Offset != nil && a.Offset.From == b.Offset.From && a.Offset.Days < b.Offset.Days ||
		slices.ContainsFunc(s.Order, func(chain []int) bool {
			i := slices.Index(chain, a.ID)
			return i >= 0 && i < slices.Index(chain, b.ID)
		})
}
