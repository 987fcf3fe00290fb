package grid

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"thence/internal/lab/corpus"
	"thence/internal/lab/evaluate"
)

func TestAGridOfQuestions(t *testing.T) {
	recipe, err := filepath.Abs("../train/testdata/questions.toml")
	must(t, err)
	out := t.TempDir()
	read := func(body string) (*Grid, error) {
		path := filepath.Join(out, "asked.toml")
		must(t, os.WriteFile(path, fmt.Appendf(nil, "recipe = '%s'\n%s", recipe, body), 0o600))
		return Read(path, nil)
	}
	const rows = `
row = [{name = "tdn", seeds = [1, 2], keep = true}, {name = "plain", set = ["tdn.graph_steps=0", "tdn.blocks=0"]}]
compare = [{row = "tdn", against = ["plain"]}]`
	_, err = read(rows)
	wantParts(t, fmt.Sprint(err), `set split = "dev"`)

	var reports, logs [2]string
	for i := range reports {
		g, err := read("split = 'dev'" + rows)
		must(t, err)
		var log strings.Builder
		reports[i], err = g.Run(t.Context(), Options{Data: "../train/testdata/data", Out: out, Work: filepath.Join(out, "work"), Log: &log})
		must(t, err)
		logs[i] = log.String()
	}
	if reports[0] != reports[1] || logs[1] != "" {
		t.Errorf("a second run said %q, and reports\n%s", logs[1], reports[1])
	}
	wantParts(t, reports[0], "| F1 | EM | C | Cp | lone F1 |", "| tdn † | 2 |", "only 47%", "| 1 (2 questions) | 2-3 (4 questions) |", "| tdn | plain | ")

	set, err := corpus.LoadTORQUE("../train/testdata/data", corpus.Dev)
	must(t, err)
	if answers, err := evaluate.ReadAnswers(set, filepath.Join(out, "tdn.seed2.json")); err != nil || !answers.Partial {
		t.Errorf("the kept answers are %+v, with the error %v", answers, err)
	}
}

func TestTheGridsOfTDNCanBeRead(t *testing.T) {
	for _, name := range []string{"small", "roberta", "tbdense", "tuning"} {
		_, err := Read("../../../recipes/tdn/"+name+".toml", nil)
		must(t, err)
	}
}
