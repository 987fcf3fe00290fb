package export

import (
	"bytes"
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"thence/document"
)

const (
	gap = "  "
	// maxNoteColumn keeps one long summary from pushing every note far out.
	maxNoteColumn = 64
	// minTextColumns is the least room in which wrapping still helps.
	minTextColumns = 24
)

// A textRow is the three columns of a line.
type textRow struct {
	date, summary, notes string
	opensSection         bool
	reasons              []string
}

func renderText(buf *bytes.Buffer, v view, opts Options, isFirst bool) error {
	if opts.Many && !v.merged {
		if !isFirst {
			buf.WriteByte('\n')
		}
		fmt.Fprintf(buf, "== %s\n", v.title)
	}
	rows := textRows(v)
	dateColumns, summaryColumns := 0, 0
	for _, r := range rows {
		if r.date != "" {
			dateColumns = max(dateColumns, columns(r.date)+len(gap))
		}
		if c := columns(r.summary); c <= maxNoteColumn {
			summaryColumns = max(summaryColumns, c)
		}
	}
	for i, r := range rows {
		if r.opensSection && i > 0 {
			buf.WriteByte('\n')
		}
		date := r.date
		for _, line := range r.layout(summaryColumns, opts.Width-dateColumns) {
			fmt.Fprintln(buf, pad(date, dateColumns)+line)
			date = ""
		}
		for _, reason := range r.reasons {
			writeReason(buf, reason, opts.Width)
		}
	}
	writeFootnotes(buf, v, opts)
	return nil
}

func writeFootnotes(buf *bytes.Buffer, v view, opts Options) {
	notes := v.footnotes()
	if len(notes) == 0 {
		return
	}
	if len(v.rows) > 0 {
		buf.WriteByte('\n')
	}
	if opts.Width > 0 && v.leftOut[document.Notable]+v.leftOut[document.Minor] > 0 { // Only the command line has a terminal.
		notes[len(notes)-1] += " Use --all to see more."
	}
	fmt.Fprintln(buf, strings.Join(notes, "\n"))
}

// writeReason sets a reason below its line, as an item of a list.
func writeReason(buf *bytes.Buffer, reason string, width int) {
	lead, lines := "    - ", []string{reason}
	if room := width - len(lead); room >= minTextColumns {
		lines = wrap(reason, room, columns)
	}
	for _, line := range lines {
		fmt.Fprintln(buf, lead+line)
		lead = pad("", len(lead))
	}
}

func textRows(v view) []textRow {
	rows := make([]textRow, len(v.rows))
	for i, r := range v.rows {
		date, notes := r.columns()
		rows[i] = textRow{date: date, summary: r.Summary, reasons: r.reasons()}
		if !r.IsReal() { // the date column names the section
			rows[i].date = ""
			if i == 0 || v.rows[i-1].Status != r.Status {
				rows[i].date, rows[i].opensSection = r.section()+":", true
			}
			if r.When.Unit != document.NoUnit {
				notes = append([]string{r.When.Label}, notes...)
			}
		}
		if len(notes) > 0 {
			rows[i].notes = "(" + strings.Join(notes, ", ") + ")"
		}
		if v.merged {
			rows[i].notes = strings.TrimSpace(rows[i].notes + " [" + r.sources() + "]")
		}
	}
	return rows
}

// layout sets the notes in their column if there is room, else after the
// summary, else below it. A room too small to use counts as endless.
func (r textRow) layout(summaryColumns, room int) []string {
	aligned := strings.TrimRight(pad(r.summary, summaryColumns)+gap+r.notes, " ")
	if room < minTextColumns || columns(aligned) <= room {
		return []string{aligned}
	}
	const indent = "  "
	lines := wrap(r.summary, room-len(indent), columns)
	if last := len(lines) - 1; r.notes != "" && columns(lines[last]+gap+r.notes) <= room-len(indent) {
		lines[last] += gap + r.notes
	} else if r.notes != "" {
		lines = append(lines, wrap(r.notes, room-len(indent), columns)...)
	}
	for i := 1; i < len(lines); i++ {
		lines[i] = indent + lines[i]
	}
	return lines
}

// wrap breaks s at spaces into at least one line, each no wider than room
// unless it is a single word.
func wrap(s string, room int, measure func(string) int) []string {
	lines := []string{""}
	for word := range strings.FieldsSeq(s) {
		switch last := &lines[len(lines)-1]; {
		case *last == "":
			*last = word
		case measure(*last+" "+word) <= room:
			*last += " " + word
		default:
			lines = append(lines, word)
		}
	}
	return lines
}

func pad(s string, to int) string { return s + strings.Repeat(" ", max(0, to-columns(s))) }

// columns returns how many cells of a terminal s takes.
func columns(s string) int {
	n := 0
	for _, r := range s {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.In(r, unicode.Mn, unicode.Cf):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			n += 2
		default:
			n++
		}
	}
	return n
}
