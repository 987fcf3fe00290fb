package export

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"thence/document"
	"thence/internal/solve/chronology"
)

// answered has one sentence a line, and an answer that holds all their events.
func answered(sentences int) Entry {
	doc := &document.Document{ID: "a"}
	answer := document.Answer{Question: "What\x1b happened?", Kind: document.AnswerEvents, Text: "Zoë left 1."}
	for i := range sentences {
		start, id := len(doc.Text), fmt.Sprint("e", i+1)
		doc.Text += "Zoë left.\n"
		span := document.Span{Start: start + 5, End: start + 9}
		doc.Events = append(doc.Events, document.Event{ID: id, Span: span, Summary: fmt.Sprint("Zoë left ", i+1), Status: document.Happened, AttributedTo: "Ann"})
		answer.Events = append(answer.Events, document.Finding{
			ID: id, Span: span, Text: "left", Sentence: document.Span{Start: start, End: start + 10}, Confidence: []float64{0.9, 0.6}[i%2],
		})
	}
	doc.Answers = []document.Answer{answer}
	return Entry{Doc: doc}
}

func TestAnswers(t *testing.T) {
	for _, c := range []struct {
		format    string
		sentences int
		opts      Options
		want      string
	}{
		{"jsonl", 1, Options{}, `{"schema":1,"id":"a","answers":[{"question":"What\u001b happened?","kind":"events","answer":"Zoë left 1.","events":[` +
			`{"id":"e1","text":"left","start":4,"end":8,"confidence":0.9,"summary":"Zoë left 1","status":"happened","attributed_to":"Ann","sentence":"Zoë left.","sentence_start":0,"sentence_end":9}]}]}` + "\n"},
		{"jsonl", 0, Options{}, `{"schema":1,"id":"a","answers":[{"question":"What\u001b happened?","kind":"events","answer":"Zoë left 1.","events":[]}]}` + "\n"},
		{"text", 2, Options{Many: true}, "== a\nWhat happened?\n  Zoë left 1.\n    line 1  Zoë [left].\n    line 2  Zoë [left?].\n"},
	} {
		var out strings.Builder
		c.opts.Answers = true
		w, err := New(c.format, &out, c.opts)
		if err != nil {
			t.Fatal(err)
		}
		if err := w.Write(answered(c.sentences)); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(c.want, out.String()); diff != "" {
			t.Errorf("%s: %s", c.format, diff)
		}
	}
}

func TestAListIsTheChronologysLines(t *testing.T) {
	doc := answered(3).Doc
	doc.Events[0].Earliest, doc.Events[0].Latest = "2024-07-01", "2024-07-31"
	doc.Events[0].Worth, doc.Events[1].Worth, doc.Events[2].Worth = document.Key, document.Notable, document.Minor
	doc.ReadDates()
	doc.Answers[0].Lines = chronology.Lines(doc)
	ask := func(docs []*document.Document) (document.MergedAnswers, error) {
		return document.MergedAnswers{Documents: docs, Answers: doc.Answers}, nil
	}
	for cited, opts := range map[string]Options{"line ": {Answers: true}, "a:": {Answers: true, Merge: true, Many: true, Ask: ask}} {
		var out strings.Builder
		w, err := New("text", &out, opts)
		if err != nil {
			t.Fatal(err)
		}
		if err := errors.Join(w.Write(Entry{Doc: doc}), w.Close()); err != nil {
			t.Fatal(err)
		}
		want := fmt.Sprintf(`What happened?
  Zoë left 1.
    2024-07  Zoë left 1 (according to Ann) [%[1]s1]
             Zoë left 2 (according to Ann, probably) [%[1]s2]
    … and 1 minor (--all shows them)
`, cited)
		if diff := cmp.Diff(want, out.String()); diff != "" {
			t.Error(diff)
		}
	}
}
