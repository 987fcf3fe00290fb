package train

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"thence/document"
	"thence/internal/english/segment"
	"thence/internal/lab/corpus"
	"thence/internal/lab/evaluate"
	"thence/internal/model"
	"thence/internal/model/builtin"
	"thence/internal/nn"
	"thence/internal/pipeline"
)

const ownCorpus = "../../../examples/own-corpus"

func pairRecipe(t *testing.T, settings ...string) Recipe {
	t.Helper()
	r, err := ReadRecipe("testdata/pairs.toml", settings)
	must(t, err)
	return r
}

func measured(t *testing.T, settings ...string) (Measurement, string) {
	t.Helper()
	dir := t.TempDir()
	m, err := Measure(t.Context(), pairRecipe(t, settings...), dataDir, dir, true, nil)
	must(t, err)
	return m, dir
}

// rows returns a result's predictions as the file has them.
func rows(t *testing.T, r *evaluate.Result) string {
	t.Helper()
	var text strings.Builder
	must(t, r.WritePredictions(&text))
	return text.String()
}

func TestEveryVariantIsAnotherModelAndAnswersAlikeOnceSaved(t *testing.T) {
	set, err := corpus.Load("", ownCorpus, corpus.Test)
	must(t, err)
	seen := map[string]string{}
	for _, setting := range []string{
		"mulco.method=mulco", "mulco.method=mulco-no-stop", "mulco.method=both", "mulco.method=text", "mulco.method=graph",
		"mulco.method=vkd", "mulco.method=dml", "mulco.method=crd", "mulco.method=structural", "mulco.method=hierarchical",
		"mulco.graph_network=gcn", "mulco.graph_network=rgcn", "mulco.graph_layers=3", "distillation.hops=2",
		"encoder.context=host", "encoder.name=../../model/encoder/testdata/roberta",
	} {
		m, dir := measured(t, setting)
		weights := string(read(t, dir, model.WeightsFile))
		if other, ok := seen[weights]; ok {
			t.Errorf("%s trains the same weights as %s", setting, other)
		}
		seen[weights] = setting

		saved, err := builtin.Or(dir)
		must(t, err)
		result, err := evaluate.Run(t.Context(), saved, set, nil)
		must(t, err)
		if got, want := rows(t, result), rows(t, evaluate.Of(set, m.Predictions[corpus.Test])); got != want || got == "" {
			t.Errorf("%s: the saved model says\n%s\nand the run said\n%s", setting, got, want)
		}
	}
}

func TestOwnLabelsAreLearnedAndOrderATimeline(t *testing.T) {
	dir := t.TempDir()
	must(t, Run(t.Context(), pairRecipe(t, "selection.corpus=''", "data.train.epochs=150", "mulco.dropout=0"), dataDir, dir, nil))
	m, err := builtin.Or(dir)
	must(t, err)
	set, err := corpus.Load("", ownCorpus, corpus.Train)
	must(t, err)
	result, err := evaluate.Run(t.Context(), m, set, nil)
	if must(t, err); !strings.Contains(result.String(), "ALL      100.0") {
		t.Errorf("the training pairs were not learned:\n%v", result)
	}
	checked := 0
	for _, gold := range set.Documents {
		doc, goldID, rank := &document.Document{Text: gold.Text, Events: slices.Clone(gold.Events)}, map[string]string{}, map[string]int{}
		must(t, pipeline.Analyze(t.Context(), m, doc, pipeline.Options{}))
		for i, e := range doc.Events {
			goldID[e.ID] = gold.Events[i].ID
		}
		for i, group := range doc.Timeline {
			for _, id := range group {
				rank[goldID[id]] = i
			}
		}
		for _, l := range gold.Links {
			if l.JoinsEvents() && (l.Label == "precedes" || l.Label == "follows") {
				if checked++; (rank[l.From] < rank[l.To]) != (l.Label == "precedes") {
					t.Errorf("%s: %s %s %s, but the timeline is %v", gold.ID, l.From, l.Label, l.To, doc.Timeline)
				}
			}
		}
	}
	if checked == 0 {
		t.Error("no order was checked")
	}
}

