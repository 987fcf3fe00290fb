package main

import (
	"cmp"
	"errors"
	"io"
	"path/filepath"

	"github.com/spf13/cobra"

	"thence/internal/lab/corpus"
	"thence/internal/lab/grid"
)

func newGridCommand() *cobra.Command {
	var opts grid.Options
	var settings []string
	cmd := &cobra.Command{
		Use:   "grid GRID.toml --out DIR",
		Short: "Run an experiment over settings and seeds",
		Long: `Train and score one recipe under several settings and seeds, and print the tables.

Cells that have a result in the output folder are skipped, and one that was
stopped goes on from its checkpoint.`,
		Example: `  thence grid recipes/mulco/small.toml --data corpora --out my-results
  thence grid recipes/mulco/roberta.toml --data corpora --out my-results --row mulco-tddman
  thence grid recipes/mulco/roberta.toml --data corpora --out results --no-train`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if opts.Out == "" {
				return wrongCall("--out must name the folder for the results")
			}
			g, err := grid.Read(args[0], settings)
			if err != nil {
				return err
			}
			collectEagerly()
			opts.Data, opts.Work = cmp.Or(opts.Data, corpus.DefaultDir()), cmp.Or(opts.Work, filepath.Join(opts.Out, "work"))
			opts.Log = cmd.ErrOrStderr()
			tables, err := g.Run(cmd.Context(), opts)
			if errors.Is(err, grid.ErrNoRow) {
				return wrongCall("--row: %w", err)
			}
			if err == nil {
				_, err = io.WriteString(cmd.OutOrStdout(), tables)
			}
			return err
		},
	}
	cmd.Flags().StringVar(&opts.Data, "data", "", dataFlagHelp)
	cmd.Flags().StringVar(&opts.Out, "out", "", "the `folder` for results, tables and curves")
	cmd.Flags().StringVar(&opts.Work, "work", "", "the `folder` for checkpoints, caches and kept models (default: work, inside --out)")
	cmd.Flags().StringArrayVar(&opts.Rows, "row", nil, "train only the row with this `name`; may be repeated")
	cmd.Flags().BoolVar(&opts.NoTrain, "no-train", false, "only write the tables of the cells that are finished")
	cmd.Flags().StringArrayVar(&settings, "set", nil, "change one `key=value` of every cell's recipe; may be repeated")
	return cmd
}
