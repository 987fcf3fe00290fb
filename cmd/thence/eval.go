package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"thence/internal/atomicfile"
	"thence/internal/corpus"
	"thence/internal/evaluate"
	"thence/internal/export"
	"thence/internal/model"
	"thence/internal/model/builtin"
)

type evalFlags struct {
	corpus, split, protocol, data string
	model, file, compare          string
	format, predictions           string
	skipped                       bool
}

func newEvalCommand() *cobra.Command {
	var f evalFlags
	cmd := &cobra.Command{
		Use:   "eval --corpus NAME",
		Short: "Score a model on a corpus",
		Long:  "Score a model on every task that a corpus has labels for, and say how each score was counted.",
		Example: `  thence eval --corpus ewt --split test --data corpora
  thence eval --corpus matres --split dev --data corpora --model my-model --predictions matres.tsv
  thence eval --corpus tddman --model my-model --compare my-baseline --format json
  thence eval --corpus tddman --split test --score results/mulco-tddman.seed1.tsv`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return f.run(cmd) },
	}
	cmd.Flags().StringVar(&f.corpus, "corpus", "", "the corpus's `name`: "+strings.Join(corpus.Names(), ", ")+"; or the path of your own, such as ./my-corpus")
	cmd.Flags().StringVar(&f.split, "split", corpus.Dev, "dev or test")
	cmd.Flags().StringVar(&f.protocol, "protocol", "", "`mulco` scores only the MulCo paper's test pairs: 272 of matres, or 789 of tbdense")
	cmd.Flags().StringVar(&f.data, "data", "", dataFlagHelp)
	cmd.Flags().StringVar(&f.model, "model", "", "a model `folder` (default: the built-in model)")
	cmd.Flags().StringVar(&f.file, "score", "", "score the predictions in this `file`, in place of a model")
	cmd.Flags().StringVar(&f.compare, "compare", "", "a second model's `folder`, or a file of predictions; gives each difference with a paired interval")
	cmd.Flags().StringVarP(&f.format, "format", "f", "text", "text or json")
	cmd.Flags().StringVar(&f.predictions, "predictions", "", "write the predicted labels of pairs to this `file`, laid out like the corpus's own")
	cmd.Flags().BoolVar(&f.skipped, "skipped", false, "list each row of the corpus that was skipped, with the reason")
	return cmd
}

func (f evalFlags) check(splitGiven bool) error {
	switch {
	case !slices.Contains(corpus.Names(), f.corpus) && !corpus.IsOwn(f.corpus):
		return wrongCall("--corpus is %q, but must be one of %s, or a path such as ./my-corpus", f.corpus, strings.Join(corpus.Names(), ", "))
	case f.file != "" && f.model != "":
		return wrongCall("--score takes the place of --model: give one of them")
	case f.split != corpus.Dev && f.split != corpus.Test:
		return wrongCall("--split is %q, but must be dev or test", f.split)
	case f.format != "text" && f.format != "json":
		return wrongCall("--format is %q, but must be text or json", f.format)
	case f.protocol == "":
		return nil
	case f.protocol != corpus.ProtocolMulCo:
		return wrongCall("--protocol is %q, but can only be %s", f.protocol, corpus.ProtocolMulCo)
	case f.corpus != "matres" && f.corpus != "tbdense":
		return wrongCall("--protocol %s is for matres and tbdense, not %s", f.protocol, f.corpus)
	case splitGiven && f.split != corpus.Test:
		return wrongCall("--protocol %s has only test pairs: leave out --split", f.protocol)
	}
	return nil
}

func (f evalFlags) run(cmd *cobra.Command) error {
	if err := f.check(cmd.Flags().Changed("split")); err != nil {
		return err
	}
	set, err := f.load()
	if err != nil {
		return err
	}
	if f.predictions != "" && set.Scheme == "" {
		return wrongCall("--predictions is for labelled pairs, and %s has none", f.corpus)
	}
	if f.file != "" && set.Scheme == "" {
		return wrongCall("--score is for labelled pairs, and %s has none", f.corpus)
	}
	result, err := f.score(cmd, set)
	if err != nil {
		return err
	}
	// The file comes first, since a closed pipe counts as success.
	if f.predictions != "" {
		if err := atomicfile.Write(f.predictions, result.WritePredictions); err != nil {
			_ = f.print(cmd.OutOrStdout(), result) // The scores are worth having even so.
			return err
		}
	}
	return f.print(cmd.OutOrStdout(), result)
}

