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
// times with their values, relations that never contradict each other, and the
// Lines of its chronology. encoding/json writes and reads it in the schema of
// "thence timeline --format json".
//
// [Read] makes inputs from files and folders. [Lines] narrows a chronology,
// [Merge] joins those of several documents, [Model.Answer] answers questions, and
// [Write] gives any output format. For a large batch, [Find] and [Writer] take one
// document at a time.
//
// The package never prints, and never reads the clock or the network.
package thence

import (
	"context"
	"sync/atomic"

	"thence/document"
	"thence/internal/model"
	"thence/internal/model/builtin"
	"thence/internal/pipeline"
)

// A Model analyses texts. It is safe for concurrent use.
type Model struct {
	network *model.Model
	memory  *memory
	asked   atomic.Pointer[prepared] // what Answer was last given
}

// Load returns the model that "thence train" wrote to the folder dir or, if dir
// is empty, the built-in model.
func Load(dir string) (*Model, error) {
	network, err := builtin.Or(dir)
	if err != nil {
		return nil, err
	}
	return &Model{network: network}, nil
}

// Analyze finds the events and times of a text and puts them in order. It uses
// all processors, and the result does not depend on how many there are.
func (m *Model) Analyze(ctx context.Context, in Input) (*document.Document, error) {
	opts, err := in.options()
	if err != nil {
		return nil, err
	}
	doc, err := in.document()
	if err != nil {
		return nil, err
	}
	study, err := m.memory.recall(in, func() (*pipeline.Study, error) { return pipeline.NewStudy(ctx, m.network, doc, opts) })
	if err != nil {
		return nil, err
	}
	if doc, err = study.Solve(ctx, in.Pins, in.Explain); err == nil && in.Progress != nil {
		in.Progress(1)
	}
	return doc, err
}
