package order

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"thence/document"
	"thence/internal/read/anchor"
)

func TestLinksAreThoseThatTimeMLAsksFor(t *testing.T) {
	// Two sentences: e1 governs e2, and e3 governs e4 and e5.
	doc := &document.Document{Date: "2024-09-12", Times: []document.Time{{ID: "t1", Type: document.Date, Value: "2024-09-12"}}}
	doc.ReadDates()
	for i, status := range []document.Status{document.Happened, document.Happened, document.Happened, document.Future, document.Hypothetical} {
		doc.Events = append(doc.Events, document.Event{ID: fmt.Sprint("e", i+1), Status: status})
	}
	found := anchor.Evidence{
		Ties:    on(3),
		Outline: anchor.Outline{Mains: []int{0, 2}, Governors: []int{-1, 0, -1, 2, 2}, Finite: []bool{true, false, true, true, true}},
	}
	past := func(event int) Judgement { return tense(event, IntervalOdds{Before: 0.9}) }
	judgements := []Judgement{
		with(first(1, 2, 0.9), IntervalOdds{Includes: 0.7}), with(first(1, 3, 0.9), IntervalOdds{Before: 0.6}),
		with(first(2, 3, 0.99), IntervalOdds{Before: 0.99}), // sure, but no neighbours
		with(first(3, 4, 0.9), IntervalOdds{Before: 0.8}), with(first(3, 5, 0.9), IntervalOdds{Before: 0.2}),
		past(1), past(2), past(3), past(5), tense(4, IntervalOdds{After: 0.75}),
	}
	if err := solveCorrected(t.Context(), doc, found, judgements, nil, false); err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, l := range doc.Links {
		got = append(got, fmt.Sprint(l.From, " ", l.Type, " ", l.To))
	}
	want := []string{"t1 includes e3", "e1 before t0", "e3 before e4", "t0 before e4", "e1 includes e2", "e1 before e3"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestDuringIsNotAfter(t *testing.T) {
	doc := scene{
		statuses: "hh", links: []anchor.Link{{First: 0, Second: 1, Within: true, Confidence: anchor.Implied}},
		judgements: []Judgement{with(first(1, 2, 0.9), IntervalOdds{Before: 0.9})},
	}.solved()
	if len(doc.Relations) != 1 || doc.Relations[0].Type != document.Includes {
		t.Errorf("got %v, want that e1 includes e2", doc.Relations)
	}
}

func TestSolvingStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	doc, judgements := longDocument(50, 10, 20)
	if err := Solve(ctx, doc, anchor.Find(doc, nil), judgements, nil); !errors.Is(err, context.Canceled) || doc.Timeline != nil {
		t.Errorf("got the error %v and %d groups", err, len(doc.Timeline))
	}
}
