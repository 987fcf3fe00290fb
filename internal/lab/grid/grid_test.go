package grid

import (
	"encoding/xml"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"thence/internal/lab/corpus"
	"thence/internal/lab/evaluate"
	"thence/internal/lab/train"
	"thence/internal/model/relation"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func gridOf(t *testing.T, body string) (*Grid, error) {
	t.Helper()
	recipe, err := filepath.Abs("../train/testdata/pairs.toml")
	must(t, err)
	path := filepath.Join(t.TempDir(), "trial.toml")
	must(t, os.WriteFile(path, fmt.Appendf(nil, "recipe = '%s'\n%s", recipe, body), 0o600))
	return Read(path, nil)
}

func run(t *testing.T, body string, opts Options) (report, log string, err error) {
	t.Helper()
	g, err := gridOf(t, body)
	must(t, err)
	var said strings.Builder
	opts.Work, opts.Log = filepath.Join(opts.Out, "work"), &said
	report, err = g.Run(t.Context(), opts)
	return report, said.String(), err
}

func wantParts(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in\n%s", part, text)
		}
	}
}

func TestEachRecipeIsTrainedOnce(t *testing.T) {
	const body = `
row = [
  {name = "whole", seeds = [1, 2], keep = true},
  {name = "size", vary = {"distillation.hops" = [1], "mulco.graph_layers" = [1, 2]}},
]`
	out := t.TempDir()
	report, log, err := run(t, body, Options{Out: out, Rows: []string{"whole"}})
	must(t, err)
	wantParts(t, log, "cell whole.seed1\n", "cell whole.seed2\n")
	wantParts(t, report, "| whole | ../../../examples/own-corpus | ALL | 2 |", "| size.hops=1.graph_layers=1 | ../../../examples/own-corpus |  | 0 of 1 |")

	// Of the other row, one variant is the first row under another name.
	report, log, err = run(t, body, Options{Out: out})
	if must(t, err); strings.Count(log, "cell ") != 1 || strings.Contains(report, " of 1 |") {
		t.Errorf("the second run said\n%s\nand reports\n%s", log, report)
	}
	wantParts(t, report, "|  | mulco.graph_layers=1 | mulco.graph_layers=2 |")
	for name, want := range map[string]bool{"whole.seed2.tsv": true, "work/whole.seed1/model.json": true, "work/size.hops=1.graph_layers=1.seed1": false} {
		if _, err := os.Stat(filepath.Join(out, name)); (err == nil) != want {
			t.Errorf("%s is there: %t", name, !want)
		}
	}
	data, err := os.ReadFile(filepath.Join(out, "trial.svg"))
	must(t, err)
	var drawn struct {
		Lines []struct{} `xml:"g>polyline"`
	}
	if must(t, xml.Unmarshal(data, &drawn)); len(drawn.Lines) != 4 {
		t.Errorf("%d curves in\n%s", len(drawn.Lines), data)
	}

	_, _, err = run(t, "set = ['mulco.hidden=8']"+body, Options{Out: out})
	wantParts(t, fmt.Sprint(err), `differs in "mulco": remove it`)
	if _, _, err = run(t, body, Options{Out: out, Rows: []string{"hole"}}); !errors.Is(err, ErrNoRow) {
		t.Errorf("an unknown row gave %v", err)
	}
	for stored, want := range map[string]string{`{"format": 2}`: "upgrade Thence", `{"format": 1`: "damaged"} {
		must(t, os.WriteFile(cellPath(out, "whole.seed1"), []byte(stored), 0o600))
		_, _, err = run(t, body, Options{Out: out})
		wantParts(t, fmt.Sprint(err), want)
	}
}

func TestCellsOfAnotherParserArePointedOut(t *testing.T) {
	const body = "note = 'Only a sketch.'\nrow = [{name = 'old'}]"
	opts := Options{Out: t.TempDir(), NoTrain: true}
	_, _, err := run(t, body, Options{Out: opts.Out})
	must(t, err)
	report, log, err := run(t, body, opts)
	if must(t, err); log != "" {
		t.Errorf("with its own parser the grid said %q", log)
	}
	wantParts(t, report, "# trial\n\nOnly a sketch.\n\nScores on")

	path := cellPath(opts.Out, "old.seed1")
	stored, err := readResult(path)
	must(t, err)
	stored.Parser = "00000000"
	must(t, stored.write(path))
	_, log, err = run(t, body, opts)
	must(t, err)
	wantParts(t, log, "warning: another version of the built-in model", "old.seed1")
}

