package thence_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"

	"thence"
)

func ExampleModel_Ask() {
	model, err := thence.Load("")
	if err != nil {
		log.Fatal(err)
	}
	doc, err := model.Ask(context.Background(), thence.Input{
		Text: "The museum reopened on Monday. Thieves had stolen two paintings on 3 March.",
		Date: "2024-09-12",
	}, "When was the theft?", "What happened after the theft?", "Did the museum reopen in June?", "When was the flood?")
	if err != nil {
		log.Fatal(err)
	}
	for _, answer := range doc.Answers {
		fmt.Println(answer.Kind, "-", answer.Text)
	}
	// Output:
	// date - 2024-03-03: Thieves had stolen two paintings.
	// events - After "Thieves had stolen two paintings" (2024-03-03): The museum reopened (2024-09-09).
	// no - No: "The museum reopened" (2024-09-09) comes after June (2024-06).
	// unknown - Nothing in the text fits the words "the flood".
}

func TestAskAgreesWithAnalyze(t *testing.T) {
	text, err := os.ReadFile("examples/fire.txt")
	if err != nil {
		t.Fatal(err)
	}
	model, err := thence.Load("")
	if err != nil {
		t.Fatal(err)
	}
	in := thence.Input{Text: string(text), Date: "2024-09-12"}
	want, err := model.Analyze(t.Context(), in)
	if err != nil {
		t.Fatal(err)
	}
	got, err := model.Ask(t.Context(), in, "What happened before the arrest?")
	if err != nil {
		t.Fatal(err)
	}

	ranks := map[string]int{}
	for rank, group := range want.Timeline {
		for _, id := range group {
			ranks[id] = rank
		}
	}
	found := got.Answers[0].Events
	if len(found) < 2 || want.Events[0].Text != "arrested" {
		t.Fatalf("got %+v", found)
	}
	for _, f := range found {
		if ranks[f.ID] >= ranks["e1"] || in.Text[f.Start:f.End] != f.Text || !f.Sentence.Overlaps(f.Span) {
			t.Errorf("%+v is not before the arrest in %v", f, want.Timeline)
		}
	}
	if got.Answers = nil; !cmp.Equal(want, got) {
		t.Error(cmp.Diff(want, got))
	}
	if _, err := model.Ask(t.Context(), in); err == nil {
		t.Error("no question is no error")
	}
}
