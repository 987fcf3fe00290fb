package thence_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"thence"
	"thence/document"
)

func TestPins(t *testing.T) {
	model, err := thence.Load("")
	if err != nil {
		t.Fatal(err)
	}
	ate := document.Span{Start: 4, End: 7}
	for want, pin := range map[string]document.Pin{
		"1999-01-01 to 1999-12-31":                      {Event: ate, Date: "1999"},
		"1999-11-01 to 1999-11-30":                      {Event: ate, Date: "November 1999"},
		"1999-02-01 to 1999-02-28":                      {Event: ate, Date: "feb 1999"},
		"1999-03-01 to 1999-03-31":                      {Event: ate, Date: "03/1999"},
		"1999-07-04 to 1999-07-04":                      {Event: ate, Date: "4 July 1999"},
		"1999-07-04T09:14:00 to 1999-07-04T09:14:59":    {Event: ate, Date: "1999-07-04T09:14"},
		"pin 1: it must be exactly one of":              {Event: ate, Date: "1999", Add: ate},
		"pin 1: it must be exactly one":                 {},
		`pin 1: "done" is not a status`:                 {Event: ate, Status: "done"},
		`pin 1: "20" is not a date`:                     {Event: ate, Date: "20"},
		"2010-08-20 to 2010-08-20":                      {Event: ate, Date: "20 August"},
		`pin 1: nothing says which "Thursday" is meant`: {Event: ate, Date: "Thursday"},
		"pin 1: bytes 0 to 0 are not a part":            {From: ate, Type: document.Before},
		"pin 1: bytes 4 to 99 are not a part":           {Remove: document.Span{Start: 4, End: 99}},
		`pin 1: "P2D" is not a date`:                    {Event: ate, Date: "P2D"},
	} {
		doc, err := model.Analyze(t.Context(), thence.Input{Text: "She ate in 2010.", Pins: []document.Pin{pin}})
		got := ""
		if err != nil {
			got = err.Error()
		} else {
			got = doc.Events[0].Earliest + " to " + doc.Events[0].Latest
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%+v: got %q, want %q", pin, got, want)
		}
	}
}

const heist = "Thieves robbed the bank on 3 June 2024. The next day, police arrested a suspect. " +
	"Officers detained the driver on Tuesday. The robbery shocked the town. A judge will sentence him in December."

func at(word string) document.Span {
	start := strings.Index(heist, word)
	return document.Span{Start: start, End: start + len(word)}
}

var remembering = sync.OnceValues(func() (*thence.Model, error) {
	model, err := thence.Load("")
	if err != nil {
		return nil, err
	}
	return model.Remembering(100_000), nil
})

