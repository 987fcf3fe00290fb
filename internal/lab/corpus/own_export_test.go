package corpus

import (
	"bytes"
	"errors"
	"fmt"
	"testing"

	"thence/document"
	"thence/internal/files/export"
	"thence/internal/schema"
)

func TestThencesOutputIsACorpus(t *testing.T) {
	if ownSchema != schema.Version {
		t.Fatalf("ownRecord is of schema %d, and Thence writes schema %d", ownSchema, schema.Version)
	}
	doc := &document.Document{
		ID: "zoë", Text: "Zoë ran, fell today", Date: "2024-09-12",
		Events: []document.Event{
			{ID: "e1", Span: document.Span{Start: 5, End: 8}, Text: "ran", Class: document.Occurrence},
			{ID: "e2", Span: document.Span{Start: 10, End: 14}, Text: "fell", Class: document.Occurrence},
		},
		Times:     []document.Time{{ID: "t1", Span: document.Span{Start: 15, End: 20}, Text: "today", Type: document.Date, Value: "2024-09-12"}},
		Relations: []document.Relation{{From: "e1", To: "e2", Type: document.StartsBefore}, {From: "t1", To: "e2", Type: document.Includes}},
		Timeline:  [][]string{{"e1"}, {"e2"}},
	}
	for format, file := range map[string]string{"jsonl": "train.jsonl", "json": "train.jsonl", "timeml": "train/zoë.tml"} {
		var out bytes.Buffer
		w, err := export.New(format, &out, export.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if err := errors.Join(w.Write(export.Entry{Doc: doc}), w.Close()); err != nil {
			t.Fatal(err)
		}
		set := mustLoad(t, "", writeFiles(t, map[string]string{file: out.String()}), Train)
		got := set.Documents[0]
		checkSpans(t, got)
		if summary := fmt.Sprintln(got.Date, got.Events[1].Text, got.Times[0].Value, set.Meanings, len(got.Links)); summary != "2024-09-12 fell 2024-09-12 [includes starts_before] 2\n" {
			t.Errorf("%s: read %s", format, summary)
		}
		if rows := predictionsOf(t, set); rows != "zoë\te1\te2\tstarts_before\n" {
			t.Errorf("%s: wrote %q", format, rows)
		}
	}
}
