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
			"worth", "date_inferred", "order_guessed", "author", "source_date", "conflicts",
		})
	}
	for _, r := range v.rows {
		p := r.places[0]
		records = append(records, mapped([]string{
			whenCell(r.When), r.Summary, string(r.Status), r.AttributedTo, r.Earliest, r.Latest, r.sources(), p.Sentence,
			p.Document, p.Event.ID, p.Event.Text, strconv.Itoa(p.Characters.Start), strconv.Itoa(p.Characters.End),
			p.Event.EndEarliest, p.Event.EndLatest, strings.Join(r.reasons(), " "),
			string(r.Worth), yesOrBlank(r.Inferred), yesOrBlank(r.Guessed), p.Author, p.Date,
			strings.Join(mapped(r.conflictNotes(place.String), sentence), " "),
		}, inertCell))
	}
	w := csv.NewWriter(buf)
	w.UseCRLF = true
	return w.WriteAll(records)
}

// whenCell gives a month an unspecified day, as ISO 8601-2 spells it. Excel would take 2024-07 for 1 July.
func whenCell(w document.When) string {
	if w.Unit == document.Month {
		return w.Label + "-XX"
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
