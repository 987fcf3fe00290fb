// Package ask answers questions about a text from its timeline.
package ask

import (
	"context"
	"slices"
	"strings"

	"thence/document"
	"thence/internal/syntax"
)

// A Text is an analysed document, ready for questions.
type Text struct {
	doc       *document.Document
	sentences []syntax.Sentence
}

// NewText takes a document that has its timeline, and its parsed sentences.
func NewText(doc *document.Document, sentences []syntax.Sentence) *Text {
	return &Text{doc, sentences}
}

// Answer answers a question, given with its tagged words.
func (t *Text) Answer(_ context.Context, question string, words syntax.Sentence) (document.Answer, error) {
	answer := document.Answer{Question: question, Kind: document.AnswerUnknown, Text: "The text does not say."}
	link := slices.IndexFunc(words, func(w syntax.Word) bool { return w.Lemma == "before" || w.Lemma == "after" })
	if link < 0 {
		return answer, nil
	}
	events := map[string]document.Event{}
	for _, e := range t.doc.Events {
		events[e.ID] = e
	}
	rank := slices.IndexFunc(t.doc.Timeline, func(group []string) bool {
		at := syntax.Locate(t.sentences, events[group[0]].Span)
		return slices.ContainsFunc(words[link:], func(w syntax.Word) bool { return w.Lemma == t.sentences[at.Sentence][at.First].Lemma })
	})
	if rank < 0 {
		return answer, nil
	}
	groups := t.doc.Timeline[:rank]
	if words[link].Lemma == "after" {
		groups = t.doc.Timeline[rank+1:]
	}
	var summaries []string
	for _, id := range slices.Concat(groups...) {
		if e := events[id]; e.Status == document.Happened {
			sentence := t.sentences[syntax.Locate(t.sentences, e.Span).Sentence].Span()
			answer.Events = append(answer.Events, document.Finding{ID: id, Span: e.Span, Text: e.Text, Sentence: sentence, Confidence: document.GuessConfidence})
			summaries = append(summaries, e.Summary)
		}
	}
	if summaries != nil {
		answer.Kind, answer.Text = document.AnswerEvents, "Probably: "+strings.Join(summaries, "; ")+"."
	}
	return answer, nil
}
