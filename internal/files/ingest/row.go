package ingest

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"thence/document"
	"thence/internal/read/timex"
)

// longestEntry is the most bytes of a row that is an entry of a log, and not a report.
const longestEntry = 400

// emitRow passes over a blank row, and a header that is repeated.
func (f *file) emitRow(line int, table *columns, cells [][]byte) error {
	if len(trimBlank(cells)) == 0 || slices.Equal(columnKeys(cells), table.header) {
		return nil
	}
	return f.emit(line, func(context.Context) (Document, error) { return table.parse(cells, f.opts) }, cells...)
}

func (t *columns) parse(cells [][]byte, opts *Options) (doc Document, err error) {
	cell := func(i int) string {
		if i < 0 || i >= len(cells) {
			return ""
		}
		return strings.TrimSpace(doc.decode(cells[i], ""))
	}
	doc.ID = cell(t.id)
	if n := len(trimBlank(cells)); n > len(t.header) {
		return doc, fmt.Errorf("the row has %d cells and the header %d: a cell that holds %q needs quotes around it", n, len(t.header), t.separator)
	}
	if len(cells) <= t.text {
		return doc, fmt.Errorf("the row ends before its text, which is column %d", t.text+1)
	}
	doc.Text = tidy(cell(t.text))
	if doc.Date, err = opts.recordDate(cell(t.date)); err != nil {
		return doc, err
	}
	stamp, isLogged := opts.withClock(doc.Date, cell(t.clock))
	if !isLogged && t.date >= 0 && (t.header[t.date] == "date" || t.header[t.date] != "creationtime" && strings.Contains(t.header[t.date], "time")) {
		// One column may as well say when a note was written. It is, if the note names another time.
		stamp, isLogged = doc.Date, strings.Contains(timex.WithoutMidnight(doc.Date), "T") && len(doc.Text) <= longestEntry && !namesDate(doc.Text)
	}
	if isLogged {
		doc.Date = stamp
	}
	doc.Date = timex.InZone(doc.Date, t.zone)
	block := document.Block{Kind: document.Paragraph, Span: document.Span{End: len(doc.Text)}, Speaker: cell(t.speaker)}
	if isLogged && len(doc.Text) <= longestEntry {
		block.Kind, block.Date = document.Entry, doc.Date
	}
	// A longer text may be a whole thread, whose own layout says more.
	if doc.Text != "" && (block.Kind == document.Entry || block.Speaker != "" && !strings.Contains(doc.Text, "\n")) {
		doc.Blocks = []document.Block{block}
	}
	return doc, nil
}

// withClock joins a day and the cell of a time column, which may hold a whole timestamp.
func (o *Options) withClock(day, clock string) (iso string, ok bool) {
	if whole, err := o.recordDate(clock); err == nil && strings.Contains(whole, "T") {
		return whole, true
	}
	if day, _, _ = strings.Cut(day, "T"); day == "" {
		day, _, _ = strings.Cut(o.Date, "T")
	}
	if share, err := strconv.ParseFloat(clock, 64); err == nil && share >= 0 && share < 1 { // Excel's fraction of a day
		clock = strings.TrimSuffix(time.Time{}.Add(time.Duration(share*24*float64(time.Hour))).Round(time.Second).Format(time.TimeOnly), ":00")
	} else if t, err := time.Parse("1504", clock); err == nil {
		clock = t.Format("15:04")
	}
	iso, err := timex.ParseDate(day+" "+clock, o.DateOrder)
	return iso, err == nil && day != "" && strings.Contains(iso, ":")
}

func namesDate(text string) bool {
	doc := document.Document{Text: text}
	timex.Annotate(&doc, nil, nil)
	return slices.ContainsFunc(doc.Times, func(t document.Time) bool {
		return (t.Type == document.Date || t.Type == document.TimeOfDay) && !strings.HasSuffix(t.Value, "_REF")
	})
}
