package pipeline

import (
	"context"
	"slices"

	"thence/document"
	"thence/internal/nn"
	"thence/internal/read/anchor"
	"thence/internal/read/happening"
	"thence/internal/read/status"
)

// Draft returns what the chronicler is told of doc, which has its times. The
// events in it are the tagger's, so that neither given events nor pins sway what
// is made of the other words.
func (r *Reading) Draft(ctx context.Context, doc *document.Document) (x happening.Text, err error) {
	draft := &document.Document{Text: doc.Text, Date: doc.Date, Blocks: doc.Blocks, Sentences: doc.Sentences, Times: doc.Times}
	draft.Events, _ = r.tagged()
	r.completeEvents(draft)
	status.Set(draft)
	x = happening.Text{Doc: draft, Grammar: anchor.Find(draft, nil), Last: r.Last, Middle: r.Middle}
	if base := r.model.Chronicler.Base; base != r.model.Parser { // Borrowed heads can read only their own encoder.
		x.Last, x.Middle, err = encodeTwice(ctx, base, base.Windows(r.Sentences), 1, func(*nn.Tape, batch, *nn.Tensor) {})
	}
	return x, err
}

// verdicts returns the chronicler's on the draft of doc, which has its events.
func (r *Reading) verdicts(ctx context.Context, text happening.Text, doc *document.Document) (happening.Verdicts, error) {
	var wanted []document.Span
	for _, e := range doc.Events {
		wanted = append(wanted, e.Span)
	}
	slices.SortFunc(wanted, func(a, b document.Span) int { return a.Start - b.Start })
	parts := happening.Parts(r.starts)
	found := make([][]happening.Verdict, len(parts))
	err := inParallel(ctx, len(parts), func(t *nn.Tape, i int) {
		found[i] = text.Judge(t, r.model.Chronicler.Model, parts[i], r.starts, wanted)
	})
	return slices.Concat(found...), err
}

// Describe gives each event of doc its summary, status and worth, and adds none.
func (r *Reading) Describe(ctx context.Context, doc *document.Document) error {
	text, err := r.Draft(ctx, doc)
	if err != nil {
		return err
	}
	verdicts, err := r.verdicts(ctx, text, doc)
	status.Set(doc)
	verdicts.Gather(doc, true).Describe(doc)
	return err
}
