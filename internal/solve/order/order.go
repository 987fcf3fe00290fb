// Package order turns a model's judgements and a text's dates into one
// timeline that never contradicts itself.
//
// It works in three steps. Dating gives each event a window for its start,
// taking the surest evidence first. Arranging seeks the likeliest order that
// keeps every event in its window. Reporting then states only what that order
// bears out, which is why the result is consistent for any input.
//
// Counts such as "day 3" order events with no calendar, and pass on any date that
// one of them has.
//
// Given relations, or pins, are checked against each other and the calendar
// first. Those that can hold then bind each of the three steps.
package order

import (
	"context"
	"slices"

	"thence/document"
	"thence/internal/read/anchor"
)

// Solve sets the Timeline, Relations and Links of doc, and the Earliest,
// Latest and Offset of its events. It corrects a Status that a stated date contradicts.
// Judgements that name nothing in doc are ignored. If ctx ends, Solve returns its
// error and leaves doc unfinished.
//
// The relations of doc that have the basis ByPin must name its events and
// times. Each is kept and obeyed, or dropped with a warning. Corrections come
// before those, and Solve fails if they cannot all hold.
func Solve(ctx context.Context, doc *document.Document, found anchor.Evidence, judgements []Judgement, corrections []Correction) error {
	return solveCorrected(ctx, doc, found, judgements, corrections, false)
}

// Explain is Solve, and also sets the Reasons of each event.
func Explain(ctx context.Context, doc *document.Document, found anchor.Evidence, judgements []Judgement, corrections []Correction) error {
	return solveCorrected(ctx, doc, found, judgements, corrections, true)
}

// solve returns what wrote the result, or nil if there are no events or ctx has ended.
func solve(ctx context.Context, doc *document.Document, found anchor.Evidence, judgements []Judgement) *reporter {
	times := newCalendar(doc)
	given := admitPins(doc, times)
	warnOfWeekdays(doc)
	if given.relations == nil || slices.ContainsFunc(given.relations, isPinnedDate) { // which is never found anyway
		return arrange(ctx, doc, times, found, judgements, given)
	}
	// Pins that say only what is found anyway change nothing else, so a result
	// that is given back comes out as it was.
	free := *doc
	free.Events = slices.Clone(doc.Events)
	if r := arrange(ctx, &free, times, found, judgements, pins{}); given.confirm(free.Relations) {
		*doc = free
		return r
	}
	return arrange(ctx, doc, times, found, judgements, given)
}

func arrange(ctx context.Context, doc *document.Document, times *calendar, found anchor.Evidence, judgements []Judgement, given pins) *reporter {
	if len(doc.Events) == 0 {
		doc.Timeline, doc.Relations = nil, given.relations
		return nil
	}
	doc.Timeline, doc.Relations = nil, nil
	beliefs := weigh(doc, found, judgements)
	relative := newFrames(found.Counts)
	relative.sway(beliefs)
	relative.carryOn(beliefs, found.Outline.Mains)
	given.sway(beliefs)
	if ctx.Err() != nil {
		return nil
	}
	dated := date(doc, times, beliefs, relative, found, given)
	dated.warnOfConflicts()
	line := newTimeline(ctx, dated, beliefs)
	if ctx.Err() != nil {
		return nil
	}
	for _, g := range line.groups {
		ids := make([]string, len(g.events))
		for i, e := range g.events {
			ids[i] = doc.Events[e].ID
		}
		doc.Timeline = append(doc.Timeline, ids)
	}
	return report(dated, line, given)
}
