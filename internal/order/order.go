// Package order turns a model's judgements and a text's dates into one
// timeline that never contradicts itself.
//
// It works in three steps. Dating gives each event a window for its start,
// taking the surest evidence first. Arranging seeks the likeliest order that
// keeps every event in its window. Reporting then states only what that order
// bears out, which is why the result is consistent for any input.
package order

import (
	"thence/document"
	"thence/internal/anchor"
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

// Solve sets the Timeline and Relations of doc, and the Earliest and Latest of
// its events. It corrects a Status that a stated date contradicts. Judgements
// that name nothing in doc are ignored.
func Solve(doc *document.Document, sentences []syntax.Sentence, judgements []Judgement) {
	solve(doc, anchor.Find(doc, sentences), judgements)
}

func solve(doc *document.Document, found anchor.Evidence, judgements []Judgement) {
	doc.Timeline, doc.Relations = nil, nil
	if len(doc.Events) == 0 {
		return
	}
	times := newCalendar(doc)
	beliefs := weigh(doc, found.Links, judgements)
	dates := date(doc, times, beliefs, found)
	line := newTimeline(dates, beliefs)
	for _, g := range line.groups {
		ids := make([]string, len(g.events))
		for i, e := range g.events {
			ids[i] = doc.Events[e].ID
		}
		doc.Timeline = append(doc.Timeline, ids)
	}
	report(doc, times, beliefs, line)
}