func (f evalFlags) load() (*corpus.Set, error) {
	dataDir := cmp.Or(f.data, corpus.DefaultDir())
	if f.protocol == corpus.ProtocolMulCo {
		return corpus.LoadMulCo(dataDir, f.corpus)
	}
	return corpus.Load(dataDir, f.corpus, f.split)
}

// score opens both entrants before it runs either, so that a typo fails at once.
func (f evalFlags) score(cmd *cobra.Command, set *corpus.Set) (*evaluate.Result, error) {
	ours, err := openEntrant(cmd, set, cmp.Or(f.file, f.model), f.file != "")
	if err != nil {
		return nil, err
	}
	if f.compare == "" {
		return ours()
	}
	info, err := os.Stat(f.compare)
	theirs, err := openEntrant(cmd, set, f.compare, err == nil && !info.IsDir())
	if err != nil {
		return nil, err
	}
	result, err := ours()
	if err != nil {
		return nil, err
	}
	other, err := theirs()
	if err != nil {
		return nil, err
	}
	result.Compare(other)
	return result, nil
}

// openEntrant opens a model or a file of predictions, and returns what scores it.
func openEntrant(cmd *cobra.Command, set *corpus.Set, path string, isFile bool) (func() (*evaluate.Result, error), error) {
	if !isFile {
		m, err := builtin.Or(path)
		return func() (*evaluate.Result, error) { return scoreModel(cmd, m, path, set) }, err
	}
	predictions, err := evaluate.ReadPredictions(set, path)
	return func() (*evaluate.Result, error) {
		result := evaluate.Of(set, predictions)
		result.Model.Name = path
		return result, nil
	}, err
}

// scoreModel scores the model from dir, and warns if it has seen the documents.
func scoreModel(cmd *cobra.Command, m *model.Model, dir string, set *corpus.Set) (*evaluate.Result, error) {
	name := cmp.Or(dir, "built-in")
	seen, err := seenDocuments(dir, set)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		report(cmd.ErrOrStderr(), "warning: model %s has no documents.txt, so it may have been trained on these documents", name)
	case err != nil:
		return nil, err
	case len(seen) > 0:
		report(cmd.ErrOrStderr(), "warning: model %s was trained on %d of these %d documents, such as %s, so its scores may be too high",
			name, len(seen), len(set.Documents), seen[0])
	}
	result, err := evaluate.Run(cmd.Context(), m, set, cmd.ErrOrStderr())
	if err != nil {
		return nil, cmp.Or(cmd.Context().Err(), fmt.Errorf("model %s: %w", name, err))
	}
	result.Model = evaluate.Model{Name: name, TrainedOn: seen}
	return result, nil
}

func seenDocuments(dir string, set *corpus.Set) ([]string, error) {
	trained, err := builtin.TrainedOn(dir)
	if err != nil {
		return nil, err
	}
	seen := []string{}
	for _, doc := range set.Documents {
		if slices.Contains(trained, doc.ID) {
			seen = append(seen, doc.ID)
		}
	}
	return seen, nil
}

func (f evalFlags) print(w io.Writer, result *evaluate.Result) error {
	if f.format == "json" {
		out := json.NewEncoder(w)
		out.SetIndent("", "  ")
		return out.Encode(result)
	}
	text := result.String()
	if f.skipped {
		text += fmt.Sprintf("\nSkipped rows: %d\n", len(result.Skipped))
		for _, s := range result.Skipped {
			text += "  " + export.Plain(fmt.Sprintf("%s:%d: %s", s.File, s.Line, s.Reason)) + "\n"
		}
	}
	_, err := io.WriteString(w, text)
	return err
}
