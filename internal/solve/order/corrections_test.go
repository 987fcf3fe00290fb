package order

import (
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"thence/document"
	"thence/internal/read/anchor"
	"thence/internal/read/timex"
)

func TestCorrections(t *testing.T) {
	// Each is "e1 before e2", or "e1 2010" for a date.
	for pins, want := range map[string]string{
		"e1 2015-07":             "e1 2015-07-01..2015-07-31, e2 2020-01-01..2020-12-31, e3 ..2024-09-12 | t1 before e1*, e1 starts_before t2*, t2 includes e2",
		"e1 2021, e3 2021-03-04": "e2 2020-01-01..2020-12-31, e1 2021-01-01..2021-12-31, e3 2021-03-04..2021-03-04 | t2 before e1*, e1 starts_before t0*, t2 before e3*, e3 starts_before t0*, t2 includes e2",

		"e1 before e2, e2 starts_before e3, e3 includes e1": `these pins cannot all hold: "a" ends before "b" (pin 1); "b" starts before "c" (pin 2); "c" includes "a" (pin 3)`,
		"e1 2021, e3 1990, e2 2019, e1 before e2":           `these pins cannot all hold: "a" is in 2021 (pin 1); "b" is in 2019 (pin 3); "a" ends before "b" (pin 4)`,
		"e1 2021, e1 2022": `these pins cannot all hold: "a" is in 2021 (pin 1); "a" is in 2022 (pin 2)`,
		"e1 before e1":     `it cannot be that "a" ends before "a" (pin 1)`,
		"t2 before t1":     `the dates rule out that "2020" ends before "2010" (pin 1)`,
	} {
		doc := &document.Document{Date: "2024-09-12", Times: []document.Time{{ID: "t1", Text: "2010", Value: "2010"}, {ID: "t2", Text: "2020", Value: "2020"}}}
		doc.ReadDates()
		for i, text := range []string{"a", "b", "c"} {
			doc.Events = append(doc.Events, document.Event{ID: "e" + "123"[i:i+1], Text: text, Status: document.Happened})
		}
		var corrections []Correction
		for i, spelled := range strings.Split(pins, ", ") {
			f := strings.Fields(spelled)
			c := Correction{Number: i + 1, From: f[0], Date: f[1]}
			if len(f) == 3 {
				c.Type, c.To, c.Date = document.RelationType(f[1]), f[2], ""
			}
			corrections = append(corrections, c)
		}
		var got string
		if err := solveCorrected(t.Context(), doc, anchor.Evidence{Ties: on(1, 2)}, nil, corrections, true); err != nil {
			got = err.Error()
		} else {
			got = outline(doc)
		}
		if got != want || len(doc.Times) != 2 {
			t.Errorf("%s:\n got %s\nwant %s", pins, got, want)
		}
	}
}

func drawCorrections(t *rapid.T, doc *document.Document) (corrections []Correction) {
	relations := drawPins(t, doc)
	for _, r := range relations[:min(len(relations), oneOf(t, 0, 1, 3, 6))] {
		if r.From != "t0" && r.To != "t0" && r.From != r.To {
			corrections = append(corrections, Correction{Number: len(corrections) + 1, From: r.From, To: r.To, Type: r.Type})
		}
	}
	for range rapid.IntRange(0, 4).Draw(t, "dates") {
		date := drawValue(t)
		if _, ok := timex.Bounds(date); ok && strings.HasPrefix(date, "2024") {
			corrections = append(corrections, Correction{Number: len(corrections) + 1, From: oneOf(t, doc.Events...).ID, Date: date})
		}
	}
	return corrections
}

func TestAnyCorrectionsAreObeyedOrRefused(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for range 10 {
			doc := drawDocument(t)
			corrections, times := drawCorrections(t, doc), len(doc.Times)
			if oneOf(t, true, false, false) {
				doc.Relations = drawPins(t, doc)
			}
			if solveCorrected(t.Context(), doc, drawEvidence(t, doc), drawJudgements(t, doc), corrections, true) != nil {
				continue
			}
			if fault := contradiction(doc); fault != "" || len(doc.Times) != times {
				t.Fatalf("%s\n%+v\n%+v", fault, corrections, doc)
			}
			for _, c := range corrections {
				if !obeys(doc, c) && (c.Date == "" || !mixesZones(doc, corrections)) {
					t.Fatalf("%+v is not obeyed\n%+v", c, doc)
				}
			}
		}
	})
}

func obeys(doc *document.Document, c Correction) bool {
	if c.Date == "" {
		return slices.ContainsFunc(doc.Relations, func(r document.Relation) bool {
			return r.Basis == document.ByPin && claimOf(r) == claimOf(pin(c.From, c.Type, c.To))
		})
	}
	e := doc.Events[slices.IndexFunc(doc.Events, func(e document.Event) bool { return e.ID == c.From })]
	pinned, _ := timex.Bounds(c.Date)
	lo, hasLo := timex.Bounds(e.Earliest)
	hi, hasHi := timex.Bounds(e.Latest)
	reading := func(t time.Time) string { return t.Format(time.DateTime) }
	return hasLo && hasHi && reading(lo.Start) >= reading(pinned.Start) && reading(hi.End) <= reading(pinned.End)
}

// mixesZones reports whether bounds may be written in a zone other than a pin's.
func mixesZones(doc *document.Document, corrections []Correction) bool {
	offsets := map[int]bool{}
	note := func(value string) {
		if interval, _ := timex.Bounds(value); interval.Zoned {
			_, offset := interval.Start.Zone()
			offsets[offset] = true
		}
	}
	note(doc.Date)
	for _, t := range doc.Times {
		note(t.Value)
	}
	for _, c := range corrections {
		note(c.Date)
	}
	return len(offsets) > 1
}

func TestAPinPartsTwoMentions(t *testing.T) {
	doc := &document.Document{Events: []document.Event{{ID: "e1"}, {ID: "e2", SameAs: "e1"}}}
	err := solveCorrected(t.Context(), doc, anchor.Evidence{}, nil, []Correction{{From: "e2", To: "e1", Type: document.Before}}, true)
	if got := outline(doc); err != nil || got != "e2, e1 | e2 before e1*" || doc.Events[1].SameAs != "" {
		t.Errorf("got %s, %+v, %v", got, doc.Events, err)
	}
}
