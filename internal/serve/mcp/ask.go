package mcp

import (
	"context"
	"fmt"

	"thence/document"
	"thence/internal/schema"
)

type askInput struct {
	Question string `json:"question" doc:"Such as: What happened right before the fire?"`
	Document string `json:"document,omitempty" doc:"Ask only this document, such as d1. That is quicker."`
	Offset   int    `json:"offset,omitempty" minimum:"0"`
}

func (s *session) ask(ctx context.Context, in askInput) (string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	entries, err := s.entries(in.Document)
	if err != nil {
		return "", err
	}
	var items []string
	for _, e := range entries {
		answers, err := s.model.Answer(ctx, e.doc, in.Question)
		if err != nil {
			return "", err
		}
		if answers[0].Kind != document.AnswerUnknown || len(entries) == 1 {
			items = append(items, e.answered(answers[0])...)
		}
	}
	if len(items) == 0 {
		return "No document answers that. Try the words that the documents use, or get_lines.", nil
	}
	return page("Answers and their evidence", len(items), in.Offset, func(i int) string { return items[i] }), nil
}

// answered spells an answer, and then each event that it rests on.
func (e *entry) answered(answer document.Answer) []string {
	items := []string{fmt.Sprintf("%s (%s): %s", e.name(), e.ref, brief(answer.Text))}
	at := schema.NewCodePoints(e.doc.Text).FromByte
	for _, f := range answer.Events {
		guess := ""
		if f.Confidence <= document.GuessConfidence {
			guess = " (a guess)"
		}
		ref := e.refTo(document.Span{Start: at(f.Start), End: at(f.End)})
		items = append(items, fmt.Sprintf("  [%s] %s%s: %s", ref, brief(f.Text), guess, brief(e.doc.Quote(f.Sentence, f.Span, 150))))
	}
	if answer.Omitted > 0 {
		items = append(items, fmt.Sprintf("  and %d events further off", answer.Omitted))
	}
	return items
}
