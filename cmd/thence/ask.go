package main

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"iter"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"thence"
	"thence/document"
	"thence/internal/ask"
	"thence/internal/files/export"
	"thence/internal/serve/batch"
)

// askFlags make a run of the timeline command answer questions instead.
type askFlags struct {
	timelineFlags
	questions []string
	refuse    context.CancelCauseFunc // ends the run as a wrong call
}

func newAskCommand() *cobra.Command {
	a := &askFlags{}
	a.ask = a
	cmd := &cobra.Command{
		Use:   "ask [FILE|DIR|-]... -q QUESTION",
		Short: "Answer questions about what happened and when",
		Long: `Answer questions about what happened and when.

Ask what happened before, after or during an event or a date, when something
happened, whether it did, which of two came first, or how long lay between them.
Use your own words. An answer gives the lines or sentences that it rests on. It
agrees with "thence timeline", and says how sure it is.

Reads all that "thence timeline" reads. A JSONL record may have its own
"questions", which are answered before those of -q, but not under --merge.`,
		Example: `  thence ask report.txt -q "What happened right before the fire?"
  thence ask report.txt --date 2024-09-12 -q "When was he arrested?" -q "Did he resist?"
  thence ask case-file/ --merge -q "How long from the complaint to the dismissal?"
  thence ask records.jsonl --format jsonl`,
		RunE: a.run,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringArrayVarP(&a.questions, "question", "q", nil, "a `question`; repeat the flag for more")
	flags.StringVarP(&a.output.format, "format", "f", "", "the output's `format`: "+strings.Join(export.AnswerFormats(), ", ")+" (default: by the extension of --out, else text)")
	flags.StringVarP(&a.output.path, "out", "o", "", "write to this `path`; a folder, or a path that ends in /, gets a file for each document")
	flags.BoolVar(&a.output.merge, "merge", false, "give one answer from the merged chronology of all documents")
	flags.BoolVar(&a.filter.all, "all", false, "show the minor lines of a list too")
	flags.BoolVar(&a.output.resume, "resume", false, "go on with a run to --out that was stopped")
	flags.StringVar(&a.pins, "pins", "", "a JSON `file` of corrections to the timeline")
	a.addBatchFlags(cmd)
	return cmd
}

func (a *askFlags) run(cmd *cobra.Command, paths []string) error {
	if err := ask.Check(a.questions); a.questions != nil && err != nil {
		return wrongCall("%w", err)
	}
	if a.output.merge && strings.EqualFold(cmp.Or(a.output.format, strings.TrimPrefix(filepath.Ext(a.output.path), ".")), "jsonl") {
		return wrongCall("--merge gives one result, so its format must be text or json")
	}
	if a.output.merge && a.questions == nil {
		return wrongCall(`--merge needs a question, as in -q "What happened first?"`)
	}
	format, err := a.output.chooseFormat()
	if err == nil {
		_, err = thence.NewWriter(io.Discard, thence.WriteOptions{Format: format.Name, Answers: true})
	}
	if err != nil {
		return wrongCall("the format of answers must be one of %s", strings.Join(export.AnswerFormats(), ", "))
	}
	ctx, cancel := context.WithCancelCause(cmd.Context())
	defer cancel(nil)
	a.refuse = cancel
	cmd.SetContext(ctx)
	return a.timelineFlags.run(cmd, paths)
}

// newBatch returns the job that answers the questions about each input.
func (a *askFlags) newBatch(model *thence.Model, inputs iter.Seq[thence.Source]) batch.Job {
	job := batch.Job{Inputs: a.askable(inputs), Analyse: a.analysis.analyser(model), Workers: a.jobs}
	if !a.output.merge {
		job.Analyse = func(ctx context.Context, in thence.Input) (*document.Document, error) {
			if len(in.Questions)+len(a.questions) == 0 {
				return nil, errors.New(`there is no question: give the record "questions", or use -q`)
			}
			return model.Ask(ctx, a.analysis.complete(ctx, in), a.questions...)
		}
	}
	return job
}

// askable refuses the call if it has no question, and its first input is no
// record that could bring one.
func (a *askFlags) askable(inputs iter.Seq[thence.Source]) iter.Seq[thence.Source] {
	return func(yield func(thence.Source) bool) {
		mayAsk := a.questions != nil
		for input := range inputs {
			if mayAsk = mayAsk || input.Line > 0 || strings.Contains(strings.ToLower(input.File), ".json"); !mayAsk {
				a.refuse(wrongCall(`give a question, as in -q "What happened first?"`))
				return
			}
			if !yield(input) {
				return
			}
		}
	}
}

// options adds to opts what makes a writer show answers, if the run is an ask.
func (a *askFlags) options(ctx context.Context, opts thence.WriteOptions) thence.WriteOptions {
	if a != nil {
		opts.Answers, opts.Ask = true, func(docs []*document.Document) (document.MergedAnswers, error) {
			return opts.Model.AnswerMerged(ctx, docs, a.questions...)
		}
	}
	return opts
}

// stamp differs for questions that differ, and is empty if the run is no ask.
func (a *askFlags) stamp() string {
	if a == nil {
		return ""
	}
	if a.output.merge { // What it keeps has no answers.
		return "merged"
	}
	return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Appendf(nil, "%q", a.questions)))
}
