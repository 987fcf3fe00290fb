package thence_test

import (
	"context"
	"fmt"
	"log"

	"thence"
	"thence/document"
)

func Example() {
	model, err := thence.Load("")
	if err != nil {
		log.Fatal(err)
	}
	doc, err := model.Analyze(context.Background(), thence.Input{
		Text: "The museum reopened on Monday. Thieves had stolen two paintings on 3 March.",
		Date: "2024-09-12",
	})
	if err != nil {
		log.Fatal(err)
	}

	events := map[string]document.Event{}
	for _, e := range doc.Events {
		events[e.ID] = e
	}
	for _, group := range doc.Timeline {
		for _, id := range group {
			fmt.Println(events[id].Earliest, events[id].Summary)
		}
	}
	// Output:
	// 2024-03-03 Thieves had stolen two paintings
	// 2024-09-09 The museum reopened
}

func ExampleModel_Analyze_times() {
	model, err := thence.Load("")
	if err != nil {
		log.Fatal(err)
	}
	doc, err := model.Analyze(context.Background(), thence.Input{
		Text: "The strike began last Friday and lasted three days. Talks resume tomorrow at 9 a.m.",
		Date: "2024-09-12",
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, t := range doc.Times {
		fmt.Printf("%s: %s %s\n", doc.Text[t.Start:t.End], t.Type, t.Value)
	}
	// Output:
	// last Friday: DATE 2024-09-06
	// three days: DURATION P3D
	// tomorrow at 9 a.m.: TIME 2024-09-13T09:00
}

func ExampleModel_Analyze_givenEvents() {
	model, err := thence.Load("")
	if err != nil {
		log.Fatal(err)
	}
	doc, err := model.Analyze(context.Background(), thence.Input{
		Text: "She resigned after the board rejected her plan.",
		Events: []document.Event{
			{Span: document.Span{Start: 4, End: 12}},
			{Span: document.Span{Start: 29, End: 37}},
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, e := range doc.Events {
		fmt.Println(e.ID, e.Text, e.Status)
	}
	fmt.Println(doc.Timeline)
	// Output:
	// e1 resigned happened
	// e2 rejected happened
	// [[e2] [e1]]
}
