package export

import (
	"bytes"
	"encoding/csv"
	"strconv"
	"strings"

	"thence/document"
)

func renderCSV(buf *bytes.Buffer, v view, opts Options, isFirst bool) error {
	opts.tell(v.title, v.omissions())
	var records [][]string
	if isFirst {
		buf.WriteString("\ufeff") // or Excel takes the file for Windows-1252
		records = append(records, []string{
			"when", "summary", "status", "attributed_to", "earliest", "latest", "source", "sentence",
			"document", "id", "event", "start", "end", "end_earliest", "end_latest", "reasons",
			"worth", "date_inferred", "order_guessed", "author", "source_date", "date_in_words", "conflicts",
		})
	}
	for _, r := range v.rows {
		p := r.places[0]
		records = append(records, mapped([]string{
			r.When.Label, r.Summary, string(r.Status), r.AttributedTo, r.Earliest, r.Latest, r.sources(), p.Sentence,
			p.Document, p.Event.ID, p.Event.Text, strconv.Itoa(p.Characters.Start), strconv.Itoa(p.Characters.End),
			p.Event.EndEarliest, p.Event.EndLatest, strings.Join(r.reasons(), " "),
			string(r.Worth), yesOrBlank(r.Inferred), yesOrBlank(r.Guessed), p.Author, p.Date,
			inWords(r.When), strings.Join(mapped(r.conflictNotes(place.String), sentence), " "),
		}, inertCell))
	}
	w := csv.NewWriter(buf)
	w.UseCRLF = true
	return w.WriteAll(records)
}

// inWords spells a date so that no spreadsheet takes it for one: Excel reads 2024-07 as 1 July.
func inWords(w document.When) string {
	switch w.Unit {
	case document.Year:
		return "in " + w.Label
	case document.Month:
		return w.Start.Format("in January 2006")
	case document.Day, document.Minute, document.Second:
		_, clock, _ := strings.Cut(w.Label, " ")
		return strings.TrimSuffix(w.Start.Format("on 2 January 2006")+" at "+clock, " at ")
	}
	return w.Label
}

func yesOrBlank(is bool) string {
	if is {
		return "yes"
	}
	return ""
}

// inertCell keeps a spreadsheet from running a cell as a formula.
func inertCell(cell string) string {
	if strings.IndexAny(cell, "=+-@＝＋－＠") == 0 {
		return "'" + cell
	}
	return cell
}
