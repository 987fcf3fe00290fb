// Package pipeline takes a text through every stage, from words to a chronology.
package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"

	"thence/document"
	"thence/internal/ansi"
	"thence/internal/english/segment"
	"thence/internal/english/syntax"
	"thence/internal/model"
	"thence/internal/model/tagger"
	"thence/internal/read/layout"
	"thence/internal/read/timex"
)

// Options override the defaults, for which the zero value stands.
type Options struct {
	Times         timex.Options
	SentenceWords int // past which a sentence is read in pieces
	// Progress is told, one call at a time, what share of the work is done. It leaves a little for Solve.
	Progress func(done float64)
}

// NewStudy runs the networks on doc, which has its Text and perhaps its Date. If doc.Events
// is not nil, those are the events: they must be in text order, and need only
// their spans. The same goes for doc.Times. Relations with the basis ByPin are
// obeyed.
func NewStudy(ctx context.Context, m *model.Model, doc *document.Document, opts Options) (*Study, error) {
	return studyWithin(ctx, m, doc, opts, usualBudget)
}

func studyWithin(ctx context.Context, m *model.Model, doc *document.Document, opts Options, room budget) (*Study, error) {
	m, err := timelineModel(m)
	if err != nil {
		return nil, err
	}
	given := doc.Text
	doc.Text = ansi.Blank(given)
	r, err := readWithin(ctx, m, Split(doc, opts), room, opts.Progress)
	if err != nil {
		return nil, err
	}
	r.times = opts.Times
	return r.study(ctx, doc, given)
}

// Analyze fills in doc as NewStudy and Solve do, with no pins.
func Analyze(ctx context.Context, m *model.Model, doc *document.Document, opts Options) error {
	s, err := NewStudy(ctx, m, doc, opts)
	if err != nil {
		return err
	}
	solved, err := s.Solve(ctx, nil, false)
	if err == nil {
		*doc = *solved
	}
	return err
}

// Split gives doc the blocks that its text shows, and returns its sentences. It
// warns of the first with more words than the limit.
func Split(doc *document.Document, opts Options) []document.Sentence {
	layout.Find(doc, opts.Times.Zone)
	limit := cmp.Or(opts.SentenceWords, segment.MaxWords)
	sentences, overlong := segment.SplitWithin(doc.Text, limit)
	if len(overlong) > 0 {
		doc.Warnings = append(doc.Warnings, document.Warning{
			Code: "long_sentence", Span: overlong[0],
			Message: fmt.Sprintf("a sentence over the limit of %d words was read in pieces", limit),
		})
	}
	return layout.Cut(doc, sentences)
}

// FindMentions gives doc its sentences and, unless it has them, its times and events.
// Every event gets its id, its text and, unless it has one, its class.
func (r *Reading) FindMentions(doc *document.Document) {
	r.findTimes(doc)
	r.findEvents(doc)
}

func (r *Reading) findTimes(doc *document.Document) {
	doc.Sentences = r.Sentences
	if doc.Times == nil {
		r.times.Annotate(doc, r.Sentences, r.proposedTimes(doc))
	} else {
		r.completeTimes(doc)
	}
}

func (r *Reading) findEvents(doc *document.Document) {
	if doc.Events == nil {
		doc.Events, _ = r.tagged()
	}
	r.completeEvents(doc)
}

func (r *Reading) proposedTimes(doc *document.Document) []document.Time {
	_, proposed := r.tagged()
	for i, time := range proposed {
		proposed[i].Text = doc.Text[time.Start:time.End]
	}
	return proposed
}

// tagged returns the events and the times that the tagger has marked.
func (r *Reading) tagged() (events []document.Event, times []document.Time) {
	for i, s := range r.Sentences {
		moreEvents, moreTimes := tagger.Mentions(s, r.Marks[r.starts[i]:r.starts[i+1]])
		events, times = append(events, moreEvents...), append(times, moreTimes...)
	}
	return slices.Concat(events), times // Events are large, so no room is left over.
}

func (r *Reading) completeEvents(doc *document.Document) {
	for i := range doc.Events {
		e := &doc.Events[i]
		e.ID, e.Text = "e"+strconv.Itoa(i+1), doc.Text[e.Start:e.End]
		if e.Class == "" {
			at := syntax.Locate(r.Sentences, e.Span)
			e.Class = r.Marks[r.starts[at.Sentence]+at.Head(r.Sentences[at.Sentence])].Class
		}
	}
}
