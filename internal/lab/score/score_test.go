package score

import (
	"fmt"
	"slices"
	"testing"

	"thence/document"
	"thence/internal/lab/corpus"
	"thence/internal/model/relation"
)

func TestCounts(t *testing.T) {
	c := Counts{Correct: 3, Predicted: 4, Gold: 6}
	if c.Precision() != 75 || c.Recall() != 50 || c.F1() != 60 {
		t.Errorf("got P %v, R %v, F1 %v; want 75, 50, 60", c.Precision(), c.Recall(), c.F1())
	}
	if none := (Counts{}); none.Precision() != 0 || none.Recall() != 0 || none.F1() != 0 {
		t.Error("nothing counted should score 0")
	}
}

func TestPairs(t *testing.T) {
	const b, a, v = relation.Before, relation.After, relation.Vague
	got := Pairs([]relation.Label{b, b, a, v, v, v}, []relation.Label{b, a, v, v, b, a}, v)
	if want := (PairScores{All: Counts{2, 6, 6}, Neg: Counts{1, 4, 3}, Drop: Counts{1, 3, 3}}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestLabel(t *testing.T) {
	const b, a = relation.Before, relation.After
	if got, want := Label([]relation.Label{b, b, a, a}, []relation.Label{b, a, b, b}, b), (Counts{1, 3, 2}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestOrder(t *testing.T) {
	links := []corpus.Link{
		{From: "e1", To: "e2", Label: relation.After}, {From: "e2", To: "e3", Label: relation.Before}, // right
		{From: "e1", To: "e2", Label: relation.Before}, // reversed
		{From: "e1", To: "e3", Label: relation.Before}, // tied
		{From: "e9", To: "e1", Label: relation.Before}, // missing
		{From: "e2", To: "e1", Label: relation.Vague}, {From: "e1", To: "e3", Label: relation.Simultaneous},
	}
	if got, want := Order(links, [][]string{{"e2"}, {"e1", "e3"}}), (Counts{2, 5, 5}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

// The labels are in the proportions of the TimeBank-Dense test set.
func ExamplePairs() {
	gold := slices.Concat(
		slices.Repeat([]relation.Label{relation.Vague}, 638),
		slices.Repeat([]relation.Label{relation.Before}, 384),
		slices.Repeat([]relation.Label{relation.After}, 405))
	s := Pairs(gold, slices.Repeat([]relation.Label{relation.Before}, len(gold)), relation.Vague)
	fmt.Printf("ALL %.1f, NEG %.1f, DROP %.1f\n", s.All.F1(), s.Neg.F1(), s.Drop.F1())
	// Output: ALL 26.9, NEG 34.7, DROP 48.7
}

func TestTimes(t *testing.T) {
	date := func(start, end int, value string) document.Time {
		return document.Time{Span: document.Span{Start: start, End: end}, Type: document.Date, Value: value}
	}
	var got Times
	// One exact match, one span over two gold ones, and one that only touches.
	got.Add(
		[]document.Time{date(0, 4, "1998"), date(10, 14, "1999"), date(15, 19, "2000"), date(30, 34, "2001")},
		[]document.Time{date(34, 40, "2001"), date(10, 19, "2000"), date(0, 4, "1998")})
	// The identical span wins over an earlier one that overlaps.
	duration := date(5, 9, "P1Y")
	duration.Type = document.Duration
	got.Add([]document.Time{date(5, 9, "P1Y")}, []document.Time{date(0, 6, "1998"), duration})
	got.Add([]document.Time{date(0, 4, "1998")}, nil)
	want := Times{
		Extents: Extents{Strict: Counts{2, 5, 6}, Relaxed: Counts{3, 5, 6}},
		Type:    Counts{2, 5, 6}, Value: Counts{2, 5, 6},
	}
	if got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestEvents(t *testing.T) {
	event := func(start, end int, class document.EventClass) document.Event {
		return document.Event{Span: document.Span{Start: start, End: end}, Class: class}
	}
	var got Events
	got.Add(
		[]document.Event{event(0, 4, document.State), event(5, 12, document.Reporting)},
		[]document.Event{event(0, 4, document.Occurrence), event(5, 8, document.Reporting), event(9, 12, document.Reporting)})
	if want := (Events{Extents{Counts{1, 3, 2}, Counts{2, 3, 2}}, Counts{1, 3, 2}}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	var unclassed Events
	if unclassed.Add([]document.Event{event(0, 4, ""), event(5, 8, "")}, []document.Event{event(0, 4, document.State), event(5, 8, "")}); unclassed.Class != (Counts{}) {
		t.Errorf("got %+v for a corpus without classes", unclassed)
	}
}

func TestParsing(t *testing.T) {
	var s Parsing
	s.Add(document.Sentence{
		{Lemma: "it", POS: "PRON", Tag: "PRP", Head: 2, Rel: "nsubj:pass"},
		{Lemma: "be", POS: "AUX", Tag: "VBD", Head: 2, Rel: "aux:pass"},
		{Lemma: "_", POS: "VERB", Tag: "VBN", Head: document.Root, Rel: "root"},
		{Lemma: ".", POS: "PUNCT", Tag: ".", Head: 2, Rel: "punct"},
	}, document.Sentence{
		{Lemma: "it", POS: "PRON", Tag: "NN", Head: 2, Rel: "nsubj"},
		{Lemma: "was", POS: "AUX", Tag: "VBZ", Head: 2, Rel: "cop"},
		{Lemma: "shut", POS: "VERB", Tag: "JJ", Head: document.Root, Rel: "root"},
		{Lemma: ".", POS: "PUNCT", Tag: ".", Head: 1, Rel: "punct"},
	})
	got := []float64{s.UPOS.F1(), s.XPOS.F1(), s.Lemma.F1(), s.UAS.F1(), s.LAS.F1()}
	if want := []float64{100, 25, 75, 75, 50}; !slices.Equal(got, want) {
		t.Errorf("UPOS, XPOS, lemma, UAS, LAS = %v, want %v", got, want)
	}
}
