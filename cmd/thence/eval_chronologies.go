package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"thence"
	"thence/document"
	"thence/internal/lab/corpus"
	"thence/internal/lab/evaluate"
	"thence/internal/lab/labels"
)

// scorableCorpora returns the names that eval's --corpus takes.
func scorableCorpora() []string {
	return slices.Sorted(slices.Values(append(corpus.Names(), labels.Chronologies, labels.EventsMatter, corpus.ECB)))
}

func (f evalFlags) scoresChronologies() bool {
	return f.corpus == labels.Chronologies || f.corpus == labels.EventsMatter
}

func (f evalFlags) runChronologies(cmd *cobra.Command) error {
	var docs []labels.Document
	var err error
	if dataDir := cmp.Or(f.data, corpus.DefaultDir()); f.corpus == labels.EventsMatter {
		f.split = "all"
		docs, err = labels.LoadEventsMatter(dataDir)
	} else {
		docs, err = labels.Load(dataDir, f.split)
	}
	if err != nil {
		return fmt.Errorf("corpus %s: %w", f.corpus, err)
	}
	ours, err := f.openChronicler(cmd, modelFolder(f.model), docs)
	if err != nil {
		return err
	}
	var theirs entrant
	if f.compare != "" {
		if theirs, err = f.openChronicler(cmd, modelFolder(f.compare), docs); err != nil {
			return err
		}
	}
	result, err := ours.against(theirs)
	if err != nil {
		return err
	}
	if !f.wrong {
		result.Faults = nil
	}
	return f.print(cmd.OutOrStdout(), result)
}

// openChronicler opens the model in dir, and returns what scores its chronologies.
func (f evalFlags) openChronicler(cmd *cobra.Command, dir string, docs []labels.Document) (entrant, error) {
	m, err := thence.Load(dir)
	if err != nil {
		return nil, err
	}
	analyse := func(ctx context.Context, doc *labels.Document, questions []string) (*document.Document, error) {
		read, err := evaluate.AsRead(ctx, doc)
		if err != nil {
			return nil, err
		}
		in := thence.Input{ID: doc.ID, Text: read.Text, Date: read.Date, Blocks: read.Blocks}
		if len(questions) == 0 {
			return m.Analyze(ctx, in)
		}
		return m.Ask(ctx, in, questions...)
	}
	var ids []string
	for i, doc := range docs {
		if ids = append(ids, doc.ID); f.noAnswers {
			docs[i].Questions = nil
		}
	}
	return func() (*evaluate.Result, error) {
		return scoreModel(cmd, dir, ids, func() (*evaluate.Result, error) {
			return evaluate.Chronologies(cmd.Context(), analyse, f.corpus, f.split, docs, cmd.ErrOrStderr())
		})
	}, nil
}
