package order

import (
	"context"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"thence/document"
	"thence/internal/read/anchor"
	"thence/internal/read/timex"
)

// A scene is a document's evidence. Events and times are numbered from 1, as in their ids.
type scene struct {
	date       string
	statuses   string // a letter an event: happened, ongoing, future, negated
	values     []string
	sameAs     map[int]int
	ties       []anchor.Tie
	links      []anchor.Link
	ends       []anchor.End
	clashes    [][2]int
	judgements []Judgement
	pins       string // such as "e1 before e2, t1 includes e1"
}

func (s scene) solved() *document.Document {
	doc := &document.Document{Date: s.date}
	statuses := map[rune]document.Status{'h': document.Happened, 'o': document.Ongoing, 'f': document.Future, 'n': document.Negated}
	for i, letter := range s.statuses {
		e := document.Event{ID: fmt.Sprint("e", i+1), Text: fmt.Sprint("e", i+1), Status: statuses[letter]}
		if earlier, ok := s.sameAs[i+1]; ok {
			e.SameAs = fmt.Sprint("e", earlier)
		}
		doc.Events = append(doc.Events, e)
	}
	for i, value := range s.values {
		at := document.Time{ID: fmt.Sprint("t", i+1), Type: document.Date, Text: value}
		at.SetValue(value)
		doc.Times = append(doc.Times, at)
	}
	for pin := range strings.FieldsFuncSeq(s.pins, func(r rune) bool { return r == ',' }) {
		f := strings.Fields(pin)
		doc.Relations = append(doc.Relations, pinned(document.Relation{From: f[0], Type: document.RelationType(f[1]), To: f[2]}))
	}
	solve(context.Background(), doc, anchor.Evidence{Ties: s.ties, Links: s.links, Ends: s.ends, Clashes: s.clashes}, s.judgements).explain(nil)
	return doc
}

func tie(event, time int, kind anchor.Kind, confidence float64) anchor.Tie {
	return anchor.Tie{Event: event - 1, Time: time - 1, Kind: kind, Confidence: confidence}
}

// on ties the events to the times 1, 2, ... in turn.
func on(events ...int) (ties []anchor.Tie) {
	for i, e := range events {
		ties = append(ties, tie(e, i+1, anchor.During, anchor.Stated))
	}
	return ties
}

func link(first, second int, gap string) anchor.Link {
	return anchor.Link{First: first - 1, Second: second - 1, Ended: true, Gap: gap, Confidence: anchor.Stated}
}

func first(a, b int, p float64) Judgement {
	return NewJudgement(a-1, b-1, StartOdds{Before: p, After: 1 - p}, IntervalOdds{})
}

func with(j Judgement, odds IntervalOdds) Judgement {
	return NewJudgement(int(j.From), int(j.To), j.start(), odds)
}

func tense(event int, odds IntervalOdds) Judgement {
	return NewJudgement(event-1, Writing, StartOdds{}, odds)
}

