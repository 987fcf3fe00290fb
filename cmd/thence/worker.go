package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"thence"
	"thence/internal/files/ingest"
	"thence/internal/model/builtin"
	"thence/internal/serve/worker"
)

func newWorkerCommand() *cobra.Command {
	return &cobra.Command{
		Use:    "worker",
		Short:  "Serve the Python package",
		Hidden: true,
		Args:   cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return worker.Serve(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout(), new(warmModel).prepare)
		},
	}
}

// A warmModel is the model that was last asked for.
type warmModel struct {
	stamp string
	model *thence.Model
}

// prepare reads a request's flags as the timeline command reads its own.
func (w *warmModel) prepare(args []string) (setup worker.Setup, err error) {
	var analysis analysisFlags
	var input ingest.Options
	var cmd cobra.Command
	addInputFlags(&cmd, &input)
	analysis.add(&cmd)
	cmd.Flags().BoolVar(&input.Explain, "explain", false, "")
	pins := cmd.Flags().String("pins", "[]", "the JSON itself")
	if err := cmd.Flags().Parse(args); err != nil {
		return setup, err
	}
	file, err := thence.ParsePins([]byte(*pins))
	if err := cmp.Or(err, checkInputFlags(&input), analysis.check()); err != nil {
		return setup, err
	}
	setup.Input = readOptions(input)
	setup.Input.Pins = file
	if stamp, err := builtin.Stamp(analysis.model); err != nil || w.model == nil || w.stamp != analysis.model+stamp {
		if w.model, err = thence.Load(analysis.model); err != nil {
			return setup, err
		}
		w.stamp = analysis.model + stamp
	}
	setup.Model, setup.Analyse = w.model, analysis.analyser(w.model)
	return setup, nil
}
