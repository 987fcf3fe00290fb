package score

import (
	"fmt"
	"math"
	"slices"

	"thence/document"
	"thence/internal/lab/labels"
)

// offsetMarks marks the offsets that lines show. One is judged where the labels
// count both its event and its origin from one happening.
func offsetMarks(doc *labels.Document, lines []Line) (marks Marks) {
	for _, h := range doc.Happenings {
		own := linesWhere(lines, func(l Line) bool { return slices.ContainsFunc(h.At, l.Event.Overlaps) })
		isShown := false
		for _, i := range own {
			l := lines[i]
			if l.Offset.Label == "" {
				continue
			}
			days, isKnown := labelledDays(doc, h, l.Origin)
			isTrue := !isKnown || agrees(l.Offset, days)
			if isShown = isShown || isTrue; isKnown {
				marks = append(marks, Mark{TrueOffsets, isTrue, fmt.Sprintf("%s | %s | is %+d days", l.Offset.Label, l.Summary, days)})
			}
		}
		// The labels mark an origin, and often what shares its day, with an offset of 0.
		if own != nil && h.Stated && h.Offset != nil && h.Offset.Days != 0 {
			marks = append(marks, Mark{Offsets, isShown, fmt.Sprintf("%s | %s | is %+d days", lines[own[0]].When, lines[own[0]].Summary, h.Offset.Days)})
		}
	}
	return marks
}

// labelledDays returns how long h starts after the happening with one of the given mentions.
func labelledDays(doc *labels.Document, h labels.Happening, origin []document.Span) (int, bool) {
	root, days := dayOf(doc, h)
	for _, other := range doc.Happenings {
		isOrigin := slices.ContainsFunc(origin, func(s document.Span) bool { return slices.ContainsFunc(other.At, s.Overlaps) })
		if from, start := dayOf(doc, other); isOrigin && from == root && other.ID != h.ID {
			return days - start, true
		}
	}
	return 0, false
}

// dayOf follows a happening's offsets to the ID of the one that has none.
func dayOf(doc *labels.Document, h labels.Happening) (root, days int) {
	for range doc.Happenings {
		if h.Offset == nil || h.Offset.From == h.ID || doc.Happening(h.Offset.From) == nil {
			break
		}
		days, h = days+h.Offset.Days, *doc.Happening(h.Offset.From)
	}
	return h.ID, days
}

// agrees allows a day, since admission may be day 0 or day 1, and for months of 30 days.
func agrees(o document.Offset, days int) bool {
	lo, hi := float64(o.Earliest), float64(o.Latest)
	if o.Unit == document.Second {
		lo, hi = lo/86400, hi/86400
	}
	slack := 1 + math.Abs(float64(days))/50
	return lo-slack <= float64(days) && float64(days) <= hi+slack
}
