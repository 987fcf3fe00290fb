package anchor

import (
	"fmt"
	"strconv"
	"strings"

	"thence/document"
	"thence/internal/english/inflect"
	"thence/internal/read/layout"
)

var tags = map[string]string{"VB": "VERB", "NN": "NOUN", "RB": "ADV", "CD": "NUM", "PR": "PRON"}

// parse builds a document from sentences, each of which is a line unless it
// starts with "+". A word is FORM/TAG/HEAD/RELATION, its head counted from 1.
// A form that ends in * is an event, and FORM=VALUE is a time, with _ for a space.
func parse(date string, lines ...string) *document.Document {
	doc := &document.Document{Date: date}
	for _, line := range lines {
		line, continues := strings.CutPrefix(line, "+")
		if !continues {
			doc.Text += "\n"
		}
		var s document.Sentence
		for field := range strings.FieldsSeq(line) {
			s = append(s, parseWord(doc, field))
		}
		doc.Sentences = append(doc.Sentences, s)
	}
	layout.Find(doc, "")
	return doc
}

func parseWord(doc *document.Document, field string) document.Word {
	parts := strings.Split(field, "/")
	form, isEvent := strings.CutSuffix(parts[0], "*")
	form, value, isTime := strings.Cut(strings.ReplaceAll(form, "_", " "), "=")
	head, _ := strconv.Atoi(parts[2])
	span := document.Span{Start: len(doc.Text), End: len(doc.Text) + len(form)}
	doc.Text += form + " "

	w := document.Word{Span: span, Text: form, Lemma: strings.ToLower(form), Tag: parts[1], Head: head - 1, Rel: parts[3]}
	w.POS = tags[w.Tag[:min(2, len(w.Tag))]]
	if bases := inflect.Bases(w.Lemma, w.Tag); bases != nil {
		w.Lemma = bases[0]
	}
	if isEvent {
		e := document.Event{Span: span, Text: form, Status: document.Happened, Class: document.Occurrence}
		if form == "said" {
			e.Class = document.Reporting
		}
		doc.Events = append(doc.Events, e)
	}
	if isTime {
		t := document.Time{Span: span, Text: form, Type: document.Date}
		t.SetValue(value)
		if value[0] == 'P' {
			t.Type = document.Duration
		}
		doc.Times = append(doc.Times, t)
	}
	return w
}

// found describes the evidence that is at least implied.
func found(doc *document.Document) string {
	kinds := []string{During: "in", Begins: "from", NotBefore: "since", NotAfter: "by", Before: "before", After: "after"}
	evidence := Find(doc, nil)
	var parts []string
	for _, t := range evidence.Ties {
		if t.Confidence >= Implied {
			parts = append(parts, fmt.Sprint(doc.Events[t.Event].Text, " ", kinds[t.Kind], " ", doc.Times[t.Time].Text))
		}
	}
	for _, l := range evidence.Links {
		parts = append(parts, fmt.Sprint(doc.Events[l.First].Text, " <", l.Gap, " ", doc.Events[l.Second].Text))
	}
	return strings.Join(parts, ", ")
}
