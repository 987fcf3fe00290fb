package thence

import (
	"context"

	"thence/document"
	"thence/internal/ask"
	"thence/internal/pipeline"
)

// Ask analyses a text as Analyze does, and answers questions about its events
// and their times, such as "What happened before the fire?". The result's
// Answers are in the order asked, and agree with its Timeline.
//
// There must be from 1 to 200 questions, of up to 500 characters each. One that
// the text does not answer is no error: its answer has the kind
// [document.AnswerUnknown].
func (m *Model) Ask(ctx context.Context, in Input, questions ...string) (*document.Document, error) {
	if err := ask.Check(questions); err != nil {
		return nil, err
	}
	opts, err := in.options()
	if err != nil {
		return nil, err
	}
	doc, err := in.document()
	if err != nil {
		return nil, err
	}
	if err := pipeline.Ask(ctx, m.network, doc, opts, questions); err != nil {
		return nil, err
	}
	return doc, nil
}
