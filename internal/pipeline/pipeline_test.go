package pipeline

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"thence/document"
	"thence/internal/english/segment"
	"thence/internal/model"
	"thence/internal/nn"
	"thence/internal/solve/calibration"
	"thence/internal/solve/order"
)

// reading takes every "fell" in text for an event, under a tiny model.
func reading(t *testing.T, text string) (*Reading, *document.Document) {
	t.Helper()
	m, err := model.LoadDir("../model/testdata/format-1")
	if err != nil {
		t.Fatal(err)
	}
	r, err := Read(t.Context(), m, segment.Split(text))
	if err != nil {
		t.Fatal(err)
	}
	doc := &document.Document{Text: text}
	for _, w := range slices.Concat(r.Sentences...) {
		if w.Text == "fell" {
			doc.Events = append(doc.Events, document.Event{ID: "e" + strconv.Itoa(len(doc.Events)+1), Span: w.Span})
		}
	}
	return r, doc
}

func TestEachEventIsJudgedOnceAgainstABoundedFew(t *testing.T) {
	const events = 500 // enough for three passages
	r, doc := reading(t, strings.Repeat("It fell. ", events))
	judgements, err := r.judge(t.Context(), doc)
	if err != nil {
		t.Fatal(err)
	}
	var got, want [][2]int
	for _, j := range judgements {
		got = append(got, [2]int{int(j.From), int(j.To)})
	}
	for i := range events {
		want = append(want, [2]int{i, order.Writing})
		for other := i + 1; other < min(events, i+1+eventPartners); other++ {
			want = append(want, [2]int{i, other})
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("%d pairs were judged, want %d, across the passages too", len(got), len(want))
	}
}

func TestATurnedPairGetsTheInverseOdds(t *testing.T) {
	r, doc := reading(t, "It fell. The roof fell.")
	odds, err := r.Relate(nn.NewTape(nn.Mode{}), doc, 0, 2, []Pair{{"e1", "e2"}, {"e2", "e1"}})
	if err != nil {
		t.Fatal(err)
	}
	labels := r.model.MulCo.Schemes[0].Labels
	for label, inverse := range map[string]string{"before": "after", "includes": "is_included", "simultaneous": "simultaneous"} {
		if a, b := odds[0][0][slices.Index(labels, label)], odds[0][1][slices.Index(labels, inverse)]; a != b {
			t.Errorf("%s has %g one way, and %s %g the other", label, a, inverse, b)
		}
	}
}

func TestDays(t *testing.T) {
	first := days("1969-12-01").First
	for value, want := range map[string][2]int64{"1969-12": {0, 30}, "1969-12-02T23:30-05:00": {1, 1}, "1970": {31, 395}} {
		if got := days(value); !got.Anchored || [2]int64{got.First - first, got.Last - first} != want {
			t.Errorf("%s covers %+v, want days %v from %d", value, got, want, first)
		}
	}
	if got := days("P3D"); got.Anchored {
		t.Errorf("a duration covers %+v", got)
	}
}

func TestAModelsLinksHaveItsCalibratedConfidence(t *testing.T) {
	m, err := model.LoadDir("../model/builtin/files")
	if err != nil {
		t.Fatal(err)
	}
	quarter := calibration.Curve{Offset: -math.Log(3)}
	m.Config.Calibration = calibration.Curves{calibration.Within: quarter, calibration.Onward: quarter, calibration.Back: quarter}
	doc := &document.Document{Text: "She opened the door. She walked in."}
	if err := Analyze(t.Context(), m, doc, Options{}); err != nil {
		t.Fatal(err)
	}
	if len(doc.Relations) != 1 || doc.Relations[0].Confidence != 0.25 {
		t.Errorf("got %+v", doc.Relations)
	}
}