func TestTheBestStateOnDevIsKept(t *testing.T) {
	set, err := corpus.Load("", ownCorpus, corpus.Dev)
	must(t, err)
	declined := false
	for _, seed := range []string{"1", "2", "3", "4"} {
		m, _ := measured(t, "seed="+seed, "data.train.epochs=8", "selection.checks=12", "mulco.method=text", "training.schedule=constant")
		best := slices.MaxFunc(m.Curve, func(a, b Check) int { return int(1000 * (a.Score - b.Score)) })
		if got := evaluate.Headline(set, m.Predictions[corpus.Dev]).Value; got != best.Score || len(m.Curve) != 12 {
			t.Errorf("the model scores %g, after the checks %v", got, m.Curve)
		}
		declined = declined || m.Curve[len(m.Curve)-1].Score < best.Score
	}
	if !declined {
		t.Error("every run ended at its best, so nothing was tested")
	}
}

func TestTwoPhasesResume(t *testing.T) {
	recipe, dir := pairRecipe(t, "mulco.method=dml", "data.train.epochs=1"), t.TempDir()
	r, err := newRun(t.Context(), recipe, dataDir, t.TempDir(), nil)
	must(t, err)
	must(t, errors.Join(r.loop(t.Context()), r.finish()))

	stopped, cancel := context.WithCancel(t.Context())
	cancel()
	for range r.done {
		again, err := newRun(t.Context(), recipe, dataDir, dir, nil)
		if must(t, err); again.loop(stopped) == nil {
			must(t, again.finish())
			if !slices.Equal(again.Curve, r.Curve) {
				t.Errorf("the checks are %v, want %v", again.Curve, r.Curve)
			}
		}
	}
	if r.done < 4 || !sameWeights(t, dir, r.dir) {
		t.Errorf("%d runs of one step each gave other weights than one whole run", r.done)
	}
}

func TestOnlyMutualLearningChangesTheTeacher(t *testing.T) {
	for method, wantFrozen := range map[string]bool{"vkd": true, "crd": true, "structural": true, "hierarchical": true, "dml": false} {
		r, err := newRun(t.Context(), pairRecipe(t, "mulco.method="+method, "training.step_tokens=1000"), dataDir, t.TempDir(), nil)
		must(t, err)
		changes := func(phase int) (teacher, student bool) {
			before := r.optimiser.Snapshot()
			must(t, r.step(phase, 0, 1))
			for name, now := range r.optimiser.Snapshot() {
				if !bytes.Equal(now.Data(), before[name].Data()) {
					teacher, student = teacher || strings.HasPrefix(name, "teacher."), student || strings.HasPrefix(name, "encoder.")
				}
			}
			return teacher, student
		}
		if teacher, student := changes(0); !teacher || student {
			t.Errorf("%s: the first phase changes the teacher: %t, and the student: %t", method, teacher, student)
		}
		if teacher, student := changes(1); teacher == wantFrozen || !student {
			t.Errorf("%s: the second phase changes the teacher: %t, and the student: %t", method, teacher, student)
		}
	}
}

func TestTheGraphsKeepThePretrainedEncoder(t *testing.T) {
	features := func(settings ...string) []float32 {
		_, dir := measured(t, settings...)
		m, err := model.LoadDir(dir)
		must(t, err)
		return m.NodeFeatures(nn.NewTape(nn.Mode{}), m.Alone(segment.Split("The pump failed."))...).Data
	}
	if !slices.Equal(features("encoder.freeze_layers=0"), features("encoder.freeze_layers=2")) {
		t.Error("training the encoder changed the graphs' features")
	}
}

