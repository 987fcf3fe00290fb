package printed

import (
	"math"
	"slices"
	"strconv"
)

// A numeral is a whole number that stands in a row.
type numeral struct {
	value int
	word  *Word
}

// withoutLineNumbers takes columns of line numbers out of rows, and notes each on
// the words of its line. known is where earlier pages had them.
func withoutLineNumbers(rows []row, known *interval) []row {
	for _, column := range numeralColumns(rows) {
		extent := column[0].word.extent()
		for _, n := range column {
			extent = extent.cover(n.word.extent())
		}
		step, ok := numbersLines(column, extent, rows, *known)
		if !ok {
			continue
		}
		*known = extent
		for _, n := range column {
			n.word.Text = ""
		}
		if step == 1 {
			number(rows, column)
		}
	}
	for i, r := range rows {
		rows[i] = slices.DeleteFunc(r, func(w Word) bool { return w.Text == "" })
	}
	return slices.DeleteFunc(rows, func(r row) bool { return len(r) == 0 })
}

// numeralColumns returns the numbers that stand one above another, apart from other words.
func numeralColumns(rows []row) [][]numeral {
	const mostColumns = 40
	var columns [][]numeral
	for _, r := range rows {
		for i := range r {
			w := &r[i]
			value, err := strconv.ParseUint(w.Text, 10, 14)
			if err != nil || w.raised || i > 0 && w.Left-r[i-1].Right < 0.45*w.Size || i+1 < len(r) && r[i+1].Left-w.Right < 0.45*w.Size {
				continue
			}
			at := slices.IndexFunc(columns, func(c []numeral) bool {
				last := c[len(c)-1].word
				return last.extent().overlaps(w.extent())
			})
			if at >= 0 {
				columns[at] = append(columns[at], numeral{int(value), w})
			} else if len(columns) < mostColumns {
				columns = append(columns, []numeral{{int(value), w}})
			}
		}
	}
	return columns
}

// numbersLines reports whether a column counts lines, and by what step. Years, and
// the days or numbers of a table's rows under their header, do not.
func numbersLines(column []numeral, extent interval, rows []row, known interval) (step int, ok bool) {
	const surely = 20 // so many numbers need no other sign
	first, last := column[0], column[len(column)-1]
	steps := map[int]int{}
	for i, n := range column[1:] {
		steps[n.value-column[i].value]++
	}
	for _, usual := range []int{1, 5, 10, 2, 3} {
		if step == 0 && 3*steps[usual] >= 2*(len(column)-1) && first.value%usual == 0 {
			step = usual
		}
	}
	var left, right, headed bool
	beside := 0
	for _, r := range rows {
		above := (first.word.Baseline - r[0].Baseline) / first.word.Size
		if above > 2.5 || r[0].Baseline > last.word.Baseline+0.5*last.word.Size {
			continue
		}
		if above > 0.5 {
			headed = headed || len(r) > 1 && r[0].extent().overlaps(extent) && len(r.gaps()) > 0
			continue
		}
		beside++
		for _, w := range r {
			if w.extent().overlaps(extent) && len(w.Text) > 4 {
				return 0, false
			}
			left, right = left || w.Right <= extent.left, right || w.Left >= extent.right
		}
	}
	switch years := first.value > 1500; {
	case step == 0, years, headed && len(column) < surely:
		return 0, false
	case left && right:
		return step, len(column) >= surely && step == 1
	case step == 1 && beside > 3*len(column): // They number paragraphs.
		return 0, false
	}
	return step, len(column) >= 3 || extent.overlaps(known) || len(column) == 2 && (step >= 5 || first.value == 1 && beside == 2)
}

// number gives each row the nearest number of the column.
func number(rows []row, column []numeral) {
	for _, r := range rows {
		distance := func(n numeral) float64 { return math.Abs(n.word.Baseline - r[0].Baseline) }
		for len(column) > 1 && distance(column[1]) < distance(column[0]) {
			column = column[1:]
		}
		for i := range r {
			if distance(column[0]) < 1.2*r[i].Size && (r[i].line == 0 || r[i].Left > column[0].word.Left) {
				r[i].line = column[0].value
			}
		}
	}
}
