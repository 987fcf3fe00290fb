package thence_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"thence"
	"thence/document"
)

const depot = "The café burned on Monday after he left, and smoked for two hours."

func spanOf(words string) document.Span {
	start := strings.Index(depot, words)
	return document.Span{Start: start, End: start + len(words)}
}

func tryInput(t *testing.T, in thence.Input) (*document.Document, error) {
	t.Helper()
	model, err := thence.Load("")
	if err != nil {
		t.Fatal(err)
	}
	return model.Analyze(t.Context(), in)
}

func resultOf(t *testing.T, in thence.Input) *document.Document {
	t.Helper()
	doc, err := tryInput(t, in)
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func TestGivenEvents(t *testing.T) {
	given := []document.Event{
		{ID: "b", Span: spanOf("left"), Summary: "stale", Latest: "1900-01-01"},
		{ID: "a", Span: spanOf("café"), Class: document.Perception},
		{ID: "c", Span: spanOf("left")},
	}
	unchanged := slices.Clone(given)
	var got []string
	for _, e := range resultOf(t, thence.Input{Text: depot, Events: given}).Events {
		got = append(got, fmt.Sprint(e.ID, " ", e.Text, " ", e.Class, " ", e.Summary == "stale", e.Latest))
	}
	if diff := cmp.Diff([]string{"e1 café PERCEPTION false", "e2 left OCCURRENCE false"}, got); diff != "" {
		t.Error(diff)
	}
	if !reflect.DeepEqual(given, unchanged) {
		t.Errorf("the input was changed to %+v", given)
	}
}

func TestGivenTimes(t *testing.T) {
	got := resultOf(t, thence.Input{Text: depot, Date: "12 Sep 2024", Times: []document.Time{
		{Span: spanOf("two hours")},
		{Span: spanOf("Monday"), Value: "1999-05-03"},
		{Span: spanOf("café"), Type: document.Duration},
	}}).Times
	want := []document.Time{
		{ID: "t1", Span: spanOf("café"), Text: "café", Type: document.Duration, Value: "PXX"},
		{ID: "t2", Span: spanOf("Monday"), Text: "Monday", Type: document.Date, Value: "1999-05-03"},
		{ID: "t3", Span: spanOf("two hours"), Text: "two hours", Type: document.Duration, Value: "PT2H"},
	}
	want[1].SetValue(want[1].Value)
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestGivenRelations(t *testing.T) {
	doc := resultOf(t, thence.Input{
		Text: depot, Date: "2024-09-12",
		Events: []document.Event{{ID: "smoke", Span: spanOf("smoked")}, {ID: "leave", Span: spanOf("left")}, {ID: "fire", Span: spanOf("burned")}},
		Times:  []document.Time{{ID: "day", Span: spanOf("Monday"), Value: "2024-09-09"}},
		Relations: []document.Relation{
			{From: "smoke", To: "fire", Type: document.Before},
			{From: "fire", To: "leave", Type: document.Before},
			{From: "leave", To: "smoke", Type: document.StartsWith},
			{From: "day", To: "leave", Type: document.Includes},
		},
	})
	want := []document.Relation{
		{From: "e3", To: "e1", Type: document.Before, Confidence: 1, Basis: document.ByPin},
		{From: "e1", To: "e2", Type: document.Before, Confidence: 1, Basis: document.ByPin},
		{From: "t1", To: "e2", Type: document.Includes, Confidence: 1, Basis: document.ByPin},
	}
	if diff := cmp.Diff(want, doc.Relations[:3]); diff != "" {
		t.Error(diff)
	}
	if got := fmt.Sprint(doc.Timeline, doc.Events[1].Earliest); got != "[[e3] [e1] [e2]]2024-09-09" {
		t.Errorf("got %s", got)
	}
	const message = `the given relation [e2 "left" starts_with e3 "smoked"] was dropped: it cannot hold together with ` +
		`[e3 "smoked" before e1 "burned"] and [e1 "burned" before e2 "left"]`
	if diff := cmp.Diff([]document.Warning{{Code: "relation_dropped", Message: message, Span: spanOf("left")}}, doc.Warnings); diff != "" {
		t.Error(diff)
	}
}

func TestEmptyMeansNoneAndNilMeansFind(t *testing.T) {
	if doc := resultOf(t, thence.Input{Text: depot, Events: []document.Event{}}); len(doc.Events) != 0 || len(doc.Times) != 2 {
		t.Errorf("with no events: got %+v", doc)
	}
	if doc := resultOf(t, thence.Input{Text: depot, Times: []document.Time{}}); len(doc.Events) == 0 || len(doc.Times) != 0 {
		t.Errorf("with no times: got %+v", doc)
	}
}

func TestDateOrderAndStyle(t *testing.T) {
	const figures, story = "It shut on 03/04/2020.", "It opened on 4 May 2015 and shut on 9 May."
	for want, in := range map[string]thence.Input{
		"2024-02-01 2020-04-03": {Text: figures, Date: "01/02/2024", DateOrder: thence.DayFirst},
		"2024-01-02 2020-03-04": {Text: figures, Date: "01/02/2024", DateOrder: thence.MonthFirst},
		"2024-05-15 2024-05-09": {Text: story, Date: "2024-05-15", Style: thence.News},
		"2024-05-15 2015-05-09": {Text: story, Date: "2024-05-15", Style: thence.Narrative},
	} {
		doc := resultOf(t, in)
		if got := doc.Date + " " + doc.Times[len(doc.Times)-1].Value; got != want || doc.Warnings != nil {
			t.Errorf("%+v: got %s and %v, want %s", in, got, doc.Warnings, want)
		}
	}
}

func TestLongSentence(t *testing.T) {
	text := strings.Repeat("and on ", 80)
	if w := resultOf(t, thence.Input{Text: text}).Warnings; len(w) != 1 || w[0].Code != "long_sentence" || !strings.Contains(w[0].Message, "150") {
		t.Errorf("got %v", w)
	}
	if w := resultOf(t, thence.Input{Text: text, MaxSentenceWords: 160}).Warnings; w != nil {
		t.Errorf("with a higher limit: got %v", w)
	}
}

func TestBadInput(t *testing.T) {
	events := []document.Event{{ID: "a", Span: spanOf("burned")}, {ID: "b", Span: spanOf("left")}, {ID: "b", Span: spanOf("smoked")}}
	for want, in := range map[string]thence.Input{
		"not valid UTF-8":               {Text: "caf\xe9"},
		"not in the calendar":           {Date: "2023-02-29"},
		"ambiguous":                     {Date: "01/02/2024"},
		`must be dmy or mdy, not "ymd"`: {DateOrder: "ymd"},
		`not "poem"`:                    {Style: "poem"},
		"from 40 to 1000, not 5":        {MaxSentenceWords: 5},

		"event 2: bytes 0 to 0 are not a part of the text": {Text: depot, Events: []document.Event{events[0], {}}},
		"event 1: it holds no word":                        {Text: depot, Events: []document.Event{{Span: spanOf(" ")}}},
		"time 1: bytes 4 to 8 cut a character in two":      {Text: depot, Times: []document.Time{{Span: document.Span{Start: 4, End: 8}}}},

		`relation 1: "after" is not a type`: {Text: depot, Events: events, Relations: []document.Relation{{From: "a", To: "t0", Type: "after"}}},
		`0 of the given events and times have the id "e1"`: {
			Text: depot, Events: events, Relations: []document.Relation{{From: "a", To: "e1", Type: document.Before}},
		},
		`2 of the given events and times have the id "b"`: {
			Text: depot, Events: events, Relations: []document.Relation{{From: "b", To: "a", Type: document.Before}},
		},
	} {
		if doc, err := tryInput(t, in); doc != nil || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestColoursComeBackInTheTextAndStayOutOfLines(t *testing.T) {
	const text = "\x1b]0;Zoë\a\x1b[31mSmith resigned\x1b[0m on 3 \x1b[1mMay\x1b[0m 2020.\x1b*A"
	model, err := thence.Load("")
	if err != nil {
		t.Fatal(err)
	}
	doc, err := model.Analyze(t.Context(), thence.Input{Text: text})
	if err != nil || doc.Text != text || len(doc.Lines) != 1 {
		t.Fatalf("got %+v, %v", doc, err)
	}
	line, source := doc.Lines[0], doc.Lines[0].Sources[0]
	quoted := string([]rune(text)[source.Characters.Start:source.Characters.End])
	if line.When.Label != "2020-05-03" || strings.ContainsAny(line.Summary, "\x1b[0") || quoted != "resigned" || source.Sentence != "Smith resigned on 3 May 2020." {
		t.Errorf("got %+v", line)
	}
	if got := doc.Times[0]; got.Text != text[got.Start:got.End] {
		t.Errorf("the time quotes %q", got.Text)
	}
}
