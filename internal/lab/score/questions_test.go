package score

import (
	"fmt"
	"os"
	"slices"
	"testing"

	"thence/document"
	"thence/internal/lab/corpus"
)

func (s Questions) String() string {
	return fmt.Sprintf("%.1f %.1f %.1f %.1f", s.F1.F1(), s.EM.F1(), s.C.F1(), s.Cp.F1())
}

func TestQuestions(t *testing.T) {
	type spans = []document.Span
	a, b, c := document.Span{Start: 0, End: 4}, document.Span{Start: 5, End: 9}, document.Span{Start: 50, End: 54}
	question := func(id string, gold ...spans) corpus.Question { return corpus.Question{ID: id, Gold: gold} }
	passages := []corpus.Passage{
		{Bundles: []corpus.Bundle{{question("just consistent", spans{a, b, c}), question("second annotator", spans{a}, nil)}}},
		{Bundles: []corpus.Bundle{{question("right", spans{c}), question("two in one", spans{a, b})}, {question("everything", spans{a})}}},
		{Bundles: []corpus.Bundle{{question("withheld"), question("withheld too")}}},
	}
	predicted := corpus.Predictions{
		"just consistent": {a, b}, "right": {{Start: 50, End: 52}}, "two in one": {{End: 9}}, "everything": {{End: 54}},
	}
	var s Questions
	s.Add(passages, predicted)
	// F1 is the mean of 4/5, 1, 1, 2/3 and 0.
	if s.String() != "69.3 40.0 50.0 50.0" || s.F1.Tally().F1() != s.F1.F1() {
		t.Errorf("got %v, and %v as a tally", s, s.F1.Tally().F1())
	}
}

// The figures come from a separate scorer, written in Python.
func TestQuestionsOnTORQUE(t *testing.T) {
	dir := os.Getenv("THENCE_DATA")
	if dir == "" {
		t.Skip("set THENCE_DATA to the folder of corpora")
	}
	set, err := corpus.LoadTORQUE(dir, corpus.Dev)
	if err != nil {
		t.Fatal(err)
	}
	for want, answer := range map[string]func(corpus.Passage, corpus.Question) []document.Span{
		"32.6 32.6 3.3 0.0":   func(corpus.Passage, corpus.Question) []document.Span { return nil },
		"44.9 2.8 0.6 0.0":    func(p corpus.Passage, _ corpus.Question) []document.Span { return p.Events },
		"93.8 87.6 83.1 57.9": func(_ corpus.Passage, q corpus.Question) []document.Span { return q.Answer },
	} {
		var all Questions
		var documents []Tally
		for _, doc := range set.Documents {
			predicted := corpus.Predictions{}
			for _, p := range doc.Passages {
				for _, q := range slices.Concat(p.Bundles...) {
					predicted[q.ID] = answer(p, q)
				}
			}
			var one Questions
			one.Add(doc.Passages, predicted)
			all.Add(doc.Passages, predicted)
			documents = append(documents, one.F1.Tally())
		}
		if all.String() != want || all.EM.Gold != 1483 || all.C.Gold != 485 || all.Cp.Gold != 145 {
			t.Errorf("got %v of %d, %d and %d; want %s", all, all.EM.Gold, all.C.Gold, all.Cp.Gold, want)
		}
		if interval, f1 := Bootstrap(documents), all.F1.F1(); interval[0] >= f1 || interval[1] <= f1 {
			t.Errorf("the interval of %.1f is %v", f1, interval)
		}
	}
}
