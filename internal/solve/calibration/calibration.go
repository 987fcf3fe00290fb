// Package calibration makes the confidence of a link between two events the
// share of such links that were right on held-out text. It changes no timeline:
// the solver has finished before it is applied.
package calibration

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"thence/document"
	"thence/internal/english/syntax"
)

// A Kind says where a link's later event is told. A model's trustworthiness
// differs more by this than by anything else.
type Kind string

// The kinds of link.
const (
	Within Kind = "within" // the sentence of the earlier event
	Onward Kind = "onward" // in a later sentence
	Back   Kind = "back"   // in an earlier sentence
)

// A Curve is a straight line in log odds (Platt, 1999).
type Curve struct {
	Slope  float64 `json:"slope"`
	Offset float64 `json:"offset"`
}

func (c Curve) at(confidence float64) float64 {
	return 1 / (1 + math.Exp(-c.Slope*logit(confidence)-c.Offset))
}

// logit stays finite for a confidence that was rounded to 0 or 1.
func logit(p float64) float64 {
	const edge = 0.0005
	p = min(max(p, edge), 1-edge)
	return math.Log(p / (1 - p))
}

// Curves has a curve for each kind of link that is calibrated.
type Curves map[Kind]Curve

// Validate tells why c cannot be a model's calibration.
func (c Curves) Validate() error {
	for _, kind := range slices.Sorted(maps.Keys(c)) {
		if kind != Within && kind != Onward && kind != Back {
			return fmt.Errorf("calibration has the kind %q, but there are only %s, %s and %s", kind, Within, Onward, Back)
		}
		if c[kind] == (Curve{}) {
			return fmt.Errorf("calibration has no slope or offset for %q", kind)
		}
	}
	return nil
}

// Apply calibrates the model's links in the relations and reasons of a solved document.
func (c Curves) Apply(doc *document.Document) {
	if len(c) == 0 {
		return
	}
	at := locate(doc, doc.Sentences)
	calibrate := func(a, b string, basis document.Basis, confidence *float64) {
		kind, ok := at.kind(a, b, basis)
		if curve, fitted := c[kind]; ok && fitted {
			calibrated := math.Round(curve.at(*confidence)*1000) / 1000
			// A curve is fitted on confident links, and cannot vouch for a guess.
			if *confidence > guessed || calibrated < *confidence {
				*confidence = calibrated
			}
		}
	}
	for i, r := range doc.Relations {
		calibrate(r.From, r.To, r.Basis, &doc.Relations[i].Confidence)
	}
	for _, e := range doc.Events {
		for i, r := range e.Reasons {
			if len(r.Mentions) == 1 {
				calibrate(e.ID, r.Mentions[0], r.Basis, &e.Reasons[i].Confidence)
			}
		}
	}
}

const guessed = 0.8

// places has the sentence of each event, and its group's place on the timeline.
type places map[string]struct{ sentence, rank int }

func locate(doc *document.Document, sentences []document.Sentence) places {
	ranks, at := map[string]int{}, places{}
	for rank, group := range doc.Timeline {
		for _, id := range group {
			ranks[id] = rank
		}
	}
	for _, e := range doc.Events {
		at[e.ID] = struct{ sentence, rank int }{syntax.Locate(sentences, e.Span).Sentence, ranks[e.ID]}
	}
	return at
}

// kind returns that of a link, if it is the model's word that one event starts before another.
func (at places) kind(a, b string, basis document.Basis) (Kind, bool) {
	first, isEvent := at[a]
	second, isOtherEvent := at[b]
	switch {
	case basis != document.ByModel || !isEvent || !isOtherEvent || first.rank == second.rank:
		return "", false
	case first.sentence == second.sentence:
		return Within, true
	case first.sentence < second.sentence == (first.rank < second.rank):
		return Onward, true
	}
	return Back, true
}
