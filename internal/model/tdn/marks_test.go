package tdn

import (
	"slices"
	"testing"

	"thence/internal/nn"
)

func TestEachQuestionMarksTheContentWordsThatItNames(t *testing.T) {
	m, _ := small(func(c *Config) { c.MarkAfter = 1 }, 0)
	rows := make([]int, 3*len(fire))
	for i := range rows {
		rows[i] = i + 1 // Row 0 is no word of a passage.
	}
	x := nn.Constant(len(rows)+1, width, make([]float32, (len(rows)+1)*width))
	y := m.Mark(nn.NewTape(nn.Mode{}), x, rows, []Bundle{{fire, []Question{before, after}}, {fire, []Question{future}}})
	var marked []int
	for i := range y.Rows {
		if slices.Equal(y.Row(i), m.marks.Row(1)) {
			marked = append(marked, i-1)
		}
	}
	if want := []int{1, 4, len(fire) + 2}; !slices.Equal(marked, want) {
		t.Errorf("marked the words %v, want %v", marked, want)
	}
}
