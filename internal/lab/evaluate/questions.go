package evaluate

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"

	"thence/internal/lab/corpus"
	"thence/internal/lab/score"
)

var questionMeasures = []measure{
	{questions, "F1", mean, "mean over questions, each against its best-fitting annotator", true, func(o outcome) score.Tally { return o.questions.F1.Tally() }},
	{questions, "EM", accuracy, "questions answered exactly as some annotator did", true, func(o outcome) score.Tally { return o.questions.EM.Tally() }},
	{questions, "C", accuracy, "contrast groups of two or more in which every F1 is at least 80", true, func(o outcome) score.Tally { return o.questions.C.Tally() }},
	{questions, "Cp", accuracy, "passages in which every F1 is at least 80", true, func(o outcome) score.Tally { return o.questions.Cp.Tally() }},
}

// A SizeScore holds the scores, by name, of the contrast groups of some sizes.
type SizeScore struct {
	Size      string             `json:"size"`
	Questions int                `json:"questions"`
	Scores    map[string]float64 `json:"scores"`
}

// OfAnswers scores the answers of one system to the questions of a set, pooled
// over its runs.
func OfAnswers(set *corpus.Set, runs ...Answers) *Result {
	outcomes := make([]outcome, len(set.Documents))
	for _, run := range runs {
		for i, d := range set.Documents {
			outcomes[i].questions.Add(d.Passages, run.Spans)
		}
	}
	r := newResult(set, outcomes)
	r.answers, r.Model.Bundles, r.Model.Partial, r.Sizes = runs[0], runs[0].Bundles, runs[0].Partial, bySize(set, runs)
	return r
}

// bySize has groups of one apart, and the others in bands of three.
func bySize(set *corpus.Set, runs []Answers) (rows []SizeScore) {
	bands := map[int][]corpus.Bundle{} // by their least size
	for _, p := range passagesOf(set) {
		for _, b := range p.Bundles {
			least := min(len(b), max(2, (len(b)-1)/3*3+1))
			bands[least] = append(bands[least], b)
		}
	}
	for _, least := range slices.Sorted(maps.Keys(bands)) {
		var s score.Questions
		for _, run := range runs {
			s.Add([]corpus.Passage{{Bundles: bands[least]}}, run.Spans)
		}
		row := SizeScore{"1", s.EM.Gold / len(runs), map[string]float64{"F1": s.F1.F1(), "EM": s.EM.F1()}}
		if least > 1 {
			row.Size, row.Scores["C"] = fmt.Sprint(least, "-", (least+2)/3*3), s.C.F1()
		}
		if row.Questions > 0 {
			rows = append(rows, row)
		}
	}
	return rows
}

// WriteLeaderboard writes the answers as TORQUE's leaderboard takes them.
func (r *Result) WriteLeaderboard(w io.Writer, tokens corpus.LeaderboardTokens) error {
	return r.set.WriteLeaderboard(w, tokens, r.answers.Spans)
}

func (r *Result) questionsHeading() string {
	how := map[string]string{
		Given: "in their contrast groups", Lone: "each alone", Built: "each in the bundle that ask builds", Asked: "each through thence ask",
	}
	heading := fmt.Sprintf("Questions, %d of them, %s; scored on our words, not NLTK's",
		r.Scores[0].Counts.Gold/score.QuestionParts, cmp.Or(how[r.Model.Bundles], "from a file"))
	return heading + r.Model.caveat("The model")
}

// caveat is a line for after a heading, if the model's scores need one.
func (m Model) caveat(subject string) string {
	if !m.Partial {
		return ""
	}
	return "\n" + subject + " was " + corpus.PartialNote + "."
}

func (r *Result) writeSizes(p *page) {
	p.heading("Questions by the size of their contrast group")
	p.line("%-8s %9s  %5s  %5s  %5s", "size", "questions", "F1", "EM", "C")
	for _, row := range r.Sizes {
		c := ""
		if value, ok := row.Scores["C"]; ok {
			c = fmt.Sprintf("%.1f", value)
		}
		p.line("%-8s %9d  %5.1f  %5.1f  %5s", row.Size, row.Questions, row.Scores["F1"], row.Scores["EM"], c)
	}
}
