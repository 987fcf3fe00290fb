package main

import (
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"thence"
	"thence/document"
	"thence/internal/english/segment"
	"thence/internal/files/ingest"
	"thence/internal/read/timex"
	"thence/internal/serve/batch"
)

// analysisFlags say how a text is analysed once it has been read.
type analysisFlags struct {
	model, style, zone string
	sentenceWords      int
}

func (a *analysisFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.IntVar(&a.sentenceWords, "max-sentence-words", segment.MaxWords, "the length past which a sentence is read in pieces")
	flags.StringVar(&a.style, "style", "", "the text's `style`: in news \"3 May\" counts from the date of writing, in a narrative from the dates before it (default: worked out)")
	flags.StringVar(&a.zone, "zone", "", "the time `zone` of times that name none, such as UTC, +02:00 or Europe/Paris")
	flags.StringVar(&a.model, "model", "", "a model's `folder` (default: the built-in model)")
}

func (a *analysisFlags) check() error {
	a.style = strings.ToLower(a.style)
	switch {
	case !slices.Contains([]thence.Style{"", thence.News, thence.Narrative}, thence.Style(a.style)):
		return wrongCall("--style must be news or narrative, not %q", a.style)
	case timex.CheckZone(a.zone) != nil:
		return wrongCall("--zone: %w", timex.CheckZone(a.zone))
	case a.sentenceWords < segment.LowestLimit || a.sentenceWords > segment.HighestLimit:
		return wrongCall("--max-sentence-words must be from %d to %d", segment.LowestLimit, segment.HighestLimit)
	}
	return nil
}

func (a *analysisFlags) analyser(model *thence.Model) batch.Analyser {
	return func(ctx context.Context, in thence.Input) (*document.Document, error) {
		return model.Analyze(ctx, a.complete(ctx, in))
	}
}

// complete adds the flags to what was read.
func (a *analysisFlags) complete(ctx context.Context, in thence.Input) thence.Input {
	spareMemory(in.Text)
	in.Zone, in.Style, in.MaxSentenceWords, in.Progress = a.zone, thence.Style(a.style), a.sentenceWords, batch.Progress(ctx)
	return in
}

// input is complete for a record that the server has read.
func (a *analysisFlags) input(ctx context.Context, doc ingest.Document, order timex.DateOrder) thence.Input {
	return a.complete(ctx, thence.Input{
		ID: doc.ID, NumericID: doc.NumericID, File: doc.File, Pages: doc.Pages, Warnings: doc.Warnings,
		Text: doc.Text, Date: doc.Date, Blocks: doc.Blocks, DateOrder: thence.DateOrder(order),
		Events: doc.Events, Times: doc.Times, Relations: doc.Relations, Pins: doc.Pins, Explain: doc.Explain,
	})
}
