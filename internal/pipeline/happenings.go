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
	x = r.draft(doc)
	x.Last, x.Middle = r.Last, r.Middle
	base, s := r.model.Chronicler.Base, r.shelf
	if base != r.model.Parser { // Borrowed heads can read only their own encoder.
		if windows := base.Windows(r.Sentences); s != nil {
			s = shelveTwice(base, windows)
		} else {
			x.Last, x.Middle, err = encodeTwice(ctx, base, windows, 1, func(*nn.Tape, batch, *nn.Tensor) {})
		}
	}
	if r.last, r.middle = held(x.Last), held(x.Middle); s != nil {
		r.last, r.middle = s.layer(lastLayer), s.layer(middleLayer)
	}
	return x, err
}

// draft is a Draft without its vectors.
func (r *Reading) draft(doc *document.Document) happening.Text {
	draft := &document.Document{Text: doc.Text, Date: doc.Date, Blocks: doc.Blocks, Sentences: doc.Sentences, Times: doc.Times}
	r.findEvents(draft)
	status.Set(draft)
	return happening.Text{Doc: draft, Grammar: anchor.Find(draft, nil), Lent: r.model.Chronicler.Base != r.model}
}

// judgePart returns the chronicler's verdicts on one part of a draft.
func (r *Reading) judgePart(t *nn.Tape, x happening.Text, part happening.Part, wanted []document.Span) []happening.Verdict {
	lo, hi := r.starts[part.First], r.starts[part.Last]
	x.FirstWord, x.Last, x.Middle = lo, r.last(t, lo, hi), r.middle(t, lo, hi)
	return x.Judge(t, r.model.Chronicler.Model, part, r.starts, wanted)
}

// verdicts returns the chronicler's on the draft of doc. If doc has no events yet, they are the draft's.
func (r *Reading) verdicts(ctx context.Context, doc *document.Document) (happening.Verdicts, error) {
	text, err := r.Draft(ctx, doc)
	if err != nil {
		return nil, err
	}
	events := doc.Events
	if events == nil {
		events = text.Doc.Events
	}
	var wanted []document.Span
	for _, e := range events {
		wanted = append(wanted, e.Span)
	}
	slices.SortFunc(wanted, func(a, b document.Span) int { return a.Start - b.Start })
	parts := happening.Parts(r.starts)
	found := make([][]happening.Verdict, len(parts))
	err = inParallel(ctx, len(parts), func(t *nn.Tape, i int) {
		found[i] = r.judgePart(t, text, parts[i], wanted)
		r.meter.pass(verdictsCost, r.starts[parts[i].Lo], r.starts[parts[i].Hi])
	})
	return slices.Concat(found...), err
}

// Describe gives each event of doc its summary, status and worth, and adds none.
func (r *Reading) Describe(ctx context.Context, doc *document.Document) error {
	verdicts, err := r.verdicts(ctx, doc)
	if err != nil {
		return err
	}
	status.Set(doc)
	verdicts.Gather(doc, true).Describe(doc)
	return nil
}
