// Package ask answers questions about a text from its timeline.
//
// A question is parsed into a query, whose phrases are matched with events or
// read as dates. The timeline then decides the answer, and the chains of
// relations and dates decide whether it is known or only guessed. A Reader, if
// there is one, refines lists of events within what the timeline allows.
package ask

import (
	"context"

	"thence/document"
	"thence/internal/read/timex"
)

// Options override the defaults, for which the zero value stands.
type Options struct {
	DateOrder timex.DateOrder // of a date such as 03/04/2020 in a question
	Reader    Reader          // if nil, the timeline alone answers
}

// Answer answers a question, given with its tagged words. The cost is about
// linear in the length of the text. Only the Reader can fail.
func (t *Text) Answer(ctx context.Context, question string, words document.Sentence) (document.Answer, error) {
	var answer document.Answer
	var err error
	switch q := parse(question, t.tokens(question, words)); q.form {
	case askList:
		answer, err = t.list(ctx, q)
	case askWhen:
		answer = t.when(q)
	case askWhether:
		answer = t.whether(q)
	case askWhich:
		answer = t.which(q)
	case askGap:
		answer = t.gap(q)
	case askLength:
		answer = t.length(q)
	default:
		answer = unknown(`This is not a question about time. Ask what happened, when, or in what order, as in "What happened before the fire?"`)
	}
	answer.Question = question
	return answer, err
}
