package score

import (
	"fmt"
	"strings"
	"testing"

	"thence/document"
	"thence/internal/lab/labels"
)

const arrestText = "Zoë was arrested and charged. The arrest was filmed. She left."

func wordAt(word string) document.Span {
	i := strings.LastIndex(arrestText, word)
	return document.Span{Start: i, End: i + len(word)}
}

func arrestLabels() *labels.Document {
	at := func(words ...string) (spans []document.Span) {
		for _, word := range words {
			spans = append(spans, wordAt(word))
		}
		return spans
	}
	return &labels.Document{Text: arrestText, Order: [][]int{{1, 2, 4}, {1, 4}}, Happenings: []labels.Happening{
		{ID: 1, Key: true, Status: "happened", At: at("arrested", "arrest"), On: "2004-03-02", Stated: true, Needs: [][]string{{"Marr", "Zoë"}}},
		{ID: 2, Key: true, Status: "happened", At: at("charged"), On: "2004-03"},
		{ID: 3, Status: "happened", At: at("filmed"), To: "2004"},
		{ID: 4, Key: true, Status: "happened", At: at("left"), On: "XXXX-05-01", Needs: [][]string{{"Zoë"}}},
	}}
}

func tallied(marks Marks) string {
	var parts []string
	for _, name := range []string{Right, Found, Dated, DatedByContext, TrueDates, Clear, Status, Once, InOrder, Answers} {
		if c := marks.Counts(name); c.Gold > 0 {
			parts = append(parts, fmt.Sprintf("%s %d/%d", name, c.Correct, c.Gold))
		}
	}
	return strings.Join(parts, ", ")
}

func TestChronology(t *testing.T) {
	line := func(word, summary, date string) Line {
		return Line{Event: wordAt(word), Summary: summary, When: date, Earliest: date, Latest: date, Status: "ongoing"}
	}
	both := line("arrested", "ZOË was arrested and charged", "2004-03-02T23:30-05:00")
	for want, lines := range map[string][]Line{
		"right 0/3, found 0/3": nil,
		"right 3/3, found 3/3, dated 2/2, dated_by_context 1/1, true_dates 1/1, clear 3/3, status 3/3, once 3/3, order 2/2": {
			both, line("left", "Zoë left", "2004-05-01"),
		},
		"right 1/3, found 3/3, dated 2/2, dated_by_context 1/1, true_dates 1/3, clear 2/3, status 3/3, once 2/3, order 0/2": {
			line("left", "She left", ""), line("arrest", "The arrest", "2003"), both, line("filmed", "It was filmed", "2005"),
		},
		"right 0/3, found 1/3, dated 0/1, true_dates 1/1, clear 0/1, status 1/1, once 1/1": {
			line("arrested", "…Zoë was arrested, discharged", "2004"),
		},
	} {
		if got := tallied(Chronology(arrestLabels(), lines)); got != want {
			t.Errorf("\n got %s\nwant %s", got, want)
		}
	}
}

func TestChronologyAnswers(t *testing.T) {
	arrest := []document.Finding{{ID: "e1", Span: wordAt("arrested")}}
	for _, c := range []struct {
		kind   string
		id     int
		answer document.Answer
		want   string
	}{
		{"date", 1, document.Answer{Kind: "date", Events: arrest}, "answers 1/1"},
		{"date", 1, document.Answer{Kind: "date"}, "answers 0/1"},
		{"date", 3, document.Answer{Kind: "unknown", Events: []document.Finding{{Span: wordAt("filmed")}}}, "answers 1/1"},
		{"events", 1, document.Answer{Kind: "events", Events: arrest}, "answers 1/1"},
		{"events", 2, document.Answer{Kind: "events", Events: arrest}, "answers 0/1"},
		{"yes", 1, document.Answer{Kind: "no"}, "answers 0/1"},
		{"duration", 1, document.Answer{Kind: "date"}, ""},
	} {
		doc := arrestLabels()
		doc.Questions = []labels.Question{{Kind: c.kind, IDs: []int{c.id}}}
		found := &document.Document{Answers: []document.Answer{c.answer}, Events: []document.Event{{ID: "e1", Earliest: "2004-03-02", Latest: "2004-03-02"}}}
		if got := tallied(ChronologyAnswers(doc, found)); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}
