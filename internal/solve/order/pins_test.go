package order

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"thence/document"
	"thence/internal/read/anchor"
)

func pinned(r document.Relation) document.Relation {
	r.Confidence, r.Basis = 1, document.ByPin
	return r
}

// outline spells a result as its timeline with bounds, its relations with a
// star for each pin, and the causes in its warnings.
func outline(doc *document.Document) string {
	var groups, relations, causes []string
	for _, ids := range doc.Timeline {
		e := doc.Events[slices.IndexFunc(doc.Events, func(e document.Event) bool { return e.ID == ids[0] })]
		groups = append(groups, strings.TrimSuffix(strings.Join(ids, "=")+" "+e.Earliest+".."+e.Latest, " .."))
	}
	for _, r := range doc.Relations {
		relations = append(relations, fmt.Sprint(r.From, " ", r.Type, " ", r.To, map[bool]string{true: "*"}[r == pinned(r)]))
	}
	for _, w := range doc.Warnings {
		_, cause, _ := strings.Cut(w.Message, "dropped: ")
		causes = append(causes, " | "+cause)
	}
	return strings.Join(groups, ", ") + " | " + strings.Join(relations, ", ") + strings.Join(causes, "")
}

func TestPins(t *testing.T) {
	years := []string{"2010", "2020"}
	for name, test := range map[string]struct {
		scene
		want string
	}{
		"beat the model": {
			scene{statuses: "hhh", judgements: []Judgement{first(1, 2, 1), first(1, 3, 0.9)}, pins: "e2 before e1"},
			"e2, e1, e3 | e2 before e1*, e1 starts_before e3",
		},
		"beat the parse": {
			scene{statuses: "hh", values: years, ties: on(1, 2), pins: "t2 includes e1"},
			"e1 2020-01-01..2020-12-31, e2 2020-01-01..2020-12-31 | t2 includes e1*, t2 includes e2",
		},
		"the less sure date yields": {
			scene{statuses: "hh", values: years, ties: []anchor.Tie{tie(1, 1, anchor.During, anchor.Stated), tie(2, 2, anchor.During, anchor.Implied)}, pins: "e2 before e1"},
			"e2 ..2010-12-31, e1 2010-01-01..2010-12-31 | e2 before e1*, t1 includes e1",
		},
		"bounds pass along them": {
			scene{statuses: "hhh", values: years, pins: "t1 before e3, e3 before e2, e2 starts_before e1, e1 before t2"},
			"e3 2011-01-01..2019-12-31, e2 2011-01-01..2019-12-31, e1 2011-01-01..2019-12-31 | t1 before e3*, e3 before e2*, e2 starts_before e1*, e1 before t2*",
		},
		"order passes through a time with no date": {
			scene{statuses: "hh", values: []string{"P2D"}, judgements: []Judgement{first(1, 2, 1)}, pins: "e2 before t1, t1 includes e1"},
			"e2, e1 | e2 before t1*, t1 includes e1*",
		},
		"a start with a year is not New Year's Day": {
			scene{statuses: "hh", values: years, ties: on(1), pins: "e2 starts_with t1"},
			"e2 2010-01-01..2010-12-31, e1 2010-01-01..2010-12-31 | e2 starts_with t1*, t1 includes e1",
		},
		"repeats are listed once": {
			scene{statuses: "hf", pins: "e1 simultaneous e2, e2 simultaneous e1, e1 simultaneous e1"},
			"e1=e2 | e1 simultaneous e2*",
		},
		"an end that they rule out is not reported": {
			scene{statuses: "hhh", judgements: []Judgement{with(first(1, 2, 0.99), IntervalOdds{Before: 1}), first(2, 3, 0.99)}, pins: "e1 includes e3"},
			"e1, e2, e3 | e1 includes e3*, e1 starts_before e2, e2 starts_before e3",
		},
		"nothing lies between two days": {
			scene{statuses: "h", values: []string{"2020-05-01", "2020-05-02"}, pins: "t1 before t2, t1 before e1, e1 before t2"},
			`e1 2020-05-02.. | t1 before t2*, t1 before e1* | it cannot hold together with [t1 "2020-05-01" before e1 "e1"]`,
		},
		"times alone": {
			scene{values: years, pins: "t2 before t1, t1 before t1, t1 before t2"},
			" | t1 before t2* | it contradicts the dates | it contradicts itself",
		},
	} {
		if got := outline(test.solved()); got != test.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, test.want)
		}
	}
}

func drawPins(t *rapid.T, doc *document.Document) []document.Relation {
	id := func(t *rapid.T) string {
		return oneOf(t, oneOf(t, doc.Events...).ID, oneOf(t, doc.Events...).ID, oneOf(t, oneOf(t, doc.Times...).ID, oneOf(t, doc.Times...).ID, "t0"))
	}
	return rapid.SliceOfN(rapid.Custom(func(t *rapid.T) document.Relation {
		kind := oneOf(t, document.Before, document.Includes, document.StartsBefore, document.StartsWith, document.Simultaneous)
		return pinned(document.Relation{From: id(t), To: id(t), Type: kind})
	}), oneOf(t, 1, 4, 12), 24).Draw(t, "pins")
}

func TestAnyPinsAreObeyedOrDroppedAloud(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for range 10 {
			doc := drawDocument(t)
			given := drawPins(t, doc)
			doc.Relations = given
			solve(t.Context(), doc, drawEvidence(t, doc), drawJudgements(t, doc))
			checkResult(t, doc)
			names := pins{network: newNetwork(doc, newCalendar(doc), nil)}
			for _, pin := range given {
				accounted := pin.From == pin.To || slices.ContainsFunc(given, func(r document.Relation) bool {
					warns := func(w document.Warning) bool { return strings.Contains(w.Message, names.spell(r)+" was dropped") }
					return claimOf(r) == claimOf(pin) && slices.Contains(doc.Relations, r) != slices.ContainsFunc(doc.Warnings, warns)
				})
				if !accounted {
					t.Fatalf("%v is not either kept or dropped\n%+v", pin, doc)
				}
			}
		}
	})
}

func TestAResultGivenBackIsUnchanged(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for range 10 {
			doc := drawDocument(t)
			found, judgements := drawEvidence(t, doc), drawJudgements(t, doc)
			again := *doc
			again.Events = slices.Clone(doc.Events)
			solve(t.Context(), doc, found, judgements)
			for i, r := range doc.Relations {
				doc.Relations[i] = pinned(r)
			}
			again.Relations = slices.Clone(doc.Relations)
			if solve(t.Context(), &again, found, judgements); !cmp.Equal(*doc, again) {
				t.Fatal(cmp.Diff(*doc, again))
			}
		}
	})
}
