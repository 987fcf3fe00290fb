package ingest

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
)

// The usual headers, the likeliest first, as columnKey spells them.
const (
	textHeaders = "text fulltext body content narrative document article report note notes story description message summary details comment comments sentence"
	dateHeaders = "date dct datewritten written documentdate docdate reportdate notedate creationtime creationdate created createdat published publishedat publicationdate pubdate sent datetime timestamp"
	idHeaders   = "id docid documentid recordid reportid noteid caseid reference ref"
)

// headerLines is how far down, past titles and blank lines, the header may be.
const headerLines = 30

// A layout says how a table is written. An absent column is -1.
type layout struct {
	separator      byte
	header         []string
	text, date, id int
}

// readTable emits each row of a CSV or TSV file.
func (f *file) readTable(r *bufio.Reader) error {
	lines := &lineReader{r: r, limits: f.opts.Limits}
	table, err := f.opts.findHeader(lines)
	if err != nil || table == nil {
		return err
	}
	rows := rowReader{lines: lines, separator: table.separator}
	for {
		line := lines.number + 1
		cells, err := rows.next()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case errors.Is(err, errLongLine):
			err = f.fail(line, f.opts.Limits.textError())
		case errors.Is(err, errQuote):
			err = f.fail(line, err)
		case err == nil && len(trimBlank(cells)) > 0 && !slices.Equal(columnKeys(cells), table.header):
			err = f.emit(line, func(context.Context) (Document, error) { return table.parse(cells, f.opts) }, cells...)
		}
		if err != nil {
			return err
		}
	}
}

// findHeader reads up to and including the first line that names a text column.
// It returns nil if there is none.
func (o *Options) findHeader(lines *lineReader) (*layout, error) {
	first := ""
	for range headerLines {
		line, err := lines.next()
		if errors.Is(err, io.EOF) {
			break
		}
		if errors.Is(err, errLongLine) {
			return nil, o.Limits.textError()
		}
		if err != nil {
			return nil, err
		}
		if table := o.layoutOf(line); table != nil && !isTitle(table, lines, o) {
			return table, o.checkColumns(table)
		}
		first = cmp.Or(first, strings.TrimSpace(decodeText(line)))
	}
	switch {
	case first == "" && lines.number < headerLines:
		return nil, nil
	case o.TextColumn != "":
		return nil, fmt.Errorf("no column is headed %q; the first line is %.80q", o.TextColumn, first)
	}
	return nil, fmt.Errorf(`no column is headed "text": name one with --text-column; the first line is %.80q`, first)
}

// isTitle tells a title such as "Notes" from the header of a one-column table,
// by the fuller header that follows it.
func isTitle(table *layout, lines *lineReader, o *Options) bool {
	if len(table.header) > 1 {
		return false
	}
	ahead := bytes.FieldsFunc(peek(lines.r), func(r rune) bool { return r == '\n' || r == '\r' })
	return slices.ContainsFunc(ahead[:min(len(ahead), 5)], func(line []byte) bool {
		next := o.layoutOf(line)
		return next != nil && len(next.header) > 1
	})
}

// layoutOf takes line as the header, with the separator that gives most columns.
func (o *Options) layoutOf(line []byte) *layout {
	var best *layout
	for _, separator := range []byte(",\t;|") {
		row := row{separator: separator}
		if done, err := row.add(line); !done || err != nil {
			continue
		}
		header := columnKeys(row.cells)
		text := findColumn(header, o.TextColumn, textHeaders)
		if text < 0 || best != nil && len(header) <= len(best.header) {
			continue
		}
		best = &layout{separator, header, text, findColumn(header, o.DateColumn, dateHeaders), findColumn(header, o.IDColumn, idHeaders)}
		if len(row.cells) == 1 {
			best.separator = '\n' // With one column, a comma is part of the text.
		}
	}
	return best
}

func (o *Options) checkColumns(table *layout) error {
	switch {
	case o.DateColumn != "" && table.date < 0:
		return fmt.Errorf("no column is headed %q", o.DateColumn)
	case o.IDColumn != "" && table.id < 0:
		return fmt.Errorf("no column is headed %q", o.IDColumn)
	case slices.Contains(table.header[table.text+1:], table.header[table.text]):
		return fmt.Errorf("two columns are headed %q: rename one", table.header[table.text])
	}
	return nil
}

func findColumn(header []string, chosen, usual string) int {
	if chosen != "" {
		usual = columnKey(chosen)
	}
	for name := range strings.FieldsSeq(usual) {
		if i := slices.Index(header, name); i >= 0 {
			return i
		}
	}
	return -1
}

func columnKeys(cells [][]byte) []string {
	var keys []string
	for _, cell := range trimBlank(cells) {
		keys = append(keys, columnKey(decodeText(cell[:min(len(cell), 200)])))
	}
	return keys
}

// columnKey makes "Report Date", "report_date" and "reportDate" alike.
func columnKey(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// trimBlank drops the blank cells that spreadsheets leave at the end of a row.
func trimBlank(cells [][]byte) [][]byte {
	for len(cells) > 0 && len(bytes.TrimSpace(cells[len(cells)-1])) == 0 {
		cells = cells[:len(cells)-1]
	}
	return cells
}

func (t *layout) parse(cells [][]byte, opts *Options) (doc Document, err error) {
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
	doc.Date, err = opts.recordDate(cell(t.date))
	return doc, err
}
