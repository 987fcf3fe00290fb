package train

import (
	"bytes"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"thence/document"
	"thence/internal/english/segment"
	"thence/internal/english/syntax"
	"thence/internal/lab/corpus"
	"thence/internal/lab/evaluate"
	"thence/internal/model"
	"thence/internal/model/builtin"
	"thence/internal/model/tdn"
	"thence/internal/nn"
	"thence/internal/pipeline"
)

func questionRecipe(t *testing.T, settings ...string) Recipe {
	t.Helper()
	r, err := ReadRecipe("testdata/questions.toml", settings)
	must(t, err)
	return r
}

func torque(t *testing.T, split string) *corpus.Set {
	t.Helper()
	set, err := corpus.LoadTORQUE(dataDir, split)
	must(t, err)
	return set
}

func load(t *testing.T, dir string) *model.Model {
	t.Helper()
	m, err := builtin.Or(dir)
	must(t, err)
	return m
}

// overfitted trains on the questions until they should be known by heart, and checks that they are.
func overfitted(t *testing.T, settings ...string) string {
	t.Helper()
	dir, set := t.TempDir(), torque(t, corpus.Train)
	must(t, Run(t.Context(), questionRecipe(t, append(settings, "selection.corpus=''", "data.train.epochs=100", "tdn.dropout=0")...), dataDir, dir, nil))
	answers, err := evaluate.Answer(t.Context(), load(t, dir), set, evaluate.Given, nil)
	must(t, err)
	if report := evaluate.OfAnswers(set, answers).String(); !strings.Contains(report, "EM       100.0") || !strings.Contains(report, "only 47%") {
		t.Fatalf("the questions were not learned, or the note is missing:\n%s", report)
	}
	return dir
}

func TestEveryTDNVariantIsAnotherModelAndAnswersAlikeOnceSaved(t *testing.T) {
	seen := map[string]string{}
	for _, settings := range []string{
		"seed=1", "tdn.graph_steps=0", "tdn.blocks=0", "tdn.graph_steps=0 tdn.blocks=0", "tdn.graph_steps=0 tdn.blocks=0 tdn.contrast=0.6",
		"tdn.cross_attention=false", "tdn.self_attention=false", "tdn.two_way=true", "training.bundle_size=1",
		"tdn.mark_after=1 tdn.joined_layers=1", "tdn.mark_after=1 tdn.graph_steps=0",
		"encoder.name=../../model/encoder/testdata/roberta encoder.freeze_layers=2",
		"encoder.name=../../model/encoder/testdata/deberta-v3 encoder.freeze_layers=0 encoder.lora_rank=2",
	} {
		// The rates are low so that the model still marks words at random.
		dir, recipe := t.TempDir(), questionRecipe(t, strings.Fields(settings+" training.head_rate=1e-6 training.encoder_rate=1e-6")...)
		m, err := Measure(t.Context(), recipe, dataDir, dir, true, nil)
		must(t, err)
		weights := string(read(t, dir, model.WeightsFile))
		if other, ok := seen[weights]; ok {
			t.Errorf("%s trains the same weights as %s", settings, other)
		}
		seen[weights] = settings
		want := m.Answers[corpus.Dev][len(seen)%2] // in their bundles, or alone
		got, err := evaluate.Answer(t.Context(), load(t, dir), torque(t, corpus.Dev), want.Bundles, nil)
		if must(t, err); !cmp.Equal(got, want) || len(got.Spans) == 0 {
			t.Errorf("%s: the saved model says\n%v\nand the run said\n%v", settings, got, want)
		}
	}
}

func TestTDNChoosesWithoutDevAndResumesToTheSameBytes(t *testing.T) {
	data, whole, broken := t.TempDir(), t.TempDir(), t.TempDir()
	must(t, os.CopyFS(data, os.DirFS(dataDir)))
	must(t, os.Remove(filepath.Join(data, "torque/dev.json")))
	recipe := questionRecipe(t)
	must(t, Run(t.Context(), recipe, data, whole, nil))
	if got := string(read(t, whole, model.DocumentsFile)); got != "story1\nstory2\n" {
		t.Errorf("trained on %q", got)
	}

	r, err := newRun(t.Context(), recipe, data, broken, nil)
	must(t, err)
	stopped, cancel := context.WithCancel(t.Context())
	cancel()
	if err := r.loop(stopped); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	recipe.Memory = Memory{Recompute: true}
	if must(t, Run(t.Context(), recipe, data, broken, nil)); !sameWeights(t, whole, broken) {
		t.Error("the resumed run ends in other weights")
	}
	path := filepath.Join(data, "torque/train_partial.json")
	must(t, os.WriteFile(path, bytes.Replace(read(t, data, "torque/train_partial.json"), []byte("before"), []byte("until"), 1), 0o600))
	wantError(t, Run(t.Context(), recipe, data, broken, nil), "other data")
}

