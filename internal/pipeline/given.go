package pipeline

import (
	"cmp"
	"slices"
	"strconv"

	"thence/document"
)

// completeTimes gives the times that came with doc their ids and their texts,
// and a type and a value to those that lack them.
func (r *Reading) completeTimes(doc *document.Document) {
	for i, t := range doc.Times {
		doc.Times[i].ID, doc.Times[i].Text = "t"+strconv.Itoa(i+1), doc.Text[t.Start:t.End]
	}
	read := document.Document{Text: doc.Text, Date: doc.Date}
	r.times.Annotate(&read, r.Sentences, doc.Times)
	if slices.ContainsFunc(doc.Times, func(t document.Time) bool { return t.Value == "" }) {
		doc.Warnings = append(doc.Warnings, read.Warnings...)
	}
	found := read.Times
	for i := range doc.Times {
		t := &doc.Times[i]
		for len(found) > 0 && found[0].End <= t.Start {
			found = found[1:]
		}
		known := document.Time{Type: document.Date, Value: "XXXX-XX-XX"}
		switch {
		case len(found) > 0 && found[0].Overlaps(t.Span):
			known = found[0]
		case t.Type == document.Duration || t.Type == document.Set:
			known.Value = "PXX"
		}
		t.Type = cmp.Or(t.Type, known.Type)
		t.SetValue(cmp.Or(t.Value, known.Value))
	}
}
