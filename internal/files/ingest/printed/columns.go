package printed

import (
	"cmp"
	"slices"
)

const (
	narrowestGutter = 0.75 // ems
	deepestColumns  = 5
)

// linesOf returns the lines of rows in reading order. Wherever a gutter runs down
// through rows, they are either columns of text or a table.
func (r *reader) linesOf(rows []row, depth int) []line {
	if len(rows) == 0 {
		return nil
	}
	var lines []line
	measure, done := extentOf(rows), 0
	for i := 0; i < len(rows) && depth < deepestColumns; i++ {
		gutter, n := gutterFrom(rows[i:])
		if n == 0 {
			continue
		}
		region := rows[i : i+n]
		between, isText := columnGutter(region)
		if isText {
			for i > done && rows[i-1][0].Left > between.left && rows[i-1].step(rows[i]) < 3 { // The right column starts higher.
				i, n = i-1, n+1
			}
			region = withoutSequel(rows[i:i+n], between)
		} else {
			region = withoutTail(region, gutter)
		}
		lines = append(lines, flow(rows[done:i], measure)...)
		if isText {
			lines = append(lines, r.linesOf(within(region, leftOf(between)), depth+1)...)
			lines = append(lines, r.linesOf(within(region, rightOf(between)), depth+1)...)
		} else {
			lines = append(lines, r.table(region, measure)...)
		}
		done = i + len(region)
		i = done - 1
	}
	return append(lines, flow(rows[done:], measure)...)
}

// gaps returns the row's spaces that could be gutters. That after a bullet is none.
func (r row) gaps() []interval {
	var gaps []interval
	for i := 1; i < len(r); i++ {
		gap := interval{r[i-1].Right, r[i].Left}
		if gap.width() >= narrowestGutter*min(r[i-1].Size, r[i].Size) && (i > 1 || !r.isItem() && !r[0].raised) {
			gaps = append(gaps, gap)
		}
	}
	return gaps
}

// gutterFrom returns the best gutter that starts in the first row, and the number
// of rows that it runs through, or 0.
func gutterFrom(rows []row) (best interval, length int) {
	const mostTried = 12
	first := rows[0]
	if len(rows) > 1 && first.step(rows[1]) < 0.9 { // The baselines of columns need not agree.
		first = slices.SortedFunc(slices.Values(slices.Concat(first, rows[1])), func(a, b Word) int { return cmp.Compare(a.Left, b.Left) })
	}
	gaps, bestSupport := first.gaps(), 0
	for _, gap := range gaps[:min(len(gaps), mostTried)] {
		em := first.chief().Size
		gutter, n, left, right := gap, 0, 0, 0
		for ; n < len(rows); n++ {
			rest := rows[n].leaves(gutter)
			if rest.width() < narrowestGutter*min(em, rows[n].chief().Size) {
				break
			}
			gutter = rest
			left, right = left+min(1, len(rows[n].within(leftOf(gutter)))), right+min(1, len(rows[n].within(rightOf(gutter))))
		}
		support, sure := min(left, right), false
		switch {
		case support >= 5:
			sure = true
		case support >= 3:
			sure = first.stands(gap, 1.5)
		case support == 2:
			sure = first.stands(gap, 1.5) && gutter.width() > 1.3*em
		case support == 1:
			goesOn := len(rows) > 1 && rows[1].startsLow() && rows[1][0].Left < gap.left
			sure = first.stands(gap, 3) && gap.width() > 2*em && !goesOn && !first.startsLow()
		}
		if sure && (support > bestSupport || support == bestSupport && n < length) {
			best, length, bestSupport = gutter, n, support
		}
	}
	return best, length
}

// leaves returns the widest part of a stretch that the row leaves free.
func (r row) leaves(stretch interval) interval {
	var widest interval
	for _, w := range r {
		if w.extent().overlaps(stretch) {
			if before := (interval{stretch.left, w.Left}); before.width() > widest.width() {
				widest = before
			}
			stretch.left = w.Right
		}
	}
	if stretch.width() > widest.width() {
		return stretch
	}
	return widest
}

