package grid

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"thence/internal/files/atomicfile"
	"thence/internal/lab/corpus"
	"thence/internal/lab/evaluate"
)

func (c *cell) asksQuestions() bool { return c.recipe.Selection.Corpus == corpus.TORQUE }

func (g *Grid) checkQuestions() error {
	switch asks := g.cells[0].asksQuestions(); {
	case slices.ContainsFunc(g.cells, func(c *cell) bool { return c.asksQuestions() != asks }):
		return errors.New("rows on torque and rows on pairs have different tables: give each a grid of its own")
	case !asks && g.Split == corpus.HeldOut:
		return errors.New("only torque has the split heldout")
	case asks && g.Split == corpus.Test:
		return errors.New(`the answers of torque's test split are withheld: set split = "dev"`)
	case asks && len(g.Distances)+len(g.Overlaps) > 0:
		return errors.New("[[distance]] and [[overlap]] are for pairs, not for torque")
	}
	return nil
}

func (x experiment) addAnswers(c *cell, bySplit map[string][]evaluate.Answers) error {
	c.result.Answers = map[string][]evaluate.AnswerFile{}
	for split, all := range bySplit {
		set, err := x.set(c, split)
		if err != nil {
			return err
		}
		for _, answers := range all {
			c.result.Answers[split] = append(c.result.Answers[split], answers.File(set))
		}
	}
	return nil
}

// A round is a variant's answers to one split in one bundling, for each of its
// finished seeds.
type round struct {
	set    *corpus.Set
	cells  []*cell
	seeds  []evaluate.Answers
	scores []*evaluate.Result
}

func (x experiment) round(variant, split, bundles string) (r round, err error) {
	for _, c := range x.cellsOf(variant) {
		if r.set, err = x.set(c, split); err != nil {
			return r, err
		}
		if c.result == nil {
			continue
		}
		var file evaluate.AnswerFile
		for _, stored := range c.result.Answers[split] {
			if stored.Bundles == bundles {
				file = stored
			}
		}
		answers, err := file.For(r.set)
		if err != nil {
			return r, fmt.Errorf("cell %s has %w", c.name, err)
		}
		r.cells, r.seeds, r.scores = append(r.cells, c), append(r.seeds, answers), append(r.scores, evaluate.OfAnswers(r.set, answers))
	}
	return r, nil
}

// spreads returns the mean and deviation of each named score.
func (r round) spreads(names ...string) (columns []string) {
	for _, name := range names {
		var values []float64
		for _, result := range r.scores {
			if i := slices.IndexFunc(result.Scores, func(s evaluate.Score) bool { return s.Name == name }); i >= 0 {
				values = append(values, result.Scores[i].Value)
			}
		}
		columns = append(columns, spread(values))
	}
	return columns
}

var questionScores = []string{"F1", "EM", "C", "Cp"}

func (x experiment) questionTables() (string, error) {
	r, shown, partial := report{experiment: x}, map[string]round{}, false
	r.title()
	r.say("Scores on TORQUE %s, as mean ± standard deviation over seeds. A held-out tenth of train chose each run's best state.", r.Split)
	r.say("Lone scores put each question in a bundle of one. Minutes are the processor time of one run, over all cores.")
	r.table(slices.Concat([]string{"row", "seeds", "minutes", "held-out F1", "held-out EM"}, questionScores, []string{"lone F1", "lone EM", "lone C"})...)
	for _, variant := range x.variants() {
		given, err := x.round(variant, x.Split, evaluate.Given)
		lone, loneErr := x.round(variant, x.Split, evaluate.Lone)
		held, heldErr := x.round(variant, corpus.HeldOut, evaluate.Given)
		if err := cmp.Or(err, loneErr, heldErr, x.writeAnswers(given)); err != nil {
			return "", err
		}
		shown[variant] = given
		seeds, minutes := r.effort(variant, given.cells)
		if len(given.seeds) > 0 && given.seeds[0].Partial {
			variant, partial = variant+" †", true
		}
		r.line(slices.Concat([]string{variant, seeds, minutes}, held.spreads("F1", "EM"), given.spreads(questionScores...), lone.spreads("F1", "EM", "C"))...)
	}
	if partial {
		r.say("\n† Here and below, %s.", corpus.PartialNote)
	}
	r.parsers()
	r.sizes(shown)
	r.questionComparisons(shown)
	r.say("\n![The held-out mean of F1, EM and C against training steps](%s.svg)", r.name)
	return r.text.String(), nil
}

func (x experiment) writeAnswers(r round) error {
	for i, c := range r.cells {
		if c.keep && r.set.Split == corpus.Dev {
			if err := atomicfile.Write(filepath.Join(x.Out, c.name+".json"), r.scores[i].WritePredictions); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *report) sizes(shown map[string]round) {
	begun := false
	for _, variant := range r.variants() {
		if len(shown[variant].seeds) == 0 {
			continue
		}
		heads, columns := []string{"row"}, []string{variant}
		for _, band := range evaluate.OfAnswers(shown[variant].set, shown[variant].seeds...).Sizes {
			heads, columns = append(heads, fmt.Sprintf("%s (%d questions)", band.Size, band.Questions)), append(columns, fmt.Sprintf("%.1f", band.Scores["F1"]))
		}
		if !begun {
			r.say("\n## F1 by the size of the contrast group")
			r.table(heads...)
		}
		begun = true
		r.line(columns...)
	}
}

func (r *report) questionComparisons(shown map[string]round) {
	if len(r.Compare) == 0 {
		return
	}
	r.say("\n## Differences\n\nEach row's seeds are pooled. The 95%% intervals are paired, over resampled documents, and leave out the chance in the seeds.")
	r.table(append([]string{"row", "less"}, questionScores...)...)
	for _, c := range r.Compare {
		for _, name := range c.Against {
			ours, theirs := shown[c.Row], shown[name]
			if len(ours.seeds) == 0 || len(theirs.seeds) == 0 {
				continue
			}
			result := evaluate.OfAnswers(ours.set, ours.seeds...)
			result.Compare(evaluate.OfAnswers(theirs.set, theirs.seeds...))
			columns := make([]string, len(questionScores))
			for _, s := range result.Scores {
				column := &columns[slices.Index(questionScores, s.Name)]
				if *column = fmt.Sprintf("%+.1f", s.Comparison.Difference); s.Comparison.Interval != nil {
					*column += fmt.Sprintf(" (%+.1f to %+.1f)", s.Comparison.Interval[0], s.Comparison.Interval[1])
				}
			}
			r.line(append([]string{c.Row, name}, columns...)...)
		}
	}
}
