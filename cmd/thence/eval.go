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

	"thence/internal/files/atomicfile"
	"thence/internal/files/export"
	"thence/internal/lab/corpus"
	"thence/internal/lab/evaluate"
	"thence/internal/lab/labels"
	"thence/internal/model"
	"thence/internal/model/builtin"
)

type evalFlags struct {
	corpus, split, protocol, data string
	model, file, compare          string
	format, predictions           string
	bundles, tokens               string
	skipped, wrong, noAnswers     bool
}

func newEvalCommand() *cobra.Command {
	var f evalFlags
	cmd := &cobra.Command{
		Use:   "eval --corpus NAME",
		Short: "Score a model on a corpus",
		Long:  "Score a model on every task that a corpus has labels for, and say how each score was counted.",
		Example: `  thence eval --corpus chronologies --split dev --wrong
  thence eval --corpus ewt --split test --data corpora
  thence eval --corpus matres --split dev --data corpora --model my-model --predictions matres.tsv
  thence eval --corpus tddman --model my-model --compare my-baseline --format json
  thence eval --corpus tddman --split test --score results/mulco-tddman.seed1.tsv
  thence eval --corpus ./my-corpus --model my-model --compare built-in
  thence eval --corpus tempeval3 --split test --score their-timeml/
  thence eval --corpus torque --model my-reader --bundles lone`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return f.run(cmd) },
	}
	cmd.Flags().StringVar(&f.corpus, "corpus", "", "the corpus's `name`: "+strings.Join(scorableCorpora(), ", ")+"; or the path of your own, such as ./my-corpus")
	cmd.Flags().StringVar(&f.split, "split", corpus.Dev, "dev or test; or heldout, for torque")
	cmd.Flags().StringVar(&f.protocol, "protocol", "", "`mulco` scores only the MulCo paper's test pairs: 272 of matres, or 789 of tbdense")
	cmd.Flags().StringVar(&f.data, "data", "", dataFlagHelp)
	cmd.Flags().StringVar(&f.model, "model", "", "a model `folder` (default: the built-in model)")
	cmd.Flags().StringVar(&f.file, "score", "", "score the predictions in this `file`, in place of a model; or the events and times in a .jsonl file or a folder of TimeML")
	cmd.Flags().StringVar(&f.compare, "compare", "", "a second model's `folder`, built-in, or whatever --score takes; gives each difference with a paired interval")
	cmd.Flags().StringVarP(&f.format, "format", "f", "text", "text or json")
	cmd.Flags().StringVar(&f.predictions, "predictions", "", "write the predicted labels of pairs to this `file`, laid out like the corpus's own; or the answers to questions, as JSON")
	cmd.Flags().StringVar(&f.bundles, "bundles", "", "`how` to put torque's questions: given, in its contrast groups (the default); lone; built, as ask bundles them; or ask, through the whole of it")
	cmd.Flags().StringVar(&f.tokens, "leaderboard", "", "write --predictions for torque's leaderboard, on the tokens in this `file` of its authors")
	cmd.Flags().BoolVar(&f.skipped, "skipped", false, "list each row of the corpus that was skipped, with the reason")
	cmd.Flags().BoolVar(&f.wrong, "wrong", false, "list each line or answer of a chronology that is wrong, with its label")
	cmd.Flags().BoolVar(&f.noAnswers, "no-answers", false, "score chronologies without asking their questions, which is faster")
	return cmd
}

