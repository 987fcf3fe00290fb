package thence_test

import (
	"slices"
	"strings"
	"testing"

	"thence"
	"thence/document"
)

// Each want is a line's label and a word of it, in the order of the lines.
func TestEventsAreCountedFromOneAnother(t *testing.T) {
	for _, c := range []struct {
		name, text string
		want       []string
	}{
		{"days of a stay", "On day 3 of admission Mr Orlo responded to treatment. He was started on paracetamol. On day 6 of admission his headache had improved.",
			[]string{"day 3|responded", "day 6|improved"}},
		{"told out of order", "The patient was admitted with fever. She was discharged on hospital day 9. On day 2 she developed a rash. Two weeks before admission she had returned from Ghana.",
			[]string{"2 weeks before admission|returned", "|admitted", "day 2|developed", "day 9|discharged"}},
		{"a step from a numbered day", "The patient underwent surgery. On POD 1 he developed a fever. The next day the drain was removed.",
			[]string{"day 1 after surgery|developed", "day 2 after surgery|removed"}},
		{"days of an illness", "On the fifth day of illness the boy developed a rash. On the second day of illness he had vomited.",
			[]string{"day 2 of illness|vomited", "day 5 of illness|developed"}},
		{"after a vaccination", "She received the vaccine. She fainted 3 days post-vaccination.", []string{"3 days after vaccination|fainted"}},
		{"a history", "A 40-year-old man presented with a 4-day history of vomiting.", []string{"4 days before presentation|vomiting"}},
		{"a clause", "The girl died 11 months after the palliative care was started.", []string{"|started", "11 months after the palliative care was started|died"}},
		{"a step from a named event", "The patient was discharged 10 days after surgery. Three weeks later he returned with an infection.",
			[]string{"10 days after surgery|discharged", "3 weeks after discharge|returned"}},
		{"lengths that place nothing", "She got 3 years following the trial. The brewery has a 100-year history of making ale.", []string{"|got"}},
		{"headings", "Day 4: The patient was extubated.\nDay 1: The patient was intubated.", []string{"day 1|intubated", "day 4|extubated"}},
		{"a dated origin", "The patient was admitted on 3 March 2024. On day 3 she developed a rash. The next day she was intubated. Two weeks before admission she had returned from Ghana.",
			[]string{"2024-02-18|returned", "2024-03-03|admitted", "2024-03-05|developed", "2024-03-06|intubated"}},
		{"a dated day", "On hospital day 2 the patient developed a rash. She was discharged on hospital day 9, 11 March 2024.",
			[]string{"2024-03-04|developed", "2024-03-11|discharged"}},
		{"a date that is not the origin's", "She fell on 3 March 2024. On hospital day 3 she developed a rash. The next day she was intubated.",
			[]string{"day 3|developed", "day 4|intubated"}},
		{"a step from what has no name", "The patient developed a rash. Two days later she collapsed.", []string{"2 days later|collapsed"}},
		{"a follow-up", "The patient underwent surgery. At the 6-month follow-up he developed a limp. At the 2-week follow-up he had removed the cast.",
			[]string{"2 weeks of follow-up|removed", "6 months of follow-up|developed"}},
		{"a pregnancy", "The patient developed diabetes at 28 weeks of gestation. Labour was induced at 40 weeks.", []string{"28 weeks of gestation|developed", "40 weeks of gestation|induced"}},
		{"a complaint", "A 40-year-old man presented with fever. He had been vomiting for three days.", []string{"3 days before presentation|vomiting"}},
		{"a course", "The patient was discharged after 20 days of therapy.", []string{"after 20 days of therapy|discharged"}},
		{"short names of days", "The patient was intubated on HD 5. On D3 she had developed a rash.", []string{"day 3|developed", "day 5|intubated"}},
		{"ages", "She won the title at age 13. At age 12 she moved to Leeds.", []string{"age 12|moved", "age 13|won"}},
		{"a dated birth", "Ann Wold was born in 1950. At age 12 she moved to Leeds. Her father died at age 60.", []string{"1962 to 1963|moved"}},
		{"another's birth", "Ann Wold was born in 1950. Her father died at age 60.", []string{"age 60|died"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			lines, shown := chronologyOf(t, c.text, "", thence.View{Worth: document.Minor})
			want := c.want
			for _, l := range lines {
				if l.IsRelative() && l.Earliest+l.Latest != "" || strings.Contains(l.Summary, "day his ") || strings.Contains(l.Summary, "day of admission") || strings.HasPrefix(l.Summary, "11 months") {
					t.Errorf("%+v", l)
				}
				if len(want) > 0 && want[0] == l.When.Label+"|"+l.Sources[0].Event.Text {
					want = want[1:]
				}
			}
			if len(want) > 0 {
				t.Errorf("got\n%swant %q", shown, c.want)
			}
		})
	}
}

func TestAPinOnOneDayDatesThemAll(t *testing.T) {
	const text = "The patient was admitted with fever. On day 3 she developed a rash. She was discharged on day 9."
	model, err := thence.Load("")
	if err != nil {
		t.Fatal(err)
	}
	for word, date := range map[string]string{"admitted": "2024-03-03", "developed": "2024-03-05"} {
		at := strings.Index(text, word)
		doc, err := model.Analyze(t.Context(), thence.Input{Text: text, Pins: []document.Pin{{Event: document.Span{Start: at, End: at + len(word)}, Date: date}}})
		if err != nil {
			t.Fatal(err)
		}
		got := map[string]string{}
		for _, e := range doc.Events {
			got[e.Text] = e.When("").Label
		}
		if got["admitted"] != "2024-03-03" || got["developed"] != "2024-03-05" || got["discharged"] != "2024-03-11" {
			t.Errorf("with %q pinned: %v", word, got)
		}
	}
}

func TestACaseReportCountsAgoFromTheVisit(t *testing.T) {
	lines, shown := chronologyOf(t, "A 40-year-old man presented with pain. The patient underwent a bypass two years ago.", "2020-08-24", thence.View{Worth: document.Minor})
	if !slices.ContainsFunc(lines, func(l document.Line) bool { return l.When.Label == "2 years before presentation" }) {
		t.Errorf("got\n%s", shown)
	}
}

func TestAnOffsetThatDatesOverruleGetsAWarning(t *testing.T) {
	doc := analyzeAll(t, thence.Input{Text: "The patient was admitted on 3 March 2024. On hospital day 3, 20 March 2024, she developed a rash."})[0]
	if !slices.ContainsFunc(doc.Warnings, func(w document.Warning) bool { return w.Code == "overruled_offset" }) {
		t.Errorf("got %v", doc.Warnings)
	}
}
