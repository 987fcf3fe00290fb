package evaluate

import (
	"context"
	"io"
	"runtime"

	"thence/internal/lab/corpus"
	"thence/internal/model"
	"thence/internal/nn"
	"thence/internal/progress"
)

// A Deliberation gives TDN's final logits for bundles, as Model.Deliberate does.
type Deliberation func(*nn.Tape, ...model.Bundle) *nn.Tensor

// batchTokens is about how many subwords are read at once.
const batchTokens = 4096

// each calls use with the logits of every sheet.
func (deliberate Deliberation) each(ctx context.Context, sheets []Sheet, log io.Writer, use func(Sheet, *nn.Tensor)) error {
	bar := progress.New(log, "answering", int64(len(sheets)))
	defer bar.Close()
	t := nn.NewTape(nn.Mode{Threads: runtime.GOMAXPROCS(0)})
	for done := 0; done < len(sheets); bar.Set(int64(done), "") {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		var batch []model.Bundle
		for tokens := 0; tokens < batchTokens && done+len(batch) < len(sheets); {
			b := sheets[done+len(batch)].Bundle
			batch, tokens = append(batch, b), tokens+b.Tokens()
		}
		logits := deliberate(t, batch...)
		rest := logits.Values()
		for _, s := range sheets[done:][:len(batch)] {
			use(s, nn.Constant(s.rows(), logits.Cols, rest))
			rest, done = rest[s.rows()*logits.Cols:], done+1
		}
		t.Release()
	}
	return nil
}

// rows is how many of the logits are the sheet's.
func (s Sheet) rows() int {
	if s.Links != nil {
		return len(s.Questions)
	}
	return len(s.Questions) * len(s.Passage)
}

// Weigh returns the leanings on each of the sheets' questions, by its ID.
func (deliberate Deliberation) Weigh(ctx context.Context, sheets []Sheet, log io.Writer) (map[string]corpus.Leanings, error) {
	leanings := map[string]corpus.Leanings{}
	return leanings, deliberate.each(ctx, sheets, log, func(s Sheet, logits *nn.Tensor) {
		for i, q := range s.Asked {
			if leanings[q.ID] == nil { // A long passage has several sheets.
				leanings[q.ID] = corpus.Leanings{}
			}
			for w, word := range s.Passage {
				z := logits.Row(i*len(s.Passage) + w)
				leanings[q.ID][word.Span] = z[1] - z[0]
			}
		}
	})
}

// Answer returns the words that answer the sheets' questions.
func (deliberate Deliberation) Answer(ctx context.Context, sheets []Sheet, log io.Writer) (corpus.Predictions, error) {
	leanings, err := deliberate.Weigh(ctx, sheets, log)
	answers := corpus.Predictions{}
	for id, l := range leanings {
		if words := l.Answer(); len(words) > 0 {
			answers[id] = words
		}
	}
	return answers, err
}

// Label returns the labels that m gives to the pairs of a set's sheets.
func (deliberate Deliberation) Label(ctx context.Context, m *model.Model, set *corpus.Set, sheets []Sheet, log io.Writer) (Predictions, error) {
	x, err := newExam(m, set)
	if err != nil {
		return nil, err
	}
	predictions := Predictions{}
	return predictions, deliberate.each(ctx, sheets, log, func(s Sheet, logits *nn.Tensor) {
		for i, link := range s.Links {
			predictions[Place{s.Document, link.From, link.To}] = x.likeliest(nn.Probabilities(logits.Row(i)))
		}
	})
}

// runTDN is Run for TDN on pairs.
func runTDN(ctx context.Context, m *model.Model, set *corpus.Set, log io.Writer) (*Result, error) {
	sheets, err := Sheets(ctx, m, set.Documents, log)
	if err != nil {
		return nil, err
	}
	predictions, err := Deliberation(m.Deliberate).Label(ctx, m, set, sheets, log)
	return Of(set, predictions), err
}
