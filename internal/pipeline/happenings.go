package pipeline

import (
	"context"
	"slices"

	"thence/document"
	"thence/internal/nn"
	"thence/internal/read/anchor"
	"thence/internal/read/happening"
	"thence/internal/read/status"
	"thence/internal/solve/order"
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

// verdicts returns the chronicler's on doc, which has its events. The wanted words get one too.
func (r *Reading) verdicts(ctx context.Context, doc *document.Document, wanted []document.Span) (happening.Verdicts, error) {
	text, err := r.Draft(ctx, doc)
	if err != nil {
		return nil, err
	}
	for _, e := range doc.Events {
		wanted = append(wanted, e.Span)
	}
	slices.SortFunc(wanted, func(a, b document.Span) int { return a.Start - b.Start })
	parts := happening.Parts(r.starts)
	found := make([][]happening.Verdict, len(parts))
	err = inParallel(ctx, len(parts), func(t *nn.Tape, i int) {
		found[i] = text.Judge(t, r.model.Chronicler.Model, parts[i], r.starts, wanted)
	})
	return slices.Concat(found...), err
}

// Describe gives each event of doc its summary, status and worth, and adds none.
func (r *Reading) Describe(ctx context.Context, doc *document.Document) error {
	verdicts, err := r.verdicts(ctx, doc, nil)
	status.Set(doc)
	verdicts.Gather(doc, true).Describe(doc)
	return err
}

// readHappenings adds the events that lines need, unless the events are given,
// and then applies the pins. It returns what the solver is to go by.
func (r *Reading) readHappenings(ctx context.Context, doc *document.Document, given bool, pins []document.Pin) (found anchor.Evidence, left []order.Correction, err error) {
	pinned := pinnedPlaces(pins)
	verdicts, err := r.verdicts(ctx, doc, slices.Clone(pinned))
	if err != nil {
		return found, nil, err
	}
	chronicle := verdicts.Gather(doc, given)
	for _, span := range chronicle.Unmarked(doc) {
		doc.Events = append(doc.Events, document.Event{Span: span})
	}
	slices.SortStableFunc(doc.Events, func(a, b document.Event) int { return a.Start - b.Start })
	r.completeEvents(doc)
	if left, err = r.applyPins(doc, pins); err != nil {
		return found, nil, err
	}
	status.Set(doc)
	chronicle.Describe(doc)
	found = chronicle.Evidence(doc)
	chronicle.ShowDated(doc, found)
	chronicle.Show(doc, pinned)
	return found, left, nil
}

// pinnedPlaces returns the words that pins add, date or order.
func pinnedPlaces(pins []document.Pin) (places []document.Span) {
	for _, pin := range pins {
		places = append(places, pin.Add, pin.Event, pin.From, pin.To)
	}
	return slices.DeleteFunc(places, func(place document.Span) bool { return place == document.Span{} })
}
