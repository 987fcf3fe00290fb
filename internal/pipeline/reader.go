package pipeline

import (
	"context"
	"errors"

	"thence/document"
	"thence/internal/english/segment"
	"thence/internal/english/syntax"
	"thence/internal/model"
	"thence/internal/nn"
)

// A Reader puts questions to a model that has TDN. It remembers the parse of
// each text and question, and is for one goroutine.
type Reader struct {
	model  *model.Model
	parsed map[string][]document.Sentence
}

// NewReader returns a Reader for a model that has TDN.
func NewReader(m *model.Model) *Reader { return &Reader{m, map[string][]document.Sentence{}} }

// Prepare parses texts and questions, if the model needs that. It is quicker
// to do many at once.
func (r *Reader) Prepare(ctx context.Context, texts ...string) error {
	var fresh [][]document.Sentence
	for _, text := range texts {
		if _, known := r.parsed[text]; !known {
			r.parsed[text] = segment.Split(text)
			fresh = append(fresh, r.parsed[text])
		}
	}
	if !r.model.TDN.ReadsParse() {
		return ctx.Err()
	}
	_, err := ReadAll(ctx, r.model.Parser, fresh)
	if err != nil {
		clear(r.parsed)
	}
	return err
}

// Sentences returns those of a text, parsed if the model needs that.
func (r *Reader) Sentences(ctx context.Context, text string) ([]document.Sentence, error) {
	err := r.Prepare(ctx, text)
	return r.parsed[text], err
}

// Pose returns a bundle of the questions for each stretch of the passage that
// the model reads at once.
func (r *Reader) Pose(ctx context.Context, passage []document.Sentence, questions []string) ([]model.Bundle, error) {
	if err := r.Prepare(ctx, questions...); err != nil {
		return nil, err
	}
	asked := make([]document.Sentence, len(questions))
	for i, q := range questions {
		asked[i] = syntax.Join(r.parsed[q])
	}
	return r.model.Pose(syntax.Join(passage), asked), nil
}

// Read makes r an ask.Reader.
func (r *Reader) Read(ctx context.Context, passage []document.Sentence, questions []string) ([][]float32, error) {
	bundles, err := r.Pose(ctx, passage, questions)
	if err != nil {
		return nil, err
	}
	odds := make([][]float32, len(questions))
	for _, b := range bundles {
		if err := inParallel(ctx, 1, func(t *nn.Tape, _ int) {
			logits := r.model.Deliberate(t, b)
			for row := range logits.Rows {
				q := row / len(b.Passage)
				odds[q] = append(odds[q], nn.Probabilities(logits.Row(row))[1])
			}
		}); err != nil {
			return nil, err
		}
	}
	return odds, nil
}

// timelineModel returns the model that makes timelines for m. One that only
// answers questions leaves them to its parser.
func timelineModel(m *model.Model) (*model.Model, error) {
	switch {
	case m.TDN == nil:
		return m, nil
	case m.Config.Pairs != nil:
		return nil, errors.New(`this model is TDN on given pairs, which makes no timeline: score it with "thence eval"`)
	}
	return m.Parser, nil
}
