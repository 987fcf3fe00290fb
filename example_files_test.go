package thence_test

import (
	"bytes"
	"context"
	"encoding/csv"
	"fmt"
	"log"

	"thence"
	"thence/document"
)

// analyze is for the examples that start from documents.
func analyze(id, text string) (*thence.Model, *document.Document) {
	model, err := thence.Load("")
	if err != nil {
		log.Fatal(err)
	}
	doc, err := model.Analyze(context.Background(), thence.Input{ID: id, Text: text, Date: "2024-09-12"})
	if err != nil {
		log.Fatal(err)
	}
	return model, doc
}

func ExampleRead() {
	for in, err := range thence.Read(context.Background(), thence.ReadOptions{Date: "12 September 2024"}, "examples/fire.txt") {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s, %s: %.35s\n", in.ID, in.Date, in.Text)
	}
	// Output:
	// examples/fire.txt, 2024-09-12: Police arrested a warehouse manager
}

func ExampleLines() {
	_, doc := analyze("museum", "The museum reopened on Monday. Thieves had stolen two paintings on 3 March.")
	lines, err := thence.Lines(thence.View{From: "July 2024"}, doc)
	if err != nil {
		log.Fatal(err)
	}
	for _, line := range lines {
		fmt.Println(line.When.Label, line.When.Start.Weekday(), line.Sources[0].Sentence)
	}
	// Output:
	// 2024-09-09 Monday The museum reopened on Monday.
}

func ExampleMerge() {
	_, report := analyze("report", "Police arrested Novak on 11 September 2024.")
	_, note := analyze("note", "The depot closed in July 2024. Police arrested Novak on Wednesday.")
	lines, err := thence.Merge(thence.View{}, report, note)
	if err != nil {
		log.Fatal(err)
	}
	for _, line := range lines {
		fmt.Print(line.When.Label)
		for _, source := range line.Sources {
			fmt.Print(" ", source.Document)
		}
		fmt.Println()
	}
	// Output:
	// 2024-07 note
	// 2024-09-11 report note
}

func ExampleWrite() {
	_, doc := analyze("museum", "The museum reopened on Monday.")
	var out bytes.Buffer
	if err := thence.Write(&out, thence.WriteOptions{Format: "csv"}, doc); err != nil {
		log.Fatal(err)
	}
	rows, err := csv.NewReader(&out).ReadAll()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(rows[1][:3])
	// Output:
	// [2024-09-09 The museum reopened happened]
}

func ExampleModel_Answer() {
	model, doc := analyze("museum", "The museum reopened on Monday. Thieves had stolen two paintings on 3 March.")
	answers, err := model.Answer(context.Background(), doc, "When did the museum reopen?")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s %.10s\n", answers[0].Kind, answers[0].Text)
	// Output:
	// date 2024-09-09
}
