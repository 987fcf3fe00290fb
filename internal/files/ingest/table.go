package ingest

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"thence/internal/read/timex"
)

// The usual headers, the likeliest first, as columnKey spells them.
const (
	textHeaders    = "text fulltext body content narrative document article report note notes story description message summary details comment comments sentence event entry activity action"
	dateHeaders    = "date dct datewritten written documentdate docdate reportdate notedate creationtime creationdate created createdat published publishedat publicationdate pubdate sent datetime timestamp eventdate"
	clockHeaders   = "time eventtime timeofday starttime localtime"
	speakerHeaders = "speaker author from sender user username who by reportedby"
	idHeaders      = "id docid documentid recordid reportid noteid caseid reference ref"
)

// headerLines is how far down, past titles and blank lines, the header may be.
const headerLines = 30

// Columns say how a table is written. An absent column is -1.
type columns struct {
	separator      byte
	header         []string
	text, date, id int
	clock, speaker int
	zone           string // that the header names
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
		case err == nil:
			err = f.emitRow(line, table, cells)
		}
		if err != nil {
			return err
		}
	}
}

// findHeader reads up to and including the first line that names a text column.
// It returns nil if there is none.
func (o *Options) findHeader(lines *lineReader) (*columns, error) {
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
		if table := o.columnsOf(line); table != nil && !isTitle(table, lines, o) {
			return table, o.checkColumns(table)
		}
		first = cmp.Or(first, strings.TrimSpace(decodeText(line)))
	}
	if first == "" && lines.number < headerLines {
		return nil, nil
	}
	return nil, o.noHeader(first)
}

func (o *Options) noHeader(first string) error {
	if o.TextColumn != "" {
		return fmt.Errorf("no column is headed %q; the first line is %.80q", o.TextColumn, first)
	}
	return fmt.Errorf(`no column is headed "text": name one with --text-column; the first line is %.80q`, first)
}

// isTitle tells a title such as "Notes" from the header of a one-column table,
// by the fuller header that follows it.
func isTitle(table *columns, lines *lineReader, o *Options) bool {
	if len(table.header) > 1 {
		return false
	}
	ahead := bytes.FieldsFunc(peek(lines.r), func(r rune) bool { return r == '\n' || r == '\r' })
	return slices.ContainsFunc(ahead[:min(len(ahead), 5)], func(line []byte) bool {
		next := o.columnsOf(line)
		return next != nil && len(next.header) > 1
	})
}

// columnsOf takes line as the header, with the separator that gives most columns.
func (o *Options) columnsOf(line []byte) *columns {
	var best *columns
	for _, separator := range []byte(",\t;|") {
		row := row{separator: separator}
		if done, err := row.add(line); !done || err != nil {
			continue
		}
		table := o.headedBy(row.cells)
		if table == nil || best != nil && len(table.header) <= len(best.header) {
			continue
		}
		best, table.separator = table, separator
		if len(row.cells) == 1 {
			best.separator = '\n' // With one column, a comma is part of the text.
		}
	}
	return best
}

// headedBy takes cells as the header. It returns nil if they name no text column.
func (o *Options) headedBy(cells [][]byte) *columns {
	header := columnKeys(cells)
	t := &columns{
		header: header, text: findColumn(header, o.TextColumn, textHeaders), id: findColumn(header, o.IDColumn, idHeaders),
		date: findColumn(header, o.DateColumn, dateHeaders), clock: findColumn(header, "", clockHeaders), speaker: findColumn(header, "", speakerHeaders),
	}
	for i, cell := range cells[:len(header)] { // "Time (UTC)"
		name, zone, _ := strings.Cut(strings.TrimSpace(decodeText(cell)), "(")
		if zone = strings.TrimSuffix(zone, ")"); zone == "" || timex.CheckZone(zone) != nil {
			continue
		}
		if t.zone = zone; columnKey(name) == "time" {
			t.clock = i
		} else if t.date < 0 && slices.Contains(strings.Fields(dateHeaders), columnKey(name)) {
			t.date = i
		}
	}
	if t.text < 0 {
		return nil
	}
	return t
}

func (o *Options) checkColumns(table *columns) error {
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