// guttersOf returns all the stretches that every row leaves free.
func guttersOf(rows []row) []interval {
	var taken []interval
	for _, r := range rows {
		from := r[0].Left
		for _, gap := range r.gaps() {
			taken, from = append(taken, interval{from, gap.left}), gap.right
		}
		taken = append(taken, interval{from, r.extent().right})
	}
	slices.SortFunc(taken, func(a, b interval) int { return cmp.Compare(a.left, b.left) })
	var gutters []interval
	reach, em := taken[0].right, rows[len(rows)/2].chief().Size
	for _, t := range taken {
		if t.left-reach > 0.5*em {
			gutters = append(gutters, interval{reach, t.left})
		}
		reach = max(reach, t.right)
	}
	return gutters
}

// columnGutter returns the gutter after the first column, if rows are columns of
// running text and not a table.
func columnGutter(rows []row) (interval, bool) {
	gutters := guttersOf(rows)
	if len(gutters) > 1 && gutters[0].left-extentOf(rows).left < 2*rows[0].chief().Size { // It only sets off numbers.
		gutters = gutters[1:]
	}
	if len(gutters) == 0 {
		return interval{}, false
	}
	gutter := gutters[0]
	left, right := within(rows, leftOf(gutter)), within(rows, rightOf(gutter))
	if len(left) < 2 || len(right) == 0 || startTogether(left, right) {
		return interval{}, false
	}
	ratio := extentOf(left).width() / extentOf(right).width()
	alike := len(gutters) == 1 && ratio > 0.7 && ratio < 1/0.7
	return gutter, flows(left) && flows(right) || alike && (flows(left) || flows(right))
}

// flows reports whether many of the rows go on from the row above.
func flows(rows []row) bool {
	low, words := 0, 0
	for _, r := range rows {
		if words += len(r); r.startsLow() {
			low++
		}
	}
	return 4*low >= len(rows) && (len(rows) == 1 || 2*words > 3*len(rows))
}

// startTogether reports whether what starts after a space on one side starts level
// with something on the other, as the cells of a table do.
func startTogether(left, right []row) bool {
	together, alone := 0, 0
	pitch := min(tightestStep(left), tightestStep(right))
	for _, sides := range [][2][]row{{left, right}, {right, left}} {
		own, other := sides[0], sides[1]
		for i := 1; i < len(own); i++ {
			if own[i-1].step(own[i]) < 1.25*pitch {
				continue
			}
			for len(other) > 1 && other[0].step(own[i]) > 0.3 {
				other = other[1:]
			}
			if step := other[0].step(own[i]); step > -0.3 && step < 0.3 && !other[0].startsLow() && !own[i].startsLow() {
				together++
			} else {
				alone++
			}
		}
	}
	return together > 2*alone && (together > 2 || together > 0 && len(left[0]) <= 3 && len(right[0]) <= 3)
}

// tightestStep returns the step, in ems, between lines that belong together.
func tightestStep(rows []row) float64 {
	tightest := 3.0
	for i := 1; i < len(rows); i++ {
		if step := rows[i-1].step(rows[i]); step > 0.9 {
			tightest = min(tightest, step)
		}
	}
	return tightest
}

// withoutSequel leaves out what stands well below both columns.
func withoutSequel(rows []row, gutter interval) []row {
	for i := len(rows) - 1; i > 0 && len(rows[i].within(rightOf(gutter))) == 0; i-- {
		if rows[i-1].step(rows[i]) > 3 {
			rows = rows[:i]
		}
	}
	return rows
}

// withoutTail leaves out the short lines that follow a table.
func withoutTail(rows []row, gutter interval) []row {
	end := len(rows)
	for end > 1 && len(rows[end-1].within(rightOf(gutter))) == 0 {
		end--
	}
	for end < len(rows) && rows[end-1].step(rows[end]) < 1.5 && (rows[end].startsLow() || isRestOfDate(rows[end])) {
		end++
	}
	return rows[:end]
}
