package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"thence/internal/atomicfile"
	"thence/internal/corpus"
	"thence/internal/evaluate"
	"thence/internal/model/builtin"
)

type evalFlags struct {
	corpus, split, data, model, predictions string
}

func newEvalCommand() *cobra.Command {
	var f evalFlags
	cmd := &cobra.Command{
		Use:   "eval --corpus NAME",
		Short: "Score a model on a corpus",
		Long:  "Score a model on every task that a corpus has labels for, and say how each score was counted.",
		Example: `  thence eval --corpus ewt --split test --data corpora
  thence eval --corpus matres --split dev --data corpora --model my-model --predictions matres.tsv`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return f.run(cmd) },
	}
	cmd.Flags().StringVar(&f.corpus, "corpus", "", "the corpus's `name`: "+strings.Join(corpus.Names(), ", "))
	cmd.Flags().StringVar(&f.split, "split", corpus.Dev, "dev or test")
	cmd.Flags().StringVar(&f.data, "data", "", dataFlagHelp)
	cmd.Flags().StringVar(&f.model, "model", "", "a model `folder` (default: the built-in model)")
	cmd.Flags().StringVar(&f.predictions, "predictions", "", "write the predicted labels of pairs to this `file`, laid out like the corpus's own")
	return cmd
}

func (f evalFlags) run(cmd *cobra.Command) error {
	if !slices.Contains(corpus.Names(), f.corpus) {
		return wrongCall("--corpus is %q, but must be one of %s", f.corpus, strings.Join(corpus.Names(), ", "))
	}
	if f.split != corpus.Dev && f.split != corpus.Test {
		return wrongCall("--split is %q, but must be dev or test", f.split)
	}
	set, err := corpus.Load(cmp.Or(f.data, corpus.DefaultDir()), f.corpus, f.split)
	if err != nil {
		return err
	}
	if f.predictions != "" && set.Scheme == "" {
		return wrongCall("--predictions is for labelled pairs, and %s has none", f.corpus)
	}
	m, err := builtin.Or(f.model)
	if err != nil {
		return err
	}
	result, err := evaluate.Run(cmd.Context(), m, set, cmd.ErrOrStderr())
	if err != nil {
		return err
	}
	if _, err := fmt.Fprint(cmd.OutOrStdout(), result); err != nil || f.predictions == "" {
		return err
	}
	return atomicfile.Write(f.predictions, result.WritePredictions)
}