func (f evalFlags) check(splitGiven bool) error {
	switch {
	case !slices.Contains(scorableCorpora(), f.corpus) && !corpus.IsOwn(f.corpus):
		return wrongCall("--corpus is %q, but must be one of %s, or a path such as ./my-corpus", f.corpus, strings.Join(scorableCorpora(), ", "))
	case f.scoresChronologies() && f.file+f.predictions != "":
		return wrongCall("--score and --predictions are not for %s, which scores a model's own lines", f.corpus)
	case f.corpus == corpus.ECB && f.file+f.predictions+f.compare != "":
		return wrongCall("--score, --predictions and --compare are not for %s, which scores a model's own merging", f.corpus)
	case !f.scoresChronologies() && (f.wrong || f.noAnswers):
		return wrongCall("--wrong and --no-answers are for chronologies and eventsmatter, not %s", f.corpus)
	case f.corpus == labels.EventsMatter && splitGiven:
		return wrongCall("all of eventsmatter is a test: leave out --split")
	case f.file != "" && f.model != "":
		return wrongCall("--score takes the place of --model: give one of them")
	case holdsMarks(f.file) && f.predictions != "":
		return wrongCall("%s holds events and times, so there are no --predictions of pairs to write", f.file)
	case f.split != corpus.Dev && f.split != corpus.Test && (f.split != corpus.HeldOut || f.corpus != corpus.TORQUE):
		return wrongCall("--split is %q, but must be dev or test, or heldout for torque", f.split)
	case f.corpus != corpus.TORQUE && f.bundles+f.tokens != "":
		return wrongCall("--bundles and --leaderboard are for torque, not %s", f.corpus)
	case f.bundles != "" && !slices.Contains(evaluate.Bundlings, f.bundles):
		return wrongCall("--bundles is %q, but must be one of %s", f.bundles, strings.Join(evaluate.Bundlings, ", "))
	case f.tokens != "" && f.predictions == "":
		return wrongCall("--leaderboard needs --predictions, to name the file to write")
	case f.corpus == corpus.TORQUE && f.split == corpus.Test && (f.predictions == "" || f.compare != ""):
		return wrongCall("the answers of torque's test split are withheld, so it cannot be scored: write --predictions for its leaderboard")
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
	if f.scoresChronologies() {
		return f.runChronologies(cmd)
	}
	if f.corpus == corpus.ECB {
		return f.runMerging(cmd)
	}
	set, err := f.load()
	if err != nil {
		return err
	}
	predictable := set.Scheme != "" || set.Name == corpus.TORQUE
	if f.predictions != "" && !predictable {
		return wrongCall("--predictions is for labelled pairs, and %s has none", f.corpus)
	}
	if f.file != "" && !predictable && !holdsMarks(f.file) {
		return wrongCall("%s has no labelled pairs, so --score needs a .jsonl file or a folder of TimeML, with events and times", f.corpus)
	}
	write, err := f.writer(set)
	if err != nil {
		return err
	}
	result, err := f.score(cmd, set)
	if err != nil {
		return err
	}
	// The file comes first, since a closed pipe counts as success.
	if f.predictions != "" {
		if err := atomicfile.Write(f.predictions, func(w io.Writer) error { return write(result, w) }); err != nil {
			_ = f.print(cmd.OutOrStdout(), result) // The scores are worth having even so.
			return err
		}
	}
	return f.print(cmd.OutOrStdout(), result)
}

// writer returns what writes the file of predictions. Tokens that do not fit the
// set fail here, before any model has run.
func (f evalFlags) writer(set *corpus.Set) (func(*evaluate.Result, io.Writer) error, error) {
	if f.tokens == "" {
		return (*evaluate.Result).WritePredictions, nil
	}
	tokens, err := corpus.ReadLeaderboardTokens(f.tokens)
	if err != nil {
		return nil, err
	}
	return func(r *evaluate.Result, w io.Writer) error { return r.WriteLeaderboard(w, tokens) }, set.WriteLeaderboard(io.Discard, tokens, nil)
}

func (f evalFlags) load() (*corpus.Set, error) {
	dataDir := cmp.Or(f.data, corpus.DefaultDir())
	if f.protocol == corpus.ProtocolMulCo {
		return corpus.LoadMulCo(dataDir, f.corpus)
	}
	return corpus.LoadAny(dataDir, f.corpus, f.split)
}

// score opens both entrants before it runs either, so that a typo fails at once.
func (f evalFlags) score(cmd *cobra.Command, set *corpus.Set) (*evaluate.Result, error) {
	ours, err := f.openEntrant(cmd, set, cmp.Or(f.file, modelFolder(f.model)), f.file != "")
	if err != nil {
		return nil, err
	}
	if f.compare == "" {
		return ours()
	}
	path := modelFolder(f.compare)
	if _, err := os.Stat(path); err != nil && path != "" {
		return nil, fmt.Errorf("--compare: %w", err)
	}
	theirs, err := f.openEntrant(cmd, set, path, path != "" && !holdsModel(path))
	if err != nil {
		return nil, err
	}
	return ours.against(theirs)
}

// An entrant is a model or a file of predictions, ready to be scored.
type entrant func() (*evaluate.Result, error)

// against scores e, and compares it with theirs unless that is nil.
func (e entrant) against(theirs entrant) (*evaluate.Result, error) {
	result, err := e()
	if err != nil || theirs == nil {
		return result, err
	}
	other, err := theirs()
	if err != nil {
		return nil, err
	}
	result.Compare(other)
	return result, nil
}

// openEntrant opens a model or a file of predictions, and returns what scores it.
func (f evalFlags) openEntrant(cmd *cobra.Command, set *corpus.Set, path string, isFile bool) (entrant, error) {
	if !isFile {
		m, err := builtin.Or(path)
		examine := func() (*evaluate.Result, error) { return f.examine(cmd, m, set) }
		return func() (*evaluate.Result, error) { return scoreModel(cmd, path, idsOf(set), examine) }, err
	}
	result, err := scoreFile(set, path)
	if err != nil {
		return nil, err
	}
	result.Model.Name = path
	return func() (*evaluate.Result, error) { return result, nil }, nil
}

func scoreFile(set *corpus.Set, path string) (*evaluate.Result, error) {
	if set.Name == corpus.TORQUE {
		answers, err := evaluate.ReadAnswers(set, path)
		return evaluate.OfAnswers(set, answers), err
	}
	if isFolder(path) {
		return evaluate.OfTimeML(set, path)
	}
	if holdsMarks(path) {
		return evaluate.OfMarks(set, path)
	}
	predictions, err := evaluate.ReadPredictions(set, path)
	return evaluate.Of(set, predictions), err
}

// scoreModel examines the model from dir, and warns if it has seen the documents with those ids.
func scoreModel(cmd *cobra.Command, dir string, ids []string, examine entrant) (*evaluate.Result, error) {
	name := cmp.Or(dir, builtInName)
	seen, err := seenDocuments(cmd, dir, ids)
	if err != nil {
		return nil, err
	}
	if len(seen) > 0 {
		report(cmd.ErrOrStderr(), "warning: model %s was trained on %d of these %d documents, such as %s, so its scores may be too high",
			name, len(seen), len(ids), seen[0])
	}
	result, err := examine()
	if err != nil {
		return nil, cmp.Or(cmd.Context().Err(), fmt.Errorf("model %s: %w", name, err))
	}
	result.Model.Name, result.Model.TrainedOn = name, seen
	return result, nil
}

func (f evalFlags) examine(cmd *cobra.Command, m *model.Model, set *corpus.Set) (*evaluate.Result, error) {
	if set.Name != corpus.TORQUE {
		return evaluate.Run(cmd.Context(), m, set, cmd.ErrOrStderr())
	}
	answers, err := evaluate.Answer(cmd.Context(), m, set, cmp.Or(f.bundles, evaluate.Given), cmd.ErrOrStderr())
	return evaluate.OfAnswers(set, answers), err
}

func idsOf(set *corpus.Set) (ids []string) {
	for _, doc := range set.Documents {
		ids = append(ids, doc.ID)
	}
	return ids
}

// seenDocuments returns those of ids that a model was trained on, or warns that it cannot tell.
func seenDocuments(cmd *cobra.Command, dir string, ids []string) ([]string, error) {
	trained, err := builtin.TrainedOn(dir)
	if errors.Is(err, fs.ErrNotExist) {
		report(cmd.ErrOrStderr(), "warning: model %s has no documents.txt, so it may have been trained on these documents", dir)
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	seen := []string{}
	for _, id := range ids {
		if slices.Contains(trained, id) {
			seen = append(seen, id)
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
