package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"thence/internal/lab/corpus"
	"thence/internal/lab/evaluate"
	"thence/internal/model"
	"thence/internal/model/builtin"
	"thence/internal/model/relation"
	"thence/internal/solve/calibration"
)

func newCalibrateCommand() *cobra.Command {
	var dataDir, dir string
	var corpora []string
	cmd := &cobra.Command{
		Use:   "calibrate --model DIR",
		Short: "Fit a model's confidence to how often it is right",
		Long: `Fit the confidence of a model's links to how often they are right on the dev
splits of some corpora, and store that in its model.json. Its weights and its
timelines stay as they are.`,
		Example: "  thence calibrate --model my-model --data corpora --corpus matres,narratives",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if dir == "" {
				return wrongCall("--model must name the folder of a model")
			}
			sets, err := startOrders(cmp.Or(dataDir, corpus.DefaultDir()), corpora)
			if err != nil {
				return err
			}
			return calibrate(cmd, dir, sets)
		},
	}
	cmd.Flags().StringVar(&dir, "model", "", "the model's `folder`")
	cmd.Flags().StringVar(&dataDir, "data", "", dataFlagHelp)
	cmd.Flags().StringSliceVar(&corpora, "corpus", []string{"matres", "narratives", "tdg"}, "the `names` of corpora that say which event starts first")
	return cmd
}

func startOrders(dataDir string, names []string) (sets []*corpus.Set, err error) {
	known := corpus.NamesWith(relation.SchemeStart)
	if len(names) == 0 || slices.ContainsFunc(names, func(name string) bool { return !slices.Contains(known, name) }) {
		return nil, wrongCall("--corpus is %q, but must be some of %s", strings.Join(names, ","), strings.Join(known, ", "))
	}
	for _, name := range names {
		set, err := corpus.Load(dataDir, name, corpus.Dev)
		if err != nil {
			return nil, err
		}
		sets = append(sets, set)
	}
	return sets, nil
}

func calibrate(cmd *cobra.Command, dir string, sets []*corpus.Set) error {
	m, err := builtin.Or(dir)
	if err != nil {
		return err
	}
	if m.MulCo == nil {
		return fmt.Errorf("model %s makes no timeline of its own, so it has no links to calibrate", dir)
	}
	m.Config.Calibration = nil
	trials := make([][]calibration.Trial, len(sets))
	for i, set := range sets {
		seen, err := seenDocuments(cmd, dir, idsOf(set))
		if err != nil {
			return err
		}
		if len(seen) > 0 {
			return fmt.Errorf("model %s was trained on %s, which is in the dev split of %s: choose another corpus", dir, seen[0], set.Name)
		}
		if trials[i], err = evaluate.Trials(cmd.Context(), m, set, cmd.ErrOrStderr()); err != nil {
			return err
		}
		_, gap := calibration.Reliability(trials[i])
		report(cmd.ErrOrStderr(), "%s dev: %d links, off by %.1f points uncalibrated", set.Name, len(trials[i]), gap)
	}
	curves := calibration.Fit(trials...)
	if len(curves) == 0 {
		return fmt.Errorf("model %s reports fewer than %d links of each kind that these corpora label: name more of them", dir, calibration.MinTrials)
	}
	return model.SaveCalibration(dir, curves)
}
