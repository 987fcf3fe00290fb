package main

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"thence/internal/lab/corpus"
	"thence/internal/lab/fetch"
	"thence/internal/lab/labels"
)

func newDataCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "data",
		Short:   "Get corpora for training and scoring",
		Example: "  thence data fetch matres",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(newFetchCommand())
	return cmd
}

func newFetchCommand() *cobra.Command {
	var dataDir string
	cmd := &cobra.Command{
		Use:   "fetch NAME...",
		Short: "Download corpora",
		Long: `Download corpora from their repositories on GitHub, with those that they need,
check them against pinned hashes, and show their credit and licence. What is
already there is checked and left alone.

The corpora: ` + strings.Join(fetch.Names(), ", ") + ".",
		Example: `  thence data fetch matres
  thence data fetch ewt tempeval3 --data corpora`,
		ValidArgs: fetch.Names(),
		RunE: func(cmd *cobra.Command, names []string) error {
			if err := checkFetchable(names); err != nil {
				return err
			}
			err := fetch.Corpora(cmd.Context(), cmp.Or(dataDir, corpus.DefaultDir()), names, cmd.OutOrStdout(), cmd.ErrOrStderr())
			failures, ok := err.(interface{ Unwrap() []error })
			if !ok {
				return err
			}
			for _, failure := range failures.Unwrap() {
				report(cmd.ErrOrStderr(), "%v", failure)
			}
			return errReported
		},
	}
	cmd.Flags().StringVar(&dataDir, "data", "", dataFlagHelp)
	return cmd
}

func checkFetchable(names []string) error {
	choices := strings.Join(fetch.Names(), ", ")
	if len(names) == 0 {
		return wrongCall("name at least one of %s", choices)
	}
	for _, name := range names {
		switch {
		case slices.Contains(fetch.Names(), name):
		case name == labels.Chronologies:
			return wrongCall("the labels of %s are built in: fetch pool for their texts", name)
		case slices.Contains(corpus.Names(), name):
			return wrongCall("%s is built in, and needs no fetching", name)
		default:
			return wrongCall("the corpus is %q, but must be one of %s", name, choices)
		}
	}
	return nil
}
