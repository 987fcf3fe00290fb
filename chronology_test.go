package thence_test

import (
	"fmt"
	"strings"
	"testing"

	"thence"
	"thence/document"
)

// chronologyOf returns the default lines of a text as "when | summary".
func chronologyOf(t *testing.T, text, date string, view thence.View) (lines []document.Line, shown string) {
	t.Helper()
	model, err := thence.Load("")
	if err != nil {
		t.Fatal(err)
	}
	doc, err := model.Analyze(t.Context(), thence.Input{Text: text, Date: date})
	if err != nil {
		t.Fatal(err)
	}
	if lines, err = thence.Lines(view, doc); err != nil {
		t.Fatal(err)
	}
	for _, l := range lines {
		shown += fmt.Sprintf("%s | %s\n", l.When.Label, l.Summary)
	}
	return lines, shown
}

func TestAChronologyHasOneLineForEachHappening(t *testing.T) {
	for _, c := range []struct {
		name, text, date string
		view             thence.View
		want             []string // the start of each line, and after "…" any words that it must have
	}{
		{name: "a number stays whole", text: "An estimated two to three hundred vehicles had been damaged or destroyed.",
			want: []string{" | …two to three hundred vehicles"}},
		{name: "boilerplate gets none", date: "2024-03-08",
			text: "Corvane paid the invoice on 6 March. We appreciate your patience. If you are not the intended recipient, please delete all copies.",
			want: []string{"2024-03-06 | Corvane paid the invoice"}},
		{name: "a name takes a pronoun's place", text: "Marta Kowalska hired a lawyer on 2 May 2021. She sued on 9 June 2021.", view: thence.View{About: []string{"Marta Kowalska"}},
			want: []string{"2021-05-02 | Marta Kowalska hired", "2021-06-09 | Marta Kowalska sued"}},
		{name: "two dates give two lines", text: "Notices were sent on 3 March 2024 and 5 April 2024. The tenant replied on 20 March 2024.",
			want: []string{"2024-03-03 | Notices were sent", "2024-03-20 | The tenant replied", "2024-04-05 | Notices were sent"}},
		{name: "and each can be narrowed to", text: "Notices were sent on 3 March 2024 and 5 April 2024.", view: thence.View{From: "2024-04"},
			want: []string{"2024-04-05 | Notices were sent"}},
		{name: "the parts of an accident share its day",
			text: "On 4 June 2019 a cargo plane crashed near Tromsø. The pilot was killed. The wreckage was recovered on 9 June 2019.",
			want: []string{"2019-06-04 | …crashed", "2019-06-04 | The pilot was killed", "2019-06-09 | …recovered"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			_, shown := chronologyOf(t, c.text, c.date, c.view)
			got := strings.Split(strings.TrimSuffix(shown, "\n"), "\n")
			for i, want := range c.want {
				start, words, _ := strings.Cut(want, "…")
				if len(got) != len(c.want) || !strings.HasPrefix(got[i], start) || !strings.Contains(got[i], words) {
					t.Fatalf("got\n%swant %q", shown, c.want)
				}
			}
		})
	}
}

func TestAnInferredDateIsToldFromAStatedOne(t *testing.T) {
	lines, shown := chronologyOf(t, "On 4 June 2019 a cargo plane crashed near Tromsø. The pilot was killed.", "", thence.View{})
	if len(lines) != 2 || lines[0].Inferred || !lines[1].Inferred {
		t.Errorf("got\n%s%+v", shown, lines)
	}
}

func TestTwoDatesForOneDismissalConflict(t *testing.T) {
	doc := timelineOf(t, "Ms Lee was dismissed on 17 February 2023. The dismissal on 20 February 2023 came by letter.")
	if len(doc.Warnings) != 1 || doc.Warnings[0].Code != "conflicting_dates" {
		t.Errorf("got %+v", doc.Warnings)
	}
}
