package pipeline

import (
	"context"
	"slices"

	"thence/document"
	"thence/internal/ask"
	"thence/internal/english/segment"
	"thence/internal/model"
)

// Ask fills in doc as Analyze does, and then its Answers. No question may be blank.
func Ask(ctx context.Context, m *model.Model, doc *document.Document, opts Options, questions []string) error {
	asking := ask.Options{DateOrder: opts.Times.Order}
	if reader, err := m.Reader(); err != nil {
		return err
	} else if reader != nil {
		asking.Reader = NewReader(reader)
	}
	if err := Analyze(ctx, m, doc, opts); err != nil {
		return err
	}
	text := ask.NewText(doc, asking)
	doc.Answers = make([]document.Answer, len(questions))
	for i, question := range questions {
		// Each is read alone, so that no answer depends on what else is asked.
		read, err := Read(ctx, m, segment.Split(question))
		if err != nil {
			return err
		}
		if doc.Answers[i], err = text.Answer(ctx, question, slices.Concat(read.Sentences...)); err != nil {
			return err
		}
	}
	return nil
}
