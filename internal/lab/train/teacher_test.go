package train

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"thence/internal/lab/corpus"
	"thence/internal/lab/evaluate"
	"thence/internal/model/relation"
	"thence/internal/pipeline"
)

// withArticle returns a data folder whose Wikinews is one text.
func withArticle(t *testing.T, text string) string {
	t.Helper()
	data, header := t.TempDir(), "url,date,title,text\n"
	must(t, os.CopyFS(data, os.DirFS(dataDir)))
	must(t, os.Mkdir(filepath.Join(data, "wikinews"), 0o700))
	for i, content := range []string{header + `x/Fire,2019-08-01,Fire,"` + text + `"`, header} {
		must(t, os.WriteFile(filepath.Join(data, "wikinews", corpus.WikinewsFiles()[i]), []byte(content), 0o600))
	}
	return data
}

func TestATeacherGivesOnlyWhatATextLacks(t *testing.T) {
	recipe := tiny(t, "data.treebank.teacher=built-in", "data.news.teacher=built-in")
	taught, err := newRun(t.Context(), recipe, dataDir, t.TempDir(), nil)
	must(t, err)
	sources, err := loadSources(recipe, dataDir, nil)
	must(t, err)
	golds := slices.Concat(sources[0].documents, sources[1].documents)
	for _, e := range slices.Concat(taught.course.(*jointCourse).steps...) {
		gold := golds[slices.IndexFunc(golds, func(d *corpus.Document) bool { return d.ID == e.gold.ID })]
		if !e.hasTrees || !e.gold.HasEvents || !e.gold.HasTimes || len(e.gold.Events) == 0 || len(e.opinions[relation.SchemeDense]) == 0 {
			t.Errorf("%s still lacks a layer: %+v", gold.ID, e)
		}
		if gold.Sentences != nil && !slices.Equal(slices.Concat(gold.Sentences...), slices.Concat(e.sentences...)) {
			t.Errorf("%s lost its own trees", gold.ID)
		}
		if gold.HasEvents && (len(e.gold.Events) != len(gold.Events) || e.gold.Events[0].ID != gold.Events[0].ID) {
			t.Errorf("%s lost its own events", gold.ID)
		}
		for _, l := range gold.Links {
			same := func(o pipeline.PairOdds) bool {
				return o.From == l.From && o.To == l.To || o.From == l.To && o.To == l.From
			}
			if slices.ContainsFunc(e.opinions[l.Scheme], same) {
				t.Errorf("%s was taught %v, which it has", gold.ID, l)
			}
		}
		if len(e.opinions[relation.SchemeTimeML]) == 0 {
			t.Errorf("%s was taught none of the links that it lacks", gold.ID)
		}
	}
}

func TestAPupilLearnsItsTeachersOrderFromPlainText(t *testing.T) {
	data := withArticle(t, "The pump failed in May. It was repaired in June, after a part arrived.")
	gap := func(epochs string) float32 {
		recipe := tiny(t, "data.plain.corpora=['wikinews']", "data.plain.teacher=built-in", "data.plain.epochs="+epochs, "loss.distillation=0")
		dir := t.TempDir()
		r, err := newRun(t.Context(), recipe, data, dir, nil)
		must(t, err)
		must(t, r.loop(t.Context()))
		must(t, r.finish())
		if ids := string(read(t, dir, "documents.txt")); !strings.Contains(ids, "wikinews/Fire\n") || !strings.Contains(ids, "wsj_") {
			t.Error("the model does not record the text, or what its teacher learned from")
		}
		return r.losses["teacher"].sum / r.losses["teacher"].count
	}
	if early, late := gap("2"), gap("400"); !(late < early/3) {
		t.Errorf("the divergence from the teacher went from %g to %g", early, late)
	}
}

func TestATeacherIsAskedOnlyAboutThePartOfAnEpochThatIsRead(t *testing.T) {
	source := func(settings ...string) source {
		sources, err := loadSources(tiny(t, append(settings, "data.news.corpora=['narratives']", "data.news.epochs=0.25")...), dataDir, nil)
		must(t, err)
		return sources[0]
	}
	all, part := source(), source("data.news.teacher=built-in")
	if len(part.documents) != (len(all.documents)+3)/4 || part.Epochs != 1 || all.Epochs != 0.25 {
		t.Errorf("%g epochs of %d documents became %g of %d", all.Epochs, len(all.documents), part.Epochs, len(part.documents))
	}
}

func TestADamagedMemoryOfATeacherIsReplaced(t *testing.T) {
	recipe, dir := tiny(t, "data.treebank.teacher=built-in"), t.TempDir()
	asks := func() bool {
		var log strings.Builder
		_, err := newRun(t.Context(), recipe, dataDir, dir, &log)
		must(t, err)
		return strings.Contains(log.String(), "labelling")
	}
	if !asks() || asks() {
		t.Fatal("the teacher should be asked the first time only")
	}
	paths, err := filepath.Glob(filepath.Join(dir, "teacher-*"))
	must(t, err)
	stored := read(t, dir, filepath.Base(paths[0]))
	stored[len(stored)-30]++
	must(t, os.WriteFile(paths[0], stored, 0o600))
	if !asks() || asks() {
		t.Error("the teacher should be asked once more")
	}
}

func TestQuestionsAreInventedForPlainText(t *testing.T) {
	data := withArticle(t, "Police arrested Ann Lee. The explosion was loud. This sentence has no partner.")
	recipe := questionRecipe(t, "data.more.corpora=['wikinews']", "data.more.teacher=built-in", "data.more.epochs=1", "tdn.graph_steps=0")
	r, err := newRun(t.Context(), recipe, data, t.TempDir(), nil)
	must(t, err)
	var asked []string
	answered := false
	for _, s := range slices.DeleteFunc(slices.Concat(r.course.(*questionCourse).steps...), func(s evaluate.Sheet) bool { return s.Document != "wikinews/Fire" }) {
		for _, q := range s.Asked {
			asked, answered = append(asked, q.Text), answered || len(q.Answer) > 0
		}
	}
	for _, want := range []string{" before police arrested Ann Lee?", " after police arrested Ann Lee?", " after the explosion"} {
		if !strings.Contains(strings.Join(asked, "\n"), want) || !answered {
			t.Errorf("no %q in %q, or none has an answer", want, asked)
		}
	}
}

func TestAModelOfPairsTeachesWithTheBuiltInModelsTreesAndEvents(t *testing.T) {
	teacher := t.TempDir()
	must(t, Run(t.Context(), pairRecipe(t, "data.train.corpora=['tempeval3']", "selection.corpus=''"), dataDir, teacher, nil))
	data := withArticle(t, "The pump failed in May. Ann repaired it in June.")
	r, err := newRun(t.Context(), tiny(t, "data.plain.corpora=['wikinews']", "data.plain.teacher="+teacher, "data.plain.epochs=1"), data, t.TempDir(), nil)
	must(t, err)
	examples := slices.Concat(r.course.(*jointCourse).steps...)
	e := examples[slices.IndexFunc(examples, func(e *example) bool { return e.gold.ID == "wikinews/Fire" })]
	if !e.hasTrees || len(e.gold.Events) != 2 || len(e.gold.Times) != 2 || len(e.opinions) != 1 || len(e.opinions[relation.SchemeTimeML]) == 0 {
		t.Errorf("the text was given %+v and %+v", e.gold, e.opinions)
	}
}
