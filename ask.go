package thence

import (
	"context"
	"errors"
	"maps"
	"slices"

	"thence/document"
	"thence/internal/ask"
	"thence/internal/english/segment"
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
	doc, err := m.Analyze(ctx, in)
	if err != nil {
		return nil, err
	}
	if doc.Answers, err = m.Answer(ctx, doc, questions...); err != nil {
		return nil, err
	}
	return doc, nil
}

// Answer is like Ask for a document that Analyze has made, or that was read back
// from its JSON. It leaves the document as it is, so it may be asked again.
func (m *Model) Answer(ctx context.Context, doc *document.Document, questions ...string) ([]document.Answer, error) {
	if err := ask.Check(questions); err != nil {
		return nil, err
	}
	if !isAnalysed(doc) {
		return nil, errors.New("the document has not been analysed: its timeline must list each of its events once")
	}
	return pipeline.Answer(ctx, m.network, *doc, questions)
}

func isAnalysed(doc *document.Document) bool {
	listed, events := slices.Concat(doc.Timeline...), slices.Sorted(maps.Keys(doc.EventsByID()))
	slices.Sort(listed)
	return slices.Equal(listed, events) && (len(events) == 0 || segment.HasWord(doc.Text))
}
