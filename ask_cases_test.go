package thence_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"thence"
	"thence/document"
)

func asking(t *testing.T, inputs ...thence.Input) (*thence.Model, []*document.Document) {
	t.Helper()
	model, err := thence.Load("")
	if err != nil {
		t.Fatal(err)
	}
	docs := make([]*document.Document, len(inputs))
	for i, in := range inputs {
		if docs[i], err = model.Analyze(t.Context(), in); err != nil {
			t.Fatal(err)
		}
	}
	return model, docs
}

func answerTo(t *testing.T, model *thence.Model, question string, docs ...*document.Document) document.Answer {
	t.Helper()
	merged, err := model.AnswerMerged(t.Context(), docs, question)
	if err != nil {
		t.Fatal(err)
	}
	return merged.Answers[0]
}

const (
	depotText = "A fire destroyed the depot on 3 May 2020. Police arrested the manager on 9 May 2020. The trial began on 1 July 2020."
	caseText  = depotText + " A jury convicted Tomas Novak on 20 July 2020. Novak appealed. The insurer paid the owner. The owner rebuilt the depot in 2021."
)

func TestQuestionsInOnesOwnWords(t *testing.T) {
	const outage = "2024-03-05 05:25 The outage began.\n2024-03-05 10:50 The outage ended."
	const alert = "2024-03-05 14:10 The alert fired.\n2024-03-05 14:42 Raj rolled back the release.\n2024-03-05 15:15 The incident was resolved."
	for _, c := range []struct {
		text, question string
		kind           document.AnswerKind
		says           []string
	}{
		{outage, "How long did the outage last?", document.AnswerDate, []string{"5 hours 25 minutes"}},
		{outage, "When did the outage end?", document.AnswerDate, []string{"10:50"}},
		{alert, "How long from the first alert to the rollback?", document.AnswerDate, []string{"32 minutes"}},
		{alert, "What was the time to resolution?", document.AnswerDate, []string{"1 hour 5 minutes"}},
		{depotText, "Did the arrest after the fire happen before the trial?", document.AnswerYes, []string{"arrested", "trial"}},
		{caseText, "When was he found guilty?", document.AnswerDate, []string{"2020-07-20"}},
		{caseText, "What followed the guilty verdict?", document.AnswerEvents, []string{"appealed"}},
		{"Police arrested Tom Reed on 5 May 2023. A jury convicted him on 2 October 2023.", "Was he acquitted?", document.AnswerUnknown, nil},
		{caseText, "When did the mayor resign?", document.AnswerUnknown, nil},
		{caseText, "What happened to Novak?", document.AnswerEvents, []string{`About "Novak"`, "convicted"}},
	} {
		model, docs := asking(t, thence.Input{Text: c.text})
		a := answerTo(t, model, c.question, docs...)
		if a.Kind != c.kind || slices.ContainsFunc(c.says, func(words string) bool { return !strings.Contains(a.Text, words) }) {
			t.Errorf("%s got %s: %s", c.question, a.Kind, a.Text)
		}
	}
}

func TestAnswersFollowPins(t *testing.T) {
	at := func(word string) document.Span {
		start := strings.Index(caseText, word)
		return document.Span{Start: start, End: start + len(word)}
	}
	phrases := map[string]string{"appealed": "the appeal", "paid": "the payment", "rebuilt": "the rebuilding"}
	for first := range phrases {
		for second := range phrases {
			if first == second {
				continue
			}
			model, docs := asking(t, thence.Input{Text: caseText, Pins: []document.Pin{{From: at(first), Type: document.Before, To: at(second)}}})
			if a := answerTo(t, model, fmt.Sprintf("Was %s before %s?", phrases[first], phrases[second]), docs...); a.Kind != document.AnswerYes {
				t.Errorf("with %s pinned before %s: %s", first, second, a.Text)
			}
		}
	}
}

func TestADocumentIsAskedAsItIsNow(t *testing.T) {
	model, docs := asking(t, thence.Input{Text: caseText})
	data, err := json.Marshal(docs[0])
	if err != nil {
		t.Fatal(err)
	}
	back := new(document.Document)
	if err := json.Unmarshal(data, back); err != nil {
		t.Fatal(err)
	}
	const question = "Was the conviction before the arrest?"
	want := answerTo(t, model, question, docs[0])
	other, _ := asking(t)
	if diff := cmp.Diff(want, answerTo(t, other, question, back)); diff != "" || back.Sentences[0][0].POS != "" {
		t.Errorf("read back from JSON: %s", diff)
	}
	for i, e := range back.Events {
		back.Events[i].Summary = strings.ReplaceAll(e.Summary, "Police", "Officers")
	}
	if got := answerTo(t, other, question, back); !strings.Contains(got.Text, "Officers") {
		t.Errorf("a change was missed: %s", got.Text)
	}
}

func TestOneAnswerAcrossDocuments(t *testing.T) {
	model, docs := asking(t,
		thence.Input{ID: "letter", Text: "Corvane dismissed Marta Kowalska on 9 June 2021. Marta Kowalska sued Corvane on 1 July 2021."},
		thence.Input{ID: "notes", Text: "Zoë’s notes. Marta Kowalska complained on 2 May 2021. Corvane dismissed Marta Kowalska on 9 June 2021."})
	merged, err := model.AnswerMerged(t.Context(), docs, "How long from the complaint to the lawsuit?", "What happened after the complaint?", "Did she sue before she complained?")
	if err != nil {
		t.Fatal(err)
	}
	gap, list, order := merged.Answers[0], merged.Answers[1], merged.Answers[2]
	if !strings.Contains(gap.Text, "60 days") || order.Kind != document.AnswerNo {
		t.Errorf("got %s and %s", gap.Text, order.Text)
	}
	lines, err := thence.Merge(thence.View{Worth: document.Minor}, docs...)
	if diff := cmp.Diff(lines[len(lines)-2:], list.Lines); diff != "" || err != nil || len(list.Lines[0].Sources) != 2 {
		t.Errorf("the list is not the merged chronology's: %v %s", err, diff)
	}
	for _, f := range slices.Concat(gap.Events, list.Events) {
		if doc := docs[f.Index]; doc.Text[f.Start:f.End] != f.Text || doc.EventsByID()[f.ID].Span != f.Span {
			t.Errorf("%+v is not in %s", f, doc.ID)
		}
	}
	data, err := json.Marshal(merged)
	if want := `"document":1,"id":"` + gap.Events[0].ID + `","text":"complained","start":28`; err != nil || !strings.Contains(string(data), want) {
		t.Errorf("%v: want %s in %s", err, want, data)
	}
}

func TestALineAddedByHandIsAskedAndCitesNoSentence(t *testing.T) {
	pins := []document.Pin{{Summary: "The client phoned", Date: "2019-01-02"}}
	model, docs := asking(t, thence.Input{Pins: pins}, thence.Input{Text: depotText, Pins: pins}, thence.Input{Text: caseText})
	for _, asked := range [][]*document.Document{docs[:1], docs[1:2], docs[1:]} {
		a := answerTo(t, model, "When did the client phone?", asked...)
		end := document.Span{Start: len(asked[0].Text), End: len(asked[0].Text)}
		if !strings.Contains(a.Text, "2019-01-02") || a.Events[0].Span != end || a.Events[0].Sentence != end {
			t.Errorf("got %+v", a)
		}
	}
}
