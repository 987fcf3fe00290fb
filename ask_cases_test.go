package thence_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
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
	const report = "2024-03-05 13:55 Raj deployed release 4.2.\n2024-03-05 14:02 Checkout requests started failing.\n2024-03-05 14:10 The alert fired.\n" +
		"2024-03-05 14:42 Raj rolled back the release.\n2024-03-05 15:15 Error rates returned to normal."
	const workText = "Marta Kowalska complained about her manager on 2 May 2021. Corvane dismissed her on 9 June 2021. She sued the company on 1 July 2021."
	const crimeText = "Police arrested Tom Reed on 5 May 2023. Officers interviewed Ana Lopez on 6 May 2023. A jury convicted Reed on 2 October 2023."
	const wardText = "Mrs Orlo developed a cough on 1 March 2022. She was admitted to St Mary's on 4 March 2022. She was discharged on 12 March 2022."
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
		{workText, "When did she resign?", document.AnswerUnknown, nil},
		{workText, "Did she resign before she sued?", document.AnswerUnknown, nil},
		{workText, "When was she fired?", document.AnswerDate, []string{"2021-06-09"}},
		{workText, "Was she sacked?", document.AnswerYes, []string{"dismissed"}},
		{crimeText, "When was Lopez arrested?", document.AnswerUnknown, nil},
		{crimeText, "What happened after Lopez was arrested?", document.AnswerUnknown, nil},
		{crimeText, "When was Lopez questioned?", document.AnswerDate, []string{"2023-05-06"}},
		{wardText, "How long was she in hospital?", document.AnswerDate, []string{"8 days"}},
		{wardText, "When did she die?", document.AnswerUnknown, nil},
		{report, "time to resolution", document.AnswerDate, []string{"1 hour 13 minutes"}},
		{report, "What was the time to detection?", document.AnswerDate, []string{"8 minutes"}},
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

// Whatever the pins say, every answer about two happenings is that of the chronology.
func TestAnswersFollowPinsAndAgreeWithTheChronology(t *testing.T) {
	const text = "Novak appealed. The insurer paid the owner. The owner rebuilt the depot. The mayor resigned."
	words, phrases := []string{"appealed", "paid", "rebuilt", "resigned"}, []string{"the appeal", "the payment", "the rebuilding", "the resignation"}
	at := func(n int) document.Span {
		start := strings.Index(text, words[n])
		return document.Span{Start: start, End: start + len(words[n])}
	}
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 6 {
		order, isDated := random.Perm(len(words)), round%2 == 0
		var pins []document.Pin
		for place, n := range order {
			if isDated {
				pins = append(pins, document.Pin{Event: at(n), Date: fmt.Sprint("2021-03-1", place)})
			} else if place > 0 {
				pins = append(pins, document.Pin{From: at(order[place-1]), Type: document.Before, To: at(n)})
			}
		}
		model, docs := asking(t, thence.Input{Text: text, Pins: pins})
		i := random.IntN(len(order) - 1)
		j := i + 1 + random.IntN(len(order)-1-i)
		early, late := phrases[order[i]], phrases[order[j]]
		for form, want := range map[string]document.AnswerKind{
			"Was %s before %s?": document.AnswerYes, "Was %s after %s?": document.AnswerNo,
			"Did %[2]s follow %[1]s?": document.AnswerYes, "Did %[2]s come before %[1]s?": document.AnswerNo,
		} {
			if a := answerTo(t, model, fmt.Sprintf(form, early, late), docs...); a.Kind != want {
				t.Errorf("in the order %v: %s %s", order, a.Question, a.Text)
			}
		}
		if a := answerTo(t, model, "What happened after "+early+"?", docs...); len(a.Lines) != len(order)-1-i || !cmp.Equal(a.Lines, docs[0].Lines[i+1:]) {
			t.Errorf("in the order %v: %s %s", order, a.Question, a.Text)
		}
		for question, want := range map[string]string{"When was " + late + "?": fmt.Sprint("2021-03-1", j), "How long from " + early + " to " + late + "?": fmt.Sprint(j-i, " day")} {
			if a := answerTo(t, model, question, docs...); isDated && !strings.Contains(a.Text, want) {
				t.Errorf("in the order %v: %s %s", order, question, a.Text)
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
