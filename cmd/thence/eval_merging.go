package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"thence/internal/lab/corpus"
	"thence/internal/lab/evaluate"
	"thence/internal/model/builtin"
)

func (f evalFlags) runMerging(cmd *cobra.Command) error {
	reports, err := corpus.LoadECB(cmp.Or(f.data, corpus.DefaultDir()), f.split)
	if err != nil {
		return err
	}
	m, err := builtin.Or(f.model)
	if err != nil {
		return err
	}
	var ids []string
	for _, r := range reports {
		ids = append(ids, r.ID)
	}
	result, err := scoreModel(cmd, f.model, ids, func() (*evaluate.Result, error) {
		return evaluate.Merging(cmd.Context(), m, f.split, reports, cmd.ErrOrStderr())
	})
	if err != nil {
		return err
	}
	return f.print(cmd.OutOrStdout(), result)
}