func TestALargeGroupIsDrawnInParts(t *testing.T) {
	sheet := func(size int) evaluate.Sheet {
		b := model.Bundle{Bundle: tdn.Bundle{Questions: make([]tdn.Question, size)}, Windows: make([]model.Window, size)}
		return evaluate.Sheet{Bundle: b, Asked: make([]corpus.Question, size)}
	}
	var sizes []int
	for _, s := range draw([]evaluate.Sheet{sheet(2), sheet(6), sheet(13)}, 1, 6, rand.New(rand.NewPCG(1, 1))) {
		sizes = append(sizes, len(s.Asked))
	}
	if slices.Sort(sizes); !slices.Equal(sizes, []int{2, 6, 6, 6, 6}) {
		t.Errorf("drew bundles of %v", sizes)
	}
}

func TestATeacherAnswersOnlyTheTrainingQuestionsThatLackAnswers(t *testing.T) {
	teacher, dir := overfitted(t, "tdn.graph_steps=0"), t.TempDir()
	for turn := range 2 { // The second time its answers are stored.
		var log strings.Builder
		r, err := newRun(t.Context(), questionRecipe(t, "data.train.teacher="+teacher, "data.train.epochs=1", "tdn.graph_steps=0"), dataDir, dir, &log)
		must(t, err)
		sizes, answers := map[string]int{}, map[string][]document.Span{}
		course := r.course.(*questionCourse)
		for _, s := range slices.Concat(course.steps...) {
			y := course.targets(s)
			for i, q := range s.Asked {
				sizes[q.Text], answers[q.Text] = len(s.Asked), q.Answer
				for row := i * len(s.Passage); row < (i+1)*len(s.Passage); row++ {
					n := slices.Index(y.Taught, row)
					if (n >= 0) != (q.Gold == nil) || n >= 0 && nn.ArgMax(y.Teacher[2*n:2*n+2]) != y.Classes[row] {
						t.Errorf("row %d of %q has the targets %v", row, q.Text, y)
					}
				}
			}
		}
		const added = "What happened after the shop closed ?" // It has the words of a question that the teacher knows.
		if sizes[added] != 3 || sizes["What happened before we left?"] != 1 || strings.Contains(log.String(), "answers 2 more questions") != (turn == 0) {
			t.Errorf("the bundles have the sizes %v, and the log says\n%s", sizes, &log)
		}
		rained, left := []document.Span{{Start: 3, End: 9}}, []document.Span{{Start: 34, End: 38}}
		if !slices.Equal(answers[added], left) || !slices.Equal(answers["What happened before the shop closed?"], rained) {
			t.Errorf("the answers are %v", answers)
		}
	}
}

func TestTDNLearnsPairs(t *testing.T) {
	dir := t.TempDir()
	settings := []string{"data.train.corpora=['" + ownCorpus + "']", "tdn.dropout=0"}
	must(t, Run(t.Context(), questionRecipe(t, append(settings, "selection.corpus=''", "data.train.epochs=40", "training.step_tokens=400")...), dataDir, dir, nil))
	set, err := corpus.Load("", ownCorpus, corpus.Train)
	must(t, err)
	m := load(t, dir)
	result, err := evaluate.Run(t.Context(), m, set, nil)
	if must(t, err); !strings.Contains(result.String(), "ALL      100.0") {
		t.Errorf("the training pairs were not learned:\n%v", result)
	}
	wantError(t, pipeline.Analyze(t.Context(), m, &document.Document{Text: "It rained."}, pipeline.Options{}), "makes no timeline")

	measurement, err := Measure(t.Context(), questionRecipe(t, append(settings, "selection.corpus="+ownCorpus)...), dataDir, t.TempDir(), false, nil)
	if must(t, err); len(measurement.Curve) != 2 || len(measurement.Predictions[corpus.Test]) == 0 {
		t.Errorf("measured %+v", measurement)
	}

	// In a passage that is too long, each pair keeps its own two words.
	long := segment.Split("It rained, " + strings.Repeat("and it went on, ", 30) + "we left, we slept.")
	passage := syntax.Join(long)
	last := len(passage) - 2
	var got []string
	for _, b := range m.PosePairs(passage, [][2]int{{last, 1}, {last, last - 3}}) {
		if events := b.Questions[0].Events; b.Tokens() <= m.Config.Window {
			got = append(got, b.Passage[events[0]].Text, b.Passage[events[1]].Text)
		}
	}
	if !slices.Equal(got, []string{"slept", "rained", "slept", "left"}) {
		t.Errorf("the pairs became %v", got)
	}
}

