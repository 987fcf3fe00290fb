package pipeline

import (
	"context"
	"slices"

	"thence/document"
	"thence/internal/ask"
	"thence/internal/english/segment"
	"thence/internal/model"
	"thence/internal/read/timex"
)

// Answer answers questions about a document that has been analysed, and leaves
// it as it is. No question may be blank.
func Answer(ctx context.Context, m *model.Model, doc document.Document, questions []string) ([]document.Answer, error) {
	asking := ask.Options{DateOrder: timex.DateOrder(doc.DateOrder)}
	if reader, err := m.Reader(); err != nil {
		return nil, err
	} else if reader != nil {
		asking.Reader = NewReader(reader)
	}
	if doc.Sentences == nil { // It was read from JSON, which holds none.
		doc.Sentences = segment.Split(doc.Text)
		if _, err := Read(ctx, m, doc.Sentences); err != nil {
			return nil, err
		}
	}
	text := ask.NewText(&doc, asking)
	answers := make([]document.Answer, len(questions))
	for i, question := range questions {
		// Each is read alone, so that no answer depends on what else is asked.
		read, err := Read(ctx, m, segment.Split(question))
		if err != nil {
			return nil, err
		}
		if answers[i], err = text.Answer(ctx, question, slices.Concat(read.Sentences...)); err != nil {
			return nil, err
		}
	}
	return answers, nil
}
