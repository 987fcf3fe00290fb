package calibration

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"thence/document"
	"thence/internal/english/segment"
)

// trials returns a hundred of one confidence.
func trials(kind Kind, confidence float64, right int) []Trial {
	return slices.Concat(slices.Repeat([]Trial{{kind, confidence, true}}, right), slices.Repeat([]Trial{{kind, confidence, false}}, 100-right))
}

func TestFitFindsHowOftenEachKindIsRight(t *testing.T) {
	curves := Fit(slices.Concat(trials(Back, 0.9, 60), trials(Back, 0.99, 80), trials(Within, 1, 100), trials(Onward, 0.9, 50)[:MinTrials-1]))
	got := []float64{curves[Back].at(0.9), curves[Back].at(0.99), curves[Within].at(1)}
	if diff := cmp.Diff([]float64{0.6, 0.8, 1}, got, cmpopts.EquateApprox(0, 0.005)); diff != "" || len(curves) != 2 {
		t.Errorf("%v: %s", curves, diff)
	}
}

func TestALargeCorpusWeighsNoMoreThanASmallOne(t *testing.T) {
	curves := Fit(trials(Within, 0.9, 60), slices.Repeat(trials(Within, 0.9, 100), 9))
	if got := curves[Within].at(0.9); math.Abs(got-0.8) > 0.005 {
		t.Errorf("got %v, want 0.8", got)
	}
}

func TestReliability(t *testing.T) {
	bands, gap := Reliability(slices.Concat(trials(Back, 0.99, 79), trials(Within, 0.9, 100)))
	if diff := cmp.Diff([]Band{{100, 90, 100}, {100, 99, 79}}, bands, cmpopts.EquateApprox(0, 1e-9)); diff != "" || math.Abs(gap-15) > 1e-9 {
		t.Errorf("the error is %v, want 15: %s", gap, diff)
	}
}

func TestOnlyTheModelsLinksBetweenEventsAreCalibrated(t *testing.T) {
	doc := &document.Document{Text: "We ate and left. It had rained. We slept and dreamt.", Timeline: [][]string{{"rained"}, {"ate"}, {"left"}, {"slept", "dreamt"}}}
	for _, word := range []string{"ate", "left", "rained", "slept", "dreamt"} {
		at := strings.Index(doc.Text, word)
		doc.Events = append(doc.Events, document.Event{ID: word, Span: document.Span{Start: at, End: at + len(word)}})
	}
	doc.Events[0].Reasons = []document.Reason{{Basis: document.ByModel, Confidence: 0.95, Mentions: []string{"rained"}}}
	link := func(from, to string, basis document.Basis, confidence float64) {
		doc.Relations = append(doc.Relations, document.Relation{From: from, To: to, Basis: basis, Confidence: confidence})
	}
	link("ate", "left", document.ByModel, 0.95)
	link("left", "slept", document.ByModel, 0.95)
	link("rained", "ate", document.ByModel, 0.95)
	link("ate", "slept", document.ByModel, 0.55)
	link("rained", "left", document.ByPin, 1)
	link("slept", "dreamt", document.ByModel, 0.95)
	link("slept", document.CreationTimeID, document.ByModel, 0.95)

	doc.Sentences = segment.Split(doc.Text)
	Curves{Within: {0, logit(0.9)}, Onward: {0, logit(0.8)}, Back: {0, logit(0.7)}}.Apply(doc)
	got := []float64{doc.Events[0].Reasons[0].Confidence}
	for _, r := range doc.Relations {
		got = append(got, r.Confidence)
	}
	if want := []float64{0.7, 0.9, 0.8, 0.7, 0.55, 1, 0.95, 0.95}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	tried := Trials(doc, doc.Sentences, func(from, to string) (bool, bool) { return from == "ate", to != "slept" })
	if want := []Trial{{Within, 0.9, true}, {Back, 0.7, false}}; !slices.Equal(tried, want) {
		t.Errorf("got %v, want %v", tried, want)
	}
}

func TestDamagedCurvesAreRefused(t *testing.T) {
	for want, curves := range map[string]Curves{`kind "Back"`: {"Back": {1, 0}}, `offset for "within"`: {Back: {1, 0}, Within: {}}} {
		if err := curves.Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