// fourPairs is a corpus whose two documents each have a pair in one sentence,
// and a pair across two. Every label is BEFORE.
func fourPairs(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	for _, split := range []string{corpus.Train, corpus.Dev} {
		var lines string
		for _, id := range []string{"a", "b"} {
			lines += `{"id": "` + split + id + `", "text": "It fell and broke. We wept at ` + split + id + `.", "events": [{"id": "e1", "start": 3, "end": 7}, ` +
				`{"id": "e2", "start": 12, "end": 17}, {"id": "e3", "start": 22, "end": 26}], ` +
				`"relations": [{"from": "e1", "to": "e2", "type": "BEFORE"}, {"from": "e1", "to": "e3", "type": "BEFORE"}]}` + "\n"
		}
		must(t, os.WriteFile(filepath.Join(dir, split+".jsonl"), []byte(lines), 0o600))
	}
	return dir
}

func TestTheAnalyses(t *testing.T) {
	data, out := fourPairs(t), t.TempDir()
	body := `split = "dev"
set = ["selection.corpus='` + filepath.ToSlash(data) + `'", "data.train.corpora=['` + filepath.ToSlash(data) + `']"]
seeds = [1, 2]
row = [{name = "text", set = ["mulco.method=text"]}, {name = "graph", set = ["mulco.method=graph"]}, {name = "mulco"}]
compare = [{row = "mulco", against = ["graph"]}]
distance = [{cutoff = 1, near = "text", far = "graph"}]
overlap = [{text = "text", graph = "graph", both = "mulco"}]`
	g, err := gridOf(t, body)
	must(t, err)
	set, err := corpus.Load("", data, corpus.Dev)
	must(t, errors.Join(err, os.Mkdir(filepath.Join(out, "cells"), 0o777)))
	places, _ := placesOf(set)
	// Which answers are right, in the order near, far, near, far.
	for i, right := range []string{"+-+-", "+-++", "-+--", "-+--", "+++-", "+++-"} {
		predictions := evaluate.Predictions{}
		for j, p := range places {
			predictions[p] = map[byte]relation.Label{'+': "BEFORE", '-': "inverse of BEFORE"}[right[j]]
		}
		r, err := g.start(Options{}).newResult(g.cells[i].recipe, train.Record{Seconds: 90})
		r.add(set, predictions)
		must(t, errors.Join(err, r.write(cellPath(out, g.cells[i].name))))
	}
	report, _, err := run(t, body, Options{Out: out})
	must(t, err)
	wantParts(t, report,
		"| ALL | 2 |  | 1.5 | 62.5 ± 17.7 |\n",
		"| mulco | graph | +50.0 | +50.0 to +50.0 |",
		"| row | near (2 pairs) | far (2 pairs) | all |",
		"| text | 100.0 ± 0.0 | 25.0 ± 35.4 | 62.5 ± 17.7 |",
		"| routed: text, else graph | 100.0 ± 0.0 | 50.0 ± 0.0 | 75.0 ± 0.0 |",
		"| text only | 2 | 2 | 80.0 |", "| graph only | 1 | 1 | 100.0 |",
	)

	for _, change := range [][2]string{{corpus.Dev, "are not for the pairs"}, {corpus.Train, "trained on other data"}} {
		path := filepath.Join(data, change[0]+".jsonl")
		text, err := os.ReadFile(path)
		must(t, errors.Join(err, os.WriteFile(path, []byte(strings.Replace(string(text), change[0]+"a", change[0]+"c", 1)), 0o600)))
		_, _, err = run(t, body, Options{Out: out})
		wantParts(t, fmt.Sprint(err), change[1])
	}
}

func TestAFaultyGridIsRefusedBeforeAnyTraining(t *testing.T) {
	for body, want := range map[string]string{
		``:                                       "at least one [[row]]",
		`row = [{name = "a", set = ["seed=2"]}]`: `the grid's key "seeds"`,
		`rows = []`:                              "trial.toml:2: unknown key rows",
		`row = [{name = "../up"}]`:               "a name of letters",
		`row = [{name = "a"}, {name = "A"}]`:     "two cells called A.seed1",
		`row = [{name = "a", set = ["x=1"]}]`:    "row a: --set x=1: unknown key x",
		"split = 'all'\nrow = [{name = \"a\"}]":  "must be dev or test",
		`row = [{name = "a", vary = {"mulco.method" = ["text", "txt"]}}]`: `method is "txt"`,
		`row = [{name = "a", set = ["selection.corpus=''"]}]`:             "selection.corpus",
		"row = [{name = 'a'}]\ncompare = [{row = 'a', against = ['b']}]":  `names the row "b"`,
		"row = [{name = 'a'}]\ndistance = [{near = 'a', far = 'a'}]":      "cutoff",
	} {
		_, err := gridOf(t, body)
		wantParts(t, fmt.Sprint(err), want)
	}
}