func TestBounds(t *testing.T) {
	tests := map[string]struct {
		scene
		want []string
	}{
		"precision": {
			scene{statuses: "hhhh", values: []string{"2024-07", "2024-03-05T09:14", "195", "2024-W37"}, ties: on(1, 2, 3, 4)},
			[]string{"2024-07-01 2024-07-31", "2024-03-05T09:14:00 2024-03-05T09:14:59", "1950-01-01 1959-12-31", "2024-09-09 2024-09-15"},
		},
		"each keeps its zone": {
			scene{statuses: "hh", values: []string{"2024-03-05T09:14-05:00", "2024-03-05T13:00Z"}, ties: on(1, 2)},
			[]string{"2024-03-05T09:14:00-05:00 2024-03-05T09:14:59-05:00", "2024-03-05T13:00:00Z 2024-03-05T13:00:59Z"},
		},
		"status against the date of writing": {
			scene{date: "2024-09-12", statuses: "hfnh", values: []string{"2024"}, ties: on(4)},
			[]string{" 2024-09-12", "2024-09-12 ", " ", "2024-01-01 2024-09-12"},
		},
		"before and after a time": {
			scene{statuses: "hh", values: []string{"2010"}, ties: []anchor.Tie{tie(1, 1, anchor.Before, anchor.Stated), tie(2, 1, anchor.After, anchor.Stated)}},
			[]string{" 2009-12-31", "2011-01-01 "},
		},
		"only worded relations carry": {
			scene{statuses: "hhhh", values: []string{"2024-07"}, ties: on(1), links: []anchor.Link{link(2, 1, ""), link(1, 3, "")}, judgements: []Judgement{first(1, 4, 0.99)}},
			[]string{"2024-07-01 2024-07-31", " 2024-07-31", "2024-07-01 ", " "},
		},
		"what did not happen dates nothing": {
			scene{statuses: "nhh", values: []string{"2024-07-02"}, ties: on(1), links: []anchor.Link{link(1, 2, "P1D"), link(3, 1, "")}},
			[]string{"2024-07-02 2024-07-02", " ", " "},
		},
		"a doubtful tie is not reported": {
			scene{statuses: "h", values: []string{"2024-07"}, ties: []anchor.Tie{tie(1, 1, anchor.During, anchor.Plausible)}},
			[]string{" "},
		},
		"gaps chain both ways": {
			scene{statuses: "hhhh", values: []string{"2024-03-05T23:58"}, ties: on(1), links: []anchor.Link{link(2, 3, "P2Y"), link(1, 2, "PT5M"), link(4, 1, "P1W")}},
			[]string{"2024-03-05T23:58:00 2024-03-05T23:58:59", "2024-03-06T00:03:00 2024-03-06T00:03:59", "2026-01-01 2026-12-31", "2024-02-27 2024-02-27"},
		},
		"a gap counts from a repeated mention": {
			scene{statuses: "hhh", values: []string{"2024-03-05"}, sameAs: map[int]int{2: 1}, ties: on(1), links: []anchor.Link{link(2, 3, "PT1H")}},
			[]string{"2024-03-05 2024-03-05", "2024-03-05 2024-03-05", "2024-03-05 2024-03-05"},
		},
		"a date passes on at a wider grain": {
			scene{statuses: "hh", values: []string{"2024-03-05T09:14"}, ties: []anchor.Tie{{Grain: timex.Day, Confidence: 0.85}, {Event: 1, Grain: timex.Month, Confidence: 0.85}}},
			[]string{"2024-03-05 2024-03-05", "2024-03-01 2024-03-31"},
		},
		"the day of writing dates what the text itself does": {
			scene{date: "2024-03-05", statuses: "h", ties: []anchor.Tie{{Time: anchor.Writing, Confidence: 0.85}}},
			[]string{"2024-03-05 2024-03-05"},
		},
		"an unknown year stays unknown": {
			scene{statuses: "hh", values: []string{"XXXX-03-05", "BC0044"}, ties: on(1, 2)},
			[]string{" ", " "},
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			var got []string
			for _, e := range test.solved().Events {
				got = append(got, e.Earliest+" "+e.Latest)
			}
			if diff := cmp.Diff(test.want, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestTimeline(t *testing.T) {
	tests := map[string]struct {
		scene
		want string
	}{
		"no events":                 {scene{}, "[]"},
		"order of mention":          {scene{statuses: "hhh"}, "[[e1] [e2] [e3]]"},
		"a cycle loses its weakest": {scene{statuses: "hhh", judgements: []Judgement{first(1, 2, 0.7), first(2, 3, 0.9), first(3, 1, 0.95)}}, "[[e2] [e3] [e1]]"},
		"dates beat the model":      {scene{statuses: "hh", values: []string{"2020", "2010"}, ties: on(1, 2), judgements: []Judgement{first(1, 2, 1)}}, "[[e2] [e1]]"},
		"a connective beats doubt":  {scene{statuses: "hh", links: []anchor.Link{link(2, 1, "")}, judgements: []Judgement{first(1, 2, 0.8)}}, "[[e2] [e1]]"},
		"zones compare as instants": {scene{statuses: "hh", values: []string{"2024-03-05T09:14-05:00", "2024-03-05T13:00Z"}, ties: on(1, 2)}, "[[e2] [e1]]"},
		"the future comes last":     {scene{statuses: "fho"}, "[[e2] [e3] [e1]]"},
		"undated stays in context":  {scene{statuses: "hhhh", values: []string{"2020", "2010"}, ties: on(1, 3)}, "[[e3] [e4] [e1] [e2]]"},
		"one event twice":           {scene{statuses: "hhh", sameAs: map[int]int{3: 1}}, "[[e1 e3] [e2]]"},
		"but not on two dates":      {scene{statuses: "hh", sameAs: map[int]int{2: 1}, values: []string{"2020", "2010"}, ties: on(1, 2)}, "[[e2] [e1]]"},
		"clock times without a day": {
			scene{statuses: "hhh", values: []string{"XXXX-XX-XXT23:50", "XXXX-XX-XXT23:10", "XXXX-XX-XXT00:20"}, ties: on(1, 2, 3)}, "[[e2] [e1] [e3]]",
		},
		"repeated judgements are averaged": {
			scene{statuses: "hh", judgements: []Judgement{first(1, 2, 0.7), first(2, 1, 1), first(1, 2, 0.7)}}, "[[e2] [e1]]",
		},
		"broken judgements are ignored": {
			scene{statuses: "hh", judgements: []Judgement{first(2, 1, math.NaN()), first(2, 9, 1), first(9, 1, 1), first(2, 2, 1)}}, "[[e1] [e2]]",
		},
	}
	for name, test := range tests {
		if got := fmt.Sprint(test.solved().Timeline); got != test.want {
			t.Errorf("%s: timeline %s, want %s", name, got, test.want)
		}
	}
}

func TestRelations(t *testing.T) {
	ends, holds := IntervalOdds{Before: 0.9}, IntervalOdds{Includes: 0.9}
	tests := map[string]struct {
		scene
		want string
	}{
		"what follows is left out": {
			scene{statuses: "hhh", judgements: []Judgement{with(first(1, 2, 0.9), ends), first(2, 3, 0.9), with(first(1, 3, 0.9), ends)}},
			"e1 before e2, e2 starts_before e3",
		},
		"an end does not follow from starts": {
			scene{statuses: "hhh", judgements: []Judgement{first(1, 2, 0.9), first(2, 3, 0.9), with(first(1, 3, 0.9), ends)}},
			"e1 starts_before e2, e1 before e3, e2 starts_before e3",
		},
		"nothing ends before what it includes": {
			scene{statuses: "hhh", judgements: []Judgement{with(first(1, 2, 0.9), ends), first(2, 3, 0.9), with(first(1, 3, 0.9), holds)}},
			"e1 before e2, e2 starts_before e3",
		},
		"dates order through their times": {
			scene{statuses: "hh", values: []string{"2010", "2020"}, ties: on(1, 2), judgements: []Judgement{first(1, 2, 0.99)}},
			"t1 includes e1, t2 includes e2",
		},
		"the time of writing": {
			scene{date: "2024-09-12", statuses: "hf", judgements: []Judgement{tense(1, ends), tense(2, IntervalOdds{After: 0.9})}},
			"e1 before t0, t0 before e2",
		},
		"status backs the model": {
			scene{date: "2024-09-12", statuses: "of", judgements: []Judgement{
				tense(1, IntervalOdds{Includes: 0.4}), tense(2, IntervalOdds{After: 0.7}),
			}},
			"t0 before e2, e1 includes t0",
		},
		"the best guess when nothing is sure": {
			scene{statuses: "hhh", judgements: []Judgement{first(1, 2, 0.6), first(2, 3, 0.7), tense(1, ends)}},
			"e2 starts_before e3",
		},
	}
	for name, test := range tests {
		var relations []string
		for _, r := range test.solved().Relations {
			relations = append(relations, fmt.Sprint(r.From, " ", r.Type, " ", r.To))
		}
		if got := strings.Join(relations, ", "); got != test.want {
			t.Errorf("%s: relations %q, want %q", name, got, test.want)
		}
	}
}

func TestDatesCorrectStatus(t *testing.T) {
	doc := scene{date: "2024-09-12", statuses: "ofnf", values: []string{"2024-10", "2023", "2025", "2024-09"}, ties: on(1, 2, 3, 4)}.solved()
	for i, want := range []document.Status{document.Future, document.Happened, document.Negated, document.Future} {
		if got := doc.Events[i].Status; got != want {
			t.Errorf("event %d is %s, want %s", i+1, got, want)
		}
	}
}

func TestAClockOverrulesItsNight(t *testing.T) {
	got := outline(scene{statuses: "h", values: []string{"2024-07-08TNI", "2024-07-09T03:00"}, ties: on(1, 1)}.solved())
	if want := "e1 2024-07-09T03:00:00..2024-07-09T03:00:59 | t2 includes e1"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestTimesWithNoDayHoldTheirEvents(t *testing.T) {
	got := outline(scene{statuses: "hh", values: []string{"XXXX-XX-XXT09:14", "XXXX-XX-XX"}, ties: on(1, 2), judgements: []Judgement{first(1, 2, 0.9)}}.solved())
	if want := "e1, e2 | e1 starts_before e2, t1 includes e1, t2 includes e2"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestWhichRelationsCarryBounds(t *testing.T) {
	for name, test := range map[string]struct {
		judgement Judgement
		links     []anchor.Link
		want      string
	}{
		"onward by the model alone":   {first(1, 2, 0.99), nil, ".."},
		"back by the model alone":     {first(2, 1, 0.99), nil, ".."},
		"onward through a connective": {first(1, 2, 0.7), []anchor.Link{link(1, 2, "")}, "2010-01-01.."},
		"back through a connective":   {first(2, 1, 0.7), []anchor.Link{link(2, 1, "")}, "..2010-12-31"},
	} {
		doc := &document.Document{Events: []document.Event{{ID: "e1"}, {ID: "e2"}}, Times: []document.Time{{ID: "t1", Value: "2010"}}}
		doc.ReadDates()
		solve(t.Context(), doc, anchor.Evidence{Ties: on(1), Links: test.links}, []Judgement{test.judgement})
		if got := doc.Events[1].Earliest + ".." + doc.Events[1].Latest; got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestShortlyBeforeAClockTime(t *testing.T) {
	near := anchor.Tie{Kind: anchor.Before, Near: true, Confidence: anchor.Stated}
	for value, want := range map[string]string{"2019-07-24T24:00": "2019-07-24T23:00:00..2019-07-24T23:59:59", "2019-12-25": "..2019-12-24"} {
		e := scene{statuses: "h", values: []string{value}, ties: []anchor.Tie{near}}.solved().Events[0]
		if got := e.Earliest + ".." + e.Latest; got != want {
			t.Errorf("%s: got %s, want %s", value, got, want)
		}
	}
}

func TestWhatFillsAWeekComesFirstInIt(t *testing.T) {
	ties := append(on(1, 2), tie(2, 2, anchor.Opens, anchor.Plausible))
	doc := scene{statuses: "hh", values: []string{"2024-05-17", "2024-W20"}, ties: ties, judgements: []Judgement{first(1, 2, 0.9)}}.solved()
	if got, want := outline(doc), "e2 2024-05-13..2024-05-19, e1 2024-05-17..2024-05-17 | t2 includes e2, t1 includes e1"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
