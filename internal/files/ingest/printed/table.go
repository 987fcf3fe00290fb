package printed

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"

	"thence/document"
	"thence/internal/files/ingest/prose"
)

// A record is a row of a table: the printed lines of each of its cells.
type record [][]row

// table returns a line for each record in rows.
func (r *reader) table(rows []row, measure interval) []line {
	const mostColumns = 100
	var columns []interval
	from, gutters := math.Inf(-1), guttersOf(rows)
	for _, gutter := range gutters[:min(len(gutters), mostColumns)] {
		columns, from = append(columns, interval{from, leftOf(gutter).right}), leftOf(gutter).right
	}
	columns = append(columns, interval{from, math.Inf(1)})

	var lines []line
	var label []row // the first cell of an earlier record, which may span this one
	for _, rec := range recordsOf(rows, columns) {
		all := slices.Concat(rec...)
		if len(all) == len(rec[0]) {
			lines, label = append(lines, flow(all, measure)...), nil
			continue
		}
		l := lineOf(all[0], measure)
		if len(rec[0]) == 0 {
			rec[0] = label
		} else if label = nil; prose.IsLabel(row(slices.Concat(rec[0]...)).String()) {
			label = rec[0]
		}
		l.kind, l.starts, l.pieces = document.TableRow, true, nil
		for _, cell := range rec {
			for i, part := range cell {
				pieces := part.pieces()
				if pieces[0].Gap = prose.CellGap; i > 0 {
					r.words.link(&l.pieces[len(l.pieces)-1], &pieces[0])
				}
				l.pieces = append(l.pieces, pieces...)
			}
		}
		l.pieces[0].Gap = prose.NoGap
		lines = append(lines, l)
	}
	return lines
}

func recordsOf(rows []row, columns []interval) []record {
	edges := make([]float64, len(columns))
	for c, column := range columns {
		if parts := within(rows, column); len(parts) > 0 {
			edges[c] = extentOf(parts).right
		}
	}
	pitch := min(tightestStep(rows), 2.5)
	var records []record
	for i, r := range rows {
		cells := make([]row, len(columns))
		for c, column := range columns {
			cells[c] = r.within(column)
		}
		if i == 0 || !records[len(records)-1].goesOn(cells, edges, rows[i-1].step(r), pitch) {
			records = append(records, make(record, len(columns)))
		}
		rec := records[len(records)-1]
		for c, cell := range cells {
			if len(cell) > 0 {
				rec[c] = append(rec[c], cell)
			}
		}
	}
	return records
}

// goesOn reports whether cells, which lie step ems lower, hold more of the record.
// pitch is the table's tightest step, and edges are where its columns end.
func (rec record) goesOn(cells []row, edges []float64, step, pitch float64) bool {
	switch {
	case step < 0.9: // Cells are centred on each other.
		return true
	case step > 1.12*pitch:
		return false
	case len(cells[0]) > 0 && len(rec[0]) > 0 && shape(cells[0].String()) == shape(rec[0][0].String()):
		return false
	}
	wraps, ended := false, true
	for c, cell := range cells {
		if len(cell) == 0 || len(rec[c]) == 0 {
			continue
		}
		above := rec[c][len(rec[c])-1]
		full := above.extent().right+cell[0].extent().width()+0.5*cell[0].Size > edges[c]
		ended = ended && endsSentence(above[len(above)-1].Text)
		wraps = wraps || !endsSentence(above[len(above)-1].Text) && (full && cell.startsLow() && (c > 0 || !above.startsLow()) || c == 0 && isRestOfDate(cell))
	}
	if len(cells[0]) == 0 { // Whole sentences in several cells make a row under a merged one.
		return !ended || len(slices.DeleteFunc(slices.Clone(cells), func(cell row) bool { return len(cell) == 0 })) < 2
	}
	return wraps || len(rec[0]) == 0 && !ended
}

var restOfDate = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^(?:\d{4}|(?:\d{4},? )?(?:at )?\d\d?[:.]\d\d(?::\d\d)?(?: ?[a-z.]{2,4})?)$`)
})

// isRestOfDate reports whether a row is a year or a time, which may have wrapped.
func isRestOfDate(r row) bool { return restOfDate().MatchString(r.String()) }

// shape spells the numbers in a text as 0 and its words as a. Without a number it
// is the text.
func shape(text string) string {
	if !strings.ContainsAny(text, "0123456789") {
		return text
	}
	return string(slices.Compact([]rune(strings.Map(func(r rune) rune {
		switch {
		case r >= '0' && r <= '9':
			return '0'
		case isNotLetter(r):
			return r
		}
		return 'a'
	}, text))))
}
