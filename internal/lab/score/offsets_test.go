package score

import (
	"testing"

	"thence/document"
	"thence/internal/lab/labels"
)

func TestOffsetsAreJudgedByTheLabelsDifferences(t *testing.T) {
	at := func(id int) []document.Span { return []document.Span{{Start: id, End: id + 1}} }
	doc := &labels.Document{Happenings: []labels.Happening{{ID: 1, At: at(1)}}}
	for id, days := range map[int]int{2: 3, 3: 5, 4: 9, 5: 20} {
		doc.Happenings = append(doc.Happenings, labels.Happening{ID: id, At: at(id), Stated: true, Offset: &labels.Offset{From: 1, Days: days}})
	}
	line := func(id, from int, days int64) Line {
		return Line{Event: at(id)[0], Origin: at(from), Offset: document.Offset{Label: "counted", Earliest: days, Latest: days, Unit: document.Day}}
	}
	marks := offsetMarks(doc, []Line{line(2, 1, 2), line(3, 2, 2), line(4, 1, 2), {Event: at(5)[0]}})
	if right, shown := marks.Counts(TrueOffsets), marks.Counts(Offsets); right.Correct != 2 || right.Gold != 3 || shown.Correct != 2 || shown.Gold != 4 {
		t.Errorf("got %+v", marks)
	}
}
