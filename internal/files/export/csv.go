package export

import (
	"bytes"
	"encoding/csv"
	"strconv"
	"strings"
)

func renderCSV(buf *bytes.Buffer, v view, _ Options, isFirst bool) error {
	var records [][]string
	if isFirst {
		buf.WriteString("\ufeff") // or Excel takes the file for Windows-1252
		records = append(records, []string{
			"when", "summary", "status", "attributed_to", "earliest", "latest", "source", "sentence",
			"document", "id", "event", "start", "end", "end_earliest", "end_latest", "reasons",
		})
	}
	for _, r := range v.rows {
		p := r.places[0]
		earliest, latest := r.bounds()
		records = append(records, mapped([]string{
			r.When.Label, r.Summary, string(r.Status), r.AttributedTo, earliest, latest, r.sources(), p.sentence,
			p.document, p.event.ID, p.event.Text, strconv.Itoa(p.start), strconv.Itoa(p.end),
			p.event.EndEarliest, p.event.EndLatest, strings.Join(r.reasons(), " "),
		}, inertCell))
	}
	w := csv.NewWriter(buf)
	w.UseCRLF = true
	return w.WriteAll(records)
}

// bounds returns the earliest and latest start that all the row's places allow.
func (r row) bounds() (earliest, latest string) {
	for _, p := range r.places {
		earliest = max(earliest, p.event.Earliest)
		// "T24" makes a whole day sort after the moments within it.
		if l := p.event.Latest; l != "" && (latest == "" || l+"T24" < latest+"T24") {
			latest = l
		}
	}
	return earliest, latest
}

// inertCell keeps a spreadsheet from running a cell as a formula.
func inertCell(cell string) string {
	if strings.IndexAny(cell, "=+-@＝＋－＠") == 0 {
		return "'" + cell
	}
	return cell
}
