// Package order turns a model's judgements and a text's dates into one
// timeline that never contradicts itself.
package order

import (
	"thence/document"
	"thence/internal/syntax"
)

// A Judgement is what a model believes about an event and one other thing.
type Judgement struct {
	From, To string    // From is an event id; To is an event id, a time id or "t0"
	Start    StartOdds // only between two events
	Interval IntervalOdds
}

// StartOdds are the chances that From starts before, after or with To.
// The rest of 1 is the chance that the text does not say.
type StartOdds struct {
	Before, After, Equal float64
}

// IntervalOdds are the chances of each TimeML relation of From to To.
// The rest of 1 is the chance that the text does not say.
type IntervalOdds struct {
	Before, After, Includes, IsIncluded, Simultaneous float64
}

// Solve lists the events of doc in order of mention.
func Solve(doc *document.Document, _ []syntax.Sentence, _ []Judgement) {
	doc.Timeline = nil
	for _, e := range doc.Events {
		doc.Timeline = append(doc.Timeline, []string{e.ID})
	}
}