func TestAnAdapterAnswersAndLeavesItsModelAsItIs(t *testing.T) {
	base := trained(t, "output.int8=true")
	settings := []string{"from=" + base, "encoder.name=''", "encoder.lora_rank=32"}
	inFloats, dir := overfitted(t, settings...), overfitted(t, append(settings, "output.int8=true")...)
	for _, name := range []string{model.ManifestFile, model.WeightsFile, model.TokenizerFile} {
		if !bytes.Equal(read(t, base, name), read(t, dir, name)) {
			t.Errorf("%s changed", name)
		}
	}
	if len(read(t, dir, model.AdapterFile)) > len(read(t, inFloats, model.AdapterFile))/2 {
		t.Error("int8 does not make the adapter small")
	}

	const text, question = "It rained and the shop closed. We left.", "What happened before the shop closed?"
	analysed := func(m *model.Model) *document.Document {
		doc := &document.Document{Text: text}
		if err := pipeline.Analyze(t.Context(), m, doc, pipeline.Options{}); err != nil {
			t.Error(err)
		}
		if _, err := pipeline.Answer(t.Context(), m, *doc, []string{question}); err != nil {
			t.Error(err)
		}
		return doc
	}
	m, want := load(t, dir), analysed(load(t, base))
	var group sync.WaitGroup
	for range 3 {
		group.Go(func() {
			if diff := cmp.Diff(want, analysed(m)); diff != "" {
				t.Errorf("the adapter changed the timeline:\n%s", diff)
			}
		})
	}
	group.Wait()

	// A text and a question that are too long still get a probability for every word.
	adapter, err := m.Reader()
	must(t, err)
	reader := pipeline.NewReader(adapter)
	long, err := reader.Sentences(t.Context(), strings.Repeat(text+" ", 12))
	must(t, err)
	odds, err := reader.Read(t.Context(), long, []string{strings.Repeat(question, 12), "\u200b"})
	must(t, err)
	for _, row := range odds {
		if len(row) != len(syntax.Join(long)) || slices.ContainsFunc(row, func(p float32) bool { return math.IsNaN(float64(p)) }) {
			t.Errorf("got %v for %d words", row, len(syntax.Join(long)))
		}
	}

	good, other := read(t, dir, model.AdapterFile), trained(t, "seed=2")
	for want, c := range map[string]struct {
		dir  string
		data []byte
	}{
		"trained on another": {other, good},
		"upgrade Thence":     {dir, bytes.Replace(good, []byte(`{"format":1`), []byte(`{"format":2`), 1)},
		"damaged":            {dir, good[:len(good)/2]},
		"tensor tdn.":        {dir, bytes.Replace(good, []byte(`"blocks":1`), []byte(`"blocks":2`), 1)},
	} {
		must(t, os.WriteFile(filepath.Join(c.dir, model.AdapterFile), c.data, 0o600))
		m := load(t, c.dir) // Only questions need the adapter.
		_, err := pipeline.Answer(t.Context(), m, document.Document{Text: text}, []string{question})
		wantError(t, err, want)
	}
}

func TestQuestionRecipesAreChecked(t *testing.T) {
	for settings, want := range map[string]string{
		"task=pipeline selection.corpus=''": `needs task = "questions"`,
		"selection.corpus=tbdense":          "either questions or pairs",
		"from=built-in encoder.name=''":     "needs encoder.lora_rank",
		"tdn.blocks=-1":                     "tdn: graph_steps and blocks",
		"training.bundle_size=0":            "must be positive",
		"encoder.window=64":                 "TDN needs at least 128",
		"tdn.joined_layers=4":               "the encoder has only 2",
		"data.train.teacher=absent":         "teacher absent: ",
		"data.train.teacher=x data.train.corpora=['tbdense'] selection.corpus=''": "need the corpus torque",
	} {
		r, err := ReadRecipe("testdata/questions.toml", strings.Fields(settings))
		if err == nil {
			err = Run(t.Context(), r, dataDir, t.TempDir(), nil)
		}
		wantError(t, err, want)
	}
}