func TestACacheOnDiskChangesNothingEvenIfDamaged(t *testing.T) {
	cache := t.TempDir()
	_, want := measured(t)
	for _, state := range []string{"empty", "full", "damaged"} {
		files, err := filepath.Glob(filepath.Join(cache, "*"))
		if must(t, err); (len(files) == 0) != (state == "empty") {
			t.Fatalf("the %s cache has %d files", state, len(files))
		}
		for _, file := range files {
			if data := read(t, "", file); state == "damaged" {
				data[len(data)-2]++
				must(t, os.WriteFile(file, data, 0o600))
			}
		}
		if _, got := measured(t, "memory.cache_dir='"+cache+"'"); !sameWeights(t, got, want) {
			t.Errorf("the %s cache changed the weights", state)
		}
	}
}

func TestDistancesDivideThePairs(t *testing.T) {
	all, _ := measured(t)
	near, _ := measured(t, "training.max_distance=0")
	far, _ := measured(t, "training.min_distance=1")
	set, err := corpus.Load("", ownCorpus, corpus.Dev)
	must(t, err)
	for p, distance := range evaluate.Distances(set) {
		asked := func(m Measurement) bool { return m.Predictions[corpus.Dev][p] != "" }
		if !asked(all) || asked(near) != (distance == 0) || asked(far) != (distance > 0) {
			t.Errorf("%v, at %d: asked in all %t, near %t, far %t", p, distance, asked(all), asked(near), asked(far))
		}
	}
}

func TestEveryUnitIsInEveryEpochAndEveryLinkInSome(t *testing.T) {
	x, rng := &text{units: make([]unit, 12)}, rand.New(rand.NewPCG(1, 1))
	for u := range x.units {
		x.links = append(x.links, placedLink{corpus.Link{From: string(rune('a' + u))}, [2]int{u, (u + 5) % 12}})
	}
	seen := map[string]bool{}
	for range 20 {
		used := map[int]bool{}
		for _, e := range x.divide(-1, rng) { // the smallest excerpts that there can be
			for _, u := range e.chosen {
				used[u] = true
			}
			if len(e.among) != 1 {
				t.Fatalf("the units %v have the links %v", e.chosen, e.among)
			}
			seen[e.among[0].From] = true
		}
		if len(used) != len(x.units) {
			t.Fatalf("an epoch has only the units %v", slices.Sorted(maps.Keys(used)))
		}
	}
	if len(seen) != len(x.links) {
		t.Errorf("only the links %v were learned from", slices.Sorted(maps.Keys(seen)))
	}
}

func TestAnEncoderThatWeTrainedCanBeStartedFrom(t *testing.T) {
	const layer = "encoder.layer.1.output.dense.weight"
	first := trained(t)
	_, second := measured(t, "encoder.name='"+first+"'", "encoder.freeze_layers=2")
	was, err := nn.ParseWeights(read(t, first, model.WeightsFile))
	must(t, err)
	is, err := nn.ParseWeights(read(t, second, model.WeightsFile))
	if must(t, err); !bytes.Equal(was[layer].Data(), is[layer].Data()) {
		t.Error("the second run did not start from the first's encoder")
	}
	if ids := model.DocumentIDs(read(t, second, model.DocumentsFile)); !slices.Contains(ids, "ewt-train/sample-1") {
		t.Errorf("the second model records only %q", ids)
	}
}

func TestLinksCanBeSkipped(t *testing.T) {
	count := func(setting string) (vague, timed int) {
		sources, err := loadSources(pairRecipe(t, setting), dataDir, nil)
		must(t, err)
		for _, d := range sources[0].documents {
			for _, l := range d.Links {
				if l.Label == "unclear" {
					vague++
				}
				if !l.JoinsEvents() {
					timed++
				}
			}
		}
		return vague, timed
	}
	if vague, timed := count("data.train.skip_vague=true"); vague != 0 || timed == 0 {
		t.Errorf("skip_vague leaves %d vague links, and %d with times", vague, timed)
	}
	if vague, timed := count("data.train.skip_time_links=true"); vague == 0 || timed != 0 {
		t.Errorf("skip_time_links leaves %d vague links, and %d with times", vague, timed)
	}
}
