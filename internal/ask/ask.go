// Package ask answers questions about a text from its chronology.
//
// One network reads what a question asks, and another points its phrases at
// happenings, unless they are dates. The timeline then decides the answer,
// and the chains of relations and dates decide how sure it is. A Reader, if there
// is one, refines lists of events within what the timeline allows.
package ask

import (
	"context"

	"thence/document"
	"thence/internal/model/form"
	"thence/internal/model/match"
	"thence/internal/read/timex"
	"thence/internal/solve/chronology"
)

// Options say what reads the questions.
type Options struct {
	DateOrder timex.DateOrder   // of a date such as 03/04/2020 in a question
	Forms     *form.Model       // reads what a question asks
	Matcher   *match.Model      // finds the happening that a phrase means
	Reader    Reader            // if nil, the timeline alone answers
	Merger    chronology.Merger // an empty one, for several documents
	// Parse tags and parses a sentence in place. It is needed for a document
	// that has no sentences, and is called for only the few that an answer rests on.
	Parse func(document.Sentence)
}

// Answer answers a question, given with its tagged words. Only the Reader can fail.
func (t *Text) Answer(ctx context.Context, question string, words document.Sentence) (document.Answer, error) {
	var answer document.Answer
	var err error
	switch q := t.opts.parse(question, words); q.Kind {
	case form.List:
		answer, err = t.list(ctx, q)
	case form.When:
		answer = t.when(q)
	case form.Whether:
		answer = t.whether(q)
	case form.Which:
		answer = t.which(q)
	case form.Gap:
		answer = t.gap(q)
	case form.Ago:
		answer = t.ago(q)
	case form.Wait:
		answer = t.wait(q)
	case form.Length:
		answer = t.length(q)
	default:
		answer = unknown(`This is not a question about time. Ask what happened, when, or in what order, as in "What happened before the fire?"`)
	}
	answer.Question = question
	return answer, err
}
