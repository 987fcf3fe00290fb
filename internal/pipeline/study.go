package pipeline

import (
	"context"
	"slices"
	"sync"

	"thence/document"
	"thence/internal/nn"
	"thence/internal/read/anchor"
	"thence/internal/read/entry"
	"thence/internal/read/happening"
	"thence/internal/read/people"
	"thence/internal/read/status"
	"thence/internal/solve/chronology"
	"thence/internal/solve/order"
)

// A Study is what the networks make of a text. No pin sways it, so it can be
// solved again and again. It is safe for concurrent use.
type Study struct {
	reading     *Reading
	doc         *document.Document // described, but not solved
	text        string             // as it was given: that of doc has no terminal codes
	givenEvents bool
	givenTimes  bool

	draft      func() happening.Text // made again if a pin needs it, since it has a second list of events
	verdicts   happening.Verdicts
	entries    entry.Lines
	found      anchor.Evidence
	judgements []order.Judgement

	added sync.Map // the *addition for each span that a pin has made an event
}

// study takes doc through the networks that follow the encoder, and keeps it.
func (r *Reading) study(ctx context.Context, doc *document.Document, text string) (s *Study, err error) {
	s = &Study{reading: r, doc: doc, text: text, givenEvents: doc.Events != nil, givenTimes: doc.Times != nil}
	r.findTimes(doc)
	if s.verdicts, err = r.verdicts(ctx, doc); err != nil {
		return nil, err
	}
	r.shelf.forget(middleLayer)
	timed := *doc
	s.draft = sync.OnceValue(func() happening.Text { return r.draft(&timed) })
	r.findEvents(doc)
	people.Find(doc, s.verdicts.References())
	chronicle := s.verdicts.Gather(doc, s.givenEvents)
	addEvents(doc, chronicle.Unmarked(doc))
	s.entries = entry.Find(doc, s.givenEvents)
	addEvents(doc, s.entries.Unmarked(doc))
	r.completeEvents(doc)
	status.Set(doc)
	chronicle.Describe(doc)
	s.found = chronicle.Evidence(doc)
	chronicle.ShowDated(doc, s.found)
	s.entries.Describe(doc)
	s.entries.Date(doc, &s.found)
	s.judgements, err = r.judge(ctx, doc)
	r.shelf.forget(lastLayer, middleLayer) // The solver needs the room, and a pin only a stretch.
	r.meter = nil
	return s, err
}

func addEvents(doc *document.Document, spans []document.Span) {
	added := make([]document.Event, len(spans))
	for i, span := range spans {
		added[i].Span = span
	}
	if len(added) > 0 {
		doc.Events = slices.Concat(doc.Events, added) // Unlike append, it leaves no room over.
	}
	slices.SortStableFunc(doc.Events, func(a, b document.Event) int { return a.Start - b.Start })
}

// Solve returns the document with its timeline and lines. The pins must each
// have one form, and spans within the text.
func (s *Study) Solve(ctx context.Context, pins []document.Pin, explain bool) (*document.Document, error) {
	c := &correction{Study: s, doc: s.copy(), pins: slices.Clone(pins), found: s.found, judgements: s.judgements}
	if len(pins) > 0 {
		if err := c.apply(ctx); err != nil {
			return nil, err
		}
	}
	// Nothing below holds on to the study, whose memory the solver can have unless the caller keeps it.
	solve, doc, pins, again, curves, text := order.Solve, c.doc, c.pins, c.found.Again, s.reading.model.Config.Calibration, s.text
	if explain {
		solve = order.Explain
	}
	if err := solve(ctx, doc, c.found, c.judgements, c.left); err != nil {
		return nil, err
	}
	curves.Apply(doc)
	restoreText(doc, text)
	for i := range doc.Events {
		chronology.Redate(&doc.Events[i])
	}
	doc.Lines = chronology.Lines(doc)
	chronology.Repeat(doc, again)
	for _, pin := range pins {
		if pin.Places() == nil {
			chronology.Add(doc, pin)
		}
	}
	return doc, nil
}

// restoreText gives doc its text as it was given, for all that quotes it.
func restoreText(doc *document.Document, text string) {
	doc.Text = text
	for i, e := range doc.Events {
		doc.Events[i].Text = text[e.Start:e.End]
	}
	for i, t := range doc.Times {
		doc.Times[i].Text = text[t.Start:t.End]
	}
}

// copy shares with the study only what no later stage writes.
func (s *Study) copy() *document.Document {
	doc := *s.doc
	doc.Events, doc.Times = slices.Clone(doc.Events), slices.Clone(doc.Times)
	doc.Relations, doc.Warnings = slices.Clone(doc.Relations), slices.Clone(doc.Warnings)
	return &doc
}

// An addition is what the networks make of words that they took for no event.
type addition struct {
	verdicts   []happening.Verdict // one, unless the study has it
	judgements []order.Judgement
	at         int // its index in the judgements, where it stands among the study's events
}

// addition judges an added event among the study's own, so that it sways none of them.
func (s *Study) addition(ctx context.Context, event document.Event) (*addition, error) {
	if known, ok := s.added.Load(event.Span); ok {
		return known.(*addition), nil
	}
	r, a, doc := s.reading, new(addition), s.copy()
	event.ID = "added"
	at, _ := slices.BinarySearchFunc(doc.Events, event.Start, func(e document.Event, start int) int { return e.Start - start })
	doc.Events, a.at = slices.Insert(doc.Events, at, event), at
	sentence := r.sentenceOf(event)
	isElsewhere := func(v happening.Verdict) bool { return !v.Overlaps(event.Span) }
	var failure error
	err := inParallel(ctx, 1, func(t *nn.Tape, _ int) {
		isKnown := slices.ContainsFunc(s.verdicts, func(v happening.Verdict) bool { return !isElsewhere(v) })
		for _, part := range happening.Parts(r.starts) {
			if !isKnown && part.Lo <= sentence && sentence < part.Hi {
				a.verdicts = slices.DeleteFunc(r.judgePart(t, s.draft(), part, []document.Span{event.Span}), isElsewhere)
			}
		}
		lo := min(sentence, r.sentenceAfter(sentence, -reachWords))
		a.judgements, failure = r.judgePassage(t, doc, lo, sentence+1)
	})
	if err != nil {
		return nil, err
	} else if failure != nil {
		return nil, failure
	}
	a.judgements = slices.Clone(slices.DeleteFunc(a.judgements, func(j order.Judgement) bool { return int(j.From) != at && int(j.To) != at }))
	s.added.Store(event.Span, a)
	return a, nil
}
