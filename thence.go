// Package thence reads English text and says what happened, when, and in what
// order. It works offline, with a trained model compiled in.
//
//	model, err := thence.Load("")
//	if err != nil {
//		return err
//	}
//	doc, err := model.Analyze(ctx, thence.Input{Text: text, Date: "2024-09-12"})
//
// The result is a [document.Document]: events with their summaries and dates,
// times with their values, relations that never contradict each other, and one
// timeline.
//
// The package never prints, and never reads the clock or the network.
package thence

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"thence/document"
	"thence/internal/model"
	"thence/internal/model/builtin"
	"thence/internal/pipeline"
	"thence/internal/segment"
	"thence/internal/timex"
)

// A Model analyses texts. It is safe for concurrent use.
type Model struct {
	network *model.Model
}

// Load returns the model that "thence train" wrote to the folder dir or, if dir
// is empty, the built-in model.
func Load(dir string) (*Model, error) {
	network, err := builtin.Or(dir)
	if err != nil {
		return nil, err
	}
	return &Model{network}, nil
}

// An Input is a text, and what is already known about it.
type Input struct {
	// ID is copied to the result.
	ID string
	// Text must be valid UTF-8.
	Text string
	// Date is the day or the moment at which the text was written, such as
	// "2024-09-12" or "2024-09-12T14:05:00+02:00". Without it, dates such as
	// "yesterday" stay unresolved, and the result has a warning.
	Date string
	// Events, if not nil, are exactly the events of the text.
	Events []document.Span
}

// Analyze finds the events and times of a text and puts them in order. It uses
// all processors, and the result does not depend on how many there are.
func (m *Model) Analyze(ctx context.Context, in Input) (*document.Document, error) {
	if !utf8.ValidString(in.Text) {
		return nil, errors.New("the text is not valid UTF-8")
	}
	doc := &document.Document{ID: in.ID, Text: in.Text}
	var err error
	if in.Date != "" {
		if doc.Date, err = timex.ParseDate(in.Date); err != nil {
			return nil, err
		}
	}
	if in.Events != nil {
		if doc.Events, err = givenEvents(in.Text, in.Events); err != nil {
			return nil, err
		}
	}
	if err := pipeline.Analyze(ctx, m.network, doc); err != nil {
		return nil, err
	}
	return doc, nil
}

// givenEvents checks spans, and returns them as events in text order.
func givenEvents(text string, spans []document.Span) ([]document.Event, error) {
	events := make([]document.Event, len(spans))
	for i, s := range spans {
		switch {
		case s.Start < 0 || s.End <= s.Start || s.End > len(text):
			return nil, fmt.Errorf("event %d: bytes %d to %d are not a part of the text, which has %d", i+1, s.Start, s.End, len(text))
		case !utf8.ValidString(text[s.Start:s.End]):
			return nil, fmt.Errorf("event %d: bytes %d to %d cut a character in two", i+1, s.Start, s.End)
		case len(segment.Split(text[s.Start:s.End])) == 0:
			return nil, fmt.Errorf("event %d holds no word", i+1)
		}
		events[i].Span = s
	}
	slices.SortFunc(events, func(a, b document.Event) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	return slices.Compact(events), nil
}
