package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"thence/internal/lab/corpus"
	"thence/internal/lab/train"
)

const dataFlagHelp = "the `folder` of corpora (default: $THENCE_DATA, then thence/data in your cache folder)"

func newTrainCommand() *cobra.Command {
	var dataDir, out string
	var seed uint32
	var settings []string
	cmd := &cobra.Command{
		Use:   "train RECIPE.toml --out DIR",
		Short: "Train a model from a recipe",
		Long: `Train a model from a recipe, into a folder that --model can then name.

The same recipe, data and seed give the same model. After Ctrl-C or a kill,
the same command goes on from the last checkpoint.`,
		Example: `  thence train recipes/own.toml --out my-model
  thence train recipes/tdn/base.toml --data corpora --out quick --set data.train.epochs=1`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if out == "" {
				return wrongCall("--out must name the folder for the model")
			}
			if cmd.Flags().Changed("seed") {
				settings = append(settings, fmt.Sprint("seed=", seed))
			}
			recipe, err := train.ReadRecipe(args[0], settings)
			if errors.Is(err, train.ErrSetting) {
				return wrongCall("%w", err)
			}
			if err != nil {
				return err
			}
			collectEagerly()
			return train.Run(cmd.Context(), recipe, cmp.Or(dataDir, corpus.DefaultDir()), out, cmd.ErrOrStderr())
		},
	}
	cmd.Flags().StringVar(&dataDir, "data", "", dataFlagHelp)
	cmd.Flags().StringVar(&out, "out", "", "the `folder` for the model and its checkpoint")
	cmd.Flags().Uint32Var(&seed, "seed", 0, "the `number` that fixes every random choice (default: the recipe's)")
	cmd.Flags().StringArrayVar(&settings, "set", nil, "change one `key=value` of the recipe; may be repeated")
	return cmd
}

// collectEagerly keeps a heap that is mostly weights from growing to twice their size.
func collectEagerly() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(15)
	}
}
