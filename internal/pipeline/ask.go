package pipeline

import (
	"context"

	"thence/document"
	"thence/internal/ask"
	"thence/internal/english/segment"
	"thence/internal/english/syntax"
	"thence/internal/model"
	"thence/internal/read/timex"
	"thence/internal/solve/chronology"
)

// Answer answers questions about one document, and keeps nothing for later ones.
func Answer(ctx context.Context, m *model.Model, doc document.Document, questions []string) ([]document.Answer, error) {
	a, err := NewAsker(m, &doc)
	if err != nil {
		return nil, err
	}
	return a.Answer(ctx, questions)
}

// An Asker answers questions about documents that have been analysed, and leaves
// them as they are. It is for one goroutine.
type Asker struct {
	model *model.Model
	text  *ask.Text
}

// NewAsker prepares a document, or the merged chronology of several. That takes
// no pass of the encoder, even for documents that were read from JSON.
func NewAsker(m *model.Model, docs ...*document.Document) (*Asker, error) {
	opts := ask.Options{Forms: m.Forms.Model, Matcher: m.Finder.Model, Merger: chronology.Merger{Model: m}, Parse: func(s document.Sentence) {
		_, _ = Read(context.Background(), m, []document.Sentence{s}) // Only its context can fail it.
	}}
	if len(docs) > 0 {
		opts.DateOrder = timex.DateOrder(docs[0].DateOrder)
	}
	if reader, err := m.Reader(); err != nil {
		return nil, err
	} else if reader != nil {
		opts.Reader = forgetful{reader}
	}
	return &Asker{m, ask.NewText(opts, docs...)}, nil
}

// forgetful is a Reader that keeps no question, for an Asker that lives long.
type forgetful struct{ model *model.Model }

func (f forgetful) Read(ctx context.Context, passage []document.Sentence, questions []string) ([][]float32, error) {
	return NewReader(f.model).Read(ctx, passage, questions)
}

// Answer answers questions, of which none may be blank.
func (a *Asker) Answer(ctx context.Context, questions []string) ([]document.Answer, error) {
	answers := make([]document.Answer, len(questions))
	for i, question := range questions {
		// Each is read alone, so that no answer depends on what else is asked.
		read, err := Read(ctx, a.model, segment.Split(question))
		if err != nil {
			return nil, err
		}
		if answers[i], err = a.text.Answer(ctx, question, syntax.Join(read.Sentences)); err != nil {
			return nil, err
		}
	}
	return answers, nil
}