func corrected(t testing.TB, pins ...document.Pin) *document.Document {
	t.Helper()
	model, err := remembering()
	if err != nil {
		t.Fatal(err)
	}
	doc, err := model.Analyze(t.Context(), thence.Input{ID: "heist", Text: heist, Date: "2024-09-12", Pins: pins, Explain: true})
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

// lineOf returns the line that cites a word, or a zero one.
func lineOf(lines []document.Line, word string) document.Line {
	for _, l := range lines {
		if slices.ContainsFunc(l.Sources, func(s document.Source) bool { return s.Event.Text == word }) {
			return l
		}
	}
	return document.Line{}
}

func TestEveryPartOfALineCanBePinned(t *testing.T) {
	pin := document.Pin{Event: at("sentence"), Summary: "He was\njailed", Status: document.Happened, Worth: document.Minor, AttributedTo: new("the clerk"), Date: "2025-01"}
	l := lineOf(corrected(t, pin).Lines, "sentence")
	if got := fmt.Sprint(l.When.Label, "|", l.Summary, "|", l.Status, "|", l.Worth, "|", l.AttributedTo); got != "2025-01|He was jailed|happened|minor|the clerk" {
		t.Error(got)
	}
}

func TestTypedDatesTakeTheRestFromTheLine(t *testing.T) {
	for typed, want := range map[[2]string]string{
		{"robbed", "Thursday"}: "2024-06-06", {"robbed", "20 August"}: "2024-08-20", {"robbed", "20 October"}: "2023-10-20",
		{"robbed", "14:30"}: "2024-06-03 14:30", {"robbed", "May"}: "2024-05", {"robbed", "yesterday"}: "2024-09-11",
		{"sentence", "5 January"}: "2025-01-05", {"robbed", "Q1 2023"}: "2023 Q1", {"robbed", "June"}: "2024-06",
	} {
		if got := lineOf(corrected(t, document.Pin{Event: at(typed[0]), Date: typed[1]}).Lines, typed[0]).When.Label; got != want {
			t.Errorf("%q gives %q, want %q", typed, got, want)
		}
	}
}

func TestACorrectedTimeReachesWhatCountsFromIt(t *testing.T) {
	lines := corrected(t, document.Pin{Time: at("3 June 2024"), Value: "20 August"}).Lines
	if got := lineOf(lines, "robbed").When.Label + " " + lineOf(lines, "arrested").When.Label; got != "2024-08-20 2024-08-21" {
		t.Error(got)
	}
}

func TestNothingTakesThePlaceOfARemovedLine(t *testing.T) {
	told := func(lines []document.Line) (all []string) {
		for _, l := range lines {
			all = append(all, fmt.Sprint(l.Sources[0].Event.Span, l.Summary, l.Worth))
		}
		return slices.Sorted(slices.Values(all))
	}
	lines := corrected(t).Lines
	for i, l := range lines {
		span := l.Sources[0].Event.Span
		got := corrected(t, document.Pin{Event: span, Date: "2020"}, document.Pin{Remove: span}).Lines
		if diff := cmp.Diff(told(slices.Delete(slices.Clone(lines), i, i+1)), told(got)); diff != "" {
			t.Errorf("removing %q: %s", l.Summary, diff)
		}
	}
}

func TestGroupsJoinAndPartLines(t *testing.T) {
	joined := corrected(t, document.Pin{Event: at("detained"), Group: "a"}, document.Pin{Event: at("arrested"), Group: "a"}).Lines
	if lineOf(joined, "detained").Sources == nil || lineOf(joined, "arrested").Sources != nil {
		t.Errorf("the line of the first pin should stand for both: %v", joined)
	}
	parted := corrected(t, document.Pin{Event: at("robbed"), Group: "a"}, document.Pin{Event: at("robbery"), Group: "b"}).Lines
	if lineOf(parted, "robbed").Sources == nil || lineOf(parted, "robbery").Sources == nil {
		t.Errorf("each should have a line: %v", parted)
	}

	first := corrected(t, document.Pin{Event: at("robbed"), Group: "a"}, document.Pin{Event: at("arrested"), Group: "b", Summary: "Caught", Date: "2024-06-05"})
	second := corrected(t, document.Pin{Event: at("robbed"), Group: "c"}, document.Pin{Event: at("detained"), Group: "b"})
	second.ID = "copy"
	merged, err := thence.Merge(thence.View{}, first, second)
	if err != nil {
		t.Fatal(err)
	}
	if l := lineOf(merged, "robbed"); len(l.Sources) != 1 {
		t.Errorf("two groups share a line: %v", l)
	}
	i := slices.IndexFunc(merged, func(l document.Line) bool { return l.Summary == "Caught" })
	if i < 0 || merged[i].When.Label != "2024-06-05" || lineOf(merged[i:i+1], "detained").Sources == nil {
		t.Errorf("one group should have one line, as it is pinned: %v", merged)
	}
}

func TestALineThatNoTextHas(t *testing.T) {
	doc := corrected(t, document.Pin{Summary: "The alarm was tested", Date: "2024-05-30"})
	data, err := json.Marshal(doc)
	var back document.Document
	if err = errors.Join(err, json.Unmarshal(data, &back)); err != nil {
		t.Fatal(err)
	}
	for _, format := range []string{"text", "csv", "markdown", "json", "html", "svg", "ics", "brat"} {
		var out strings.Builder
		if err := thence.Write(&out, thence.WriteOptions{Format: format, View: thence.View{To: "2024-05"}}, &back); err != nil || !strings.Contains(out.String(), "The alarm was tested") {
			t.Errorf("%s: %v\n%s", format, err, &out)
		}
	}
}

func TestRememberingChangesNoResult(t *testing.T) {
	pins := []document.Pin{{Add: at("town")}, {Remove: at("shocked")}, {Time: at("Tuesday"), Value: "2024-06-11"}, {Event: at("robbed"), Date: "Friday"}}
	corrected(t, document.Pin{Add: at("bank")}, document.Pin{Event: at("arrested"), Status: document.Negated})
	model, err := thence.Load("")
	if err != nil {
		t.Fatal(err)
	}
	fresh, err := model.Analyze(t.Context(), thence.Input{ID: "heist", Text: heist, Date: "2024-09-12", Pins: pins, Explain: true})
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(fresh, corrected(t, pins...)); diff != "" {
		t.Error(diff)
	}
}

// BenchmarkCorrection solves a text of 10,000 words again, with reasons, around a new pin.
func BenchmarkCorrection(b *testing.B) {
	model, err := remembering()
	if err != nil {
		b.Fatal(err)
	}
	in := thence.Input{Text: strings.Repeat(heist+"\n\n", 10_000/len(strings.Fields(heist))), Date: "2024-09-12", Explain: true}
	if _, err := model.Analyze(b.Context(), in); err != nil {
		b.Fatal(err)
	}
	in.Pins = []document.Pin{{Event: at("robbed"), Date: "2023"}}
	for b.Loop() {
		if _, err := model.Analyze(b.Context(), in); err != nil {
			b.Fatal(err)
		}
	}
}
