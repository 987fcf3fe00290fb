package export

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"thence/document"
	"thence/internal/solve/chronology"
)

// sequence makes a document whose timeline is the events, named A, B and so on.
func sequence(events []document.Event, relations ...document.Relation) Entry {
	doc := &document.Document{ID: "d", Relations: relations}
	for i, e := range events {
		e.ID, e.Text, e.Status = fmt.Sprint("e", i+1), string(rune('A'+i)), document.Happened
		e.Span = document.Span{Start: len(doc.Text), End: len(doc.Text) + 1}
		doc.Text += e.Text + "\n\n"
		doc.Events, doc.Timeline = append(doc.Events, e), append(doc.Timeline, []string{e.ID})
	}
	return lined(doc)
}

func on(day string) document.Event { return document.Event{Earliest: day, Latest: day} }

func TestTheDateColumnReadsInOrder(t *testing.T) {
	got := written(t, "text", Options{}, sequence([]document.Event{
		{Latest: "2003-01-05"}, {Latest: "2004-03-03"}, on("2003-12-04"), {Earliest: "1999-05-05"},
		{Earliest: "1986-01-01", Latest: "2009-12-31"}, {Earliest: "2003-12-04"}, on("2005-01-02"),
	}))
	const want = `before 2003-01-05  A
                   B  (before 2004-03-03)
2003-12-04         C
                   D  (after 1999-05-05)
                   E  (1986 to 2009)
after 2003-12-04   F
2005-01-02         G
`
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestABoundAmongTheLinesOfItsDayIncludesThatDay(t *testing.T) {
	const day = "2000-12-19"
	got := written(t, "text", Options{}, sequence([]document.Event{{Latest: day}, on(day), {Latest: day}, {Earliest: day}, on(day), {Earliest: day}}))
	const want = `before 2000-12-19        A
2000-12-19               B
on or before 2000-12-19  C
on or after 2000-12-19   D
2000-12-19               E
after 2000-12-19         F
`
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestOnlyAnUntiedLineIsAGuess(t *testing.T) {
	got := written(t, "text", Options{}, sequence([]document.Event{on("2003-12-04"), {Worth: document.Minor}, {}, {}, on("2005-01-02")},
		document.Relation{From: "e1", To: "e2", Type: document.Before}, document.Relation{From: "e3", To: "e2", Type: document.StartsWith}))
	const want = `2003-12-04  A
            C
?           D
2005-01-02  E

? marks a line whose place in the order is a guess.
1 minor line is not shown.
`
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestWorthChoosesTheLines(t *testing.T) {
	events := []document.Event{on("2001-01-02"), on("2002-01-02"), on("2003-01-02"), on("2004-01-02")}
	events[0].Worth, events[2].Worth = document.Key, document.Minor
	entry := sequence(events)
	entry.Doc.Events[3].Worth = ""
	entry.Doc.ReadDates()
	entry.Doc.Lines = chronology.Lines(entry.Doc)
	for least, want := range map[document.Worth]string{
		document.Key:   "2001-01-02  A\n\n1 notable and 1 minor lines are not shown.\n",
		"":             "2001-01-02  A\n2002-01-02  B\n\n1 minor line is not shown.\n",
		document.Minor: "2001-01-02  A\n2002-01-02  B\n2003-01-02  C\n",
	} {
		for _, merge := range []bool{false, true} {
			got := written(t, "text", Options{Filter: chronology.Filter{Least: least}, Merge: merge}, entry)
			if got = strings.NewReplacer("  [d:1]", "", "  [d:3]", "", "  [d:5]", "").Replace(got); got != want {
				t.Errorf("down to %q, merged %v: got %q", least, merge, got)
			}
		}
	}
}

func TestEveryOutputTellsAnInferredDate(t *testing.T) {
	marks := map[string]string{"csv": ",notable,yes,", "json": `"date_inferred": true`, "jsonl": `"date_inferred":true`}
	for _, f := range formats() {
		if f.Ext == ".tml" || f.Name == "brat" { // They give no event a date.
			continue
		}
		mark, ok := marks[f.Name]
		if !ok {
			mark = "date inferred"
		}
		for _, inferred := range []bool{false, true} {
			e := on("2003-12-04")
			e.Inferred = inferred
			got := written(t, f.Name, Options{}, sequence([]document.Event{e}))
			if f.Binary {
				got = unzipped(t, got)
			}
			if strings.Contains(got, mark) != inferred {
				t.Errorf("%s, inferred %v: %.400s", f.Name, inferred, got)
			}
		}
	}
}
