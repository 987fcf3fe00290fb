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
	"context"
	"errors"
	"unicode/utf8"

	"thence/document"
	"thence/internal/model"
	"thence/internal/model/builtin"
	"thence/internal/pipeline"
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
	// Classes may give the class of each of Events. An empty one is found.
	Classes []document.EventClass
	// Times, if not nil, are exactly the times of the text. Each needs its
	// span; a type or a value that is empty is found.
	Times []document.Time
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
		if doc.Events, err = givenEvents(in.Text, in.Events, in.Classes); err != nil {
			return nil, err
		}
	}
	if doc.Times, err = givenTimes(in.Text, in.Times); err != nil {
		return nil, err
	}
	if err := pipeline.Analyze(ctx, m.network, doc); err != nil {
		return nil, err
	}
	return doc, nil
}
