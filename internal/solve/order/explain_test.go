package order

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"thence/document"
	"thence/internal/read/anchor"
)

func TestReasons(t *testing.T) {
	tests := map[string]struct {
		scene
		want []string // for e1
	}{
		"its own date": {
			scene{date: "2024-09-12", statuses: "h", values: []string{"2024-07"}, ties: on(1)},
			[]string{"dates [t1] It is dated “2024-07”: “”."},
		},
		"a heading": {
			scene{statuses: "h", values: []string{"2024-07"}, ties: []anchor.Tie{{Source: anchor.FromHeading, Confidence: anchor.Implied}}},
			[]string{"dates [t1] It is dated “2024-07”, in the heading above it."},
		},
		"a chain of inferences": {
			scene{
				statuses: "hhhh", values: []string{"2024-07-10"}, ties: on(4), sameAs: map[int]int{4: 3},
				links: []anchor.Link{link(1, 2, ""), link(2, 3, "P1W")},
			},
			[]string{
				"wording [e2] It starts before “e2”, so no later than 2024-07-03: “”.",
				"wording [e2 e3] “e2” is counted from “e3”: “”.",
				"wording [e3 e4] “e3” and “e4” are read as one event.",
				"dates [e4 t1] “e4” is dated “2024-07-10”: “”.",
				"wording [e2] It is over before “e2”, so it ends no later than 2024-07-03.",
			},
		},
		"a pin": {
			scene{statuses: "hh", values: []string{"2024-07"}, ties: on(2), pins: "e1 before e2"},
			[]string{
				"pin [e2] A pin says that it is over before “e2”.",
				"pin [e2] By the pins, it starts no later than “e2”.",
				"dates [e2 t1] “e2” is dated “2024-07”: “”.",
			},
		},
		"a leaning": {
			scene{date: "2024-09-12", statuses: "hh", judgements: []Judgement{first(1, 2, 0.7)}},
			[]string{
				"tense [t0] It is told as begun, so it starts no later than the date of writing (2024-09-12).",
				"guess [e2] Its place is a guess: it more likely starts before “e2”.",
			},
		},
		"nothing": {scene{statuses: "hh"}, []string{"guess [] Its place is a guess: no date or confident link places it."}},
		"one side known": {
			scene{statuses: "hhh", judgements: []Judgement{first(2, 1, 0.9), first(2, 3, 0.6), first(1, 3, 0.6)}},
			[]string{"model [e2] By the model, it starts after “e2”.", "guess [e3] Its order against “e3” is a guess."},
		},
	}
	for name, test := range tests {
		var got []string
		for _, r := range test.solved().Events[0].Reasons {
			got = append(got, fmt.Sprint(r.Basis, " ", r.Mentions, " ", r.Text))
		}
		if diff := cmp.Diff(test.want, got); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

func TestALongChainSkipsToItsDate(t *testing.T) {
	s := scene{statuses: strings.Repeat("h", 200), values: []string{"2024-01-01"}, ties: on(1)}
	for e := 1; e < 200; e++ {
		s.links = append(s.links, link(e, e+1, "P1D"))
	}
	reasons := s.solved().Events[199].Reasons
	if len(reasons) != maxChain+2 || !strings.HasPrefix(reasons[maxChain+1].Text, "“e1” is dated") {
		t.Errorf("got %+v", reasons)
	}
}

func TestQuoted(t *testing.T) {
	for words, want := range map[string]string{
		"on\n  Monday":                  "“on Monday”",
		"1 2 3 4 5 6 7 8 9 10 11 12 13": "“1 2 3 4 5 … 9 10 11 12 13”",
		strings.Repeat("é", 50):         "“" + strings.Repeat("é", maxWord) + "…”",
	} {
		if got := quoted(words); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func endsBy(event int, kind anchor.EndKind, by int) []anchor.End {
	return []anchor.End{{Event: event - 1, Kind: kind, By: by - 1, Confidence: anchor.Stated}}
}

func TestEnds(t *testing.T) {
	lasting := func(start, length string) scene {
		return scene{date: "2024-09-12", statuses: "h", values: []string{start, length}, ties: on(1), ends: endsBy(1, anchor.AfterStart, 2)}
	}
	war := scene{statuses: "hh", values: []string{"1939", "1945"}, ties: on(1), ends: endsBy(1, anchor.AtTime, 2)}
	after, pinned := war, war
	after.links, pinned.pins = []anchor.Link{link(1, 2, "P2Y")}, "t1 includes e1"
	tests := map[string]struct {
		scene
		want string // the end of e1, and the start of the last event
	}{
		"a range":                       {war, "1945-01-01 1945-12-31,  "},
		"a gap counts from the end":     {after, "1945-01-01 1945-12-31, 1947-01-01 1947-12-31"},
		"a pin overrules it":            {pinned, " ,  "},
		"minutes":                       {lasting("2024-03-14T09:12", "PT47M"), "2024-03-14T09:59:00 2024-03-14T09:59:59, 2024-03-14T09:12:00 2024-03-14T09:12:59"},
		"days may count the first":      {lasting("2024-08-14", "P7D"), "2024-08-20 2024-08-21, 2024-08-14 2024-08-14"},
		"years are no finer than years": {lasting("2010-03-05", "P2Y"), "2012-01-01 2012-12-31, 2010-03-05 2010-03-05"},
		"hours need a clock":            {lasting("2024-08-14", "PT2H"), " , 2024-08-14 2024-08-14"},
		"the past does not end ahead":   {lasting("2024-08-14", "P6Y"), " , 2024-08-14 2024-08-14"},
		"until an event": {
			scene{statuses: "hh", values: []string{"2024-07"}, ties: on(2), ends: endsBy(1, anchor.AtEvent, 2)},
			"2024-07-01 2024-07-31, 2024-07-01 2024-07-31",
		},
		"before an event": {
			scene{statuses: "hh", values: []string{"2024-07"}, ties: on(2), links: []anchor.Link{link(1, 2, "")}},
			" 2024-07-31, 2024-07-01 2024-07-31",
		},
	}
	for name, test := range tests {
		events := test.solved().Events
		e, last := events[0], events[len(events)-1]
		if got := fmt.Sprintf("%s %s, %s %s", e.EndEarliest, e.EndLatest, last.Earliest, last.Latest); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestConflicts(t *testing.T) {
	days := func(first, second string, links ...anchor.Link) scene {
		return scene{statuses: "hh", values: []string{"2024-07-" + first, "2024-07-" + second}, ties: on(1, 2), links: links}
	}
	twice, another, corrected := days("01", "09"), days("01", "09"), days("09", "01", link(1, 2, ""))
	twice.clashes = [][2]int{{0, 1}}
	corrected.pins = "e2 before e1"
	tests := map[string]struct {
		scene
		want string
	}{
		"two dates for one event":   {twice, "conflicting_dates"},
		"it may be a second event":  {another, ""},
		"before, against the dates": {days("09", "01", link(1, 2, "")), "conflicting_order"},
		"before, on one day":        {days("09", "09", link(1, 2, "")), ""},
		"a pin has settled it":      {corrected, ""},
		"a gap against the dates":   {days("01", "09", link(1, 2, "P2D")), "conflicting_dates"},
		"a round gap":               {days("01", "10", link(1, 2, "P1W")), ""},
		"each before the other":     {scene{statuses: "hh", links: []anchor.Link{link(1, 2, ""), link(2, 1, "")}}, "conflicting_order"},
		"an end before the start": {
			scene{statuses: "h", values: []string{"2005", "2001"}, ties: on(1), ends: endsBy(1, anchor.AtTime, 2)}, "conflicting_dates",
		},
	}
	for name, test := range tests {
		var codes []string
		for _, w := range test.solved().Warnings {
			codes = append(codes, w.Code)
		}
		if got := strings.Join(codes, " "); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestWeekdays(t *testing.T) {
	for text, warnings := range map[string]int{
		"Monday 28 February 2023": 1, "Mon, 28 Feb 2023 09:14": 1, "Tuesday 28 February 2023": 0, "Tues. 28 Feb 2023": 0,
		"Monday 28 February": 0, "28 February 2023": 0, "the last day of the month of February 2023": 0,
	} {
		doc := &document.Document{Times: []document.Time{{Text: text, Value: "2023-02-28"}}}
		doc.ReadDates()
		if warnOfWeekdays(doc); len(doc.Warnings) != warnings {
			t.Errorf("%s: got %v", text, doc.Warnings)
		}
	}
}
