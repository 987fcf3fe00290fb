package train

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"thence/document"
	"thence/internal/lab/labels"
	"thence/internal/model"
	"thence/internal/model/builtin"
	"thence/internal/model/form"
)

func spanOf(text, words string) document.Span {
	return document.Span{Start: strings.Index(text, words), End: strings.Index(text, words) + len(words)}
}

// shop has one phrase of each sort that the grammar takes from the labels.
func shop() labels.Document {
	const text = "Ilse opened a shop."
	doc := labels.Document{Text: text, Happenings: []labels.Happening{{Wording: "Ilse opened a shop", Line: []labels.Piece{{Name: spanOf(text, "Ilse")}}}}}
	for question, phrase := range map[string]string{"When did she open it?": "she open it", "When was it opened?": "it opened", "What followed the opening?": "the opening"} {
		doc.Questions = append(doc.Questions, labels.Question{Text: question, Names: []labels.Name{{At: spanOf(question, phrase)}}})
	}
	return doc
}

func TestTheGrammarMakesWholeQuestionsOfEveryKind(t *testing.T) {
	g, rng, kinds := newGrammar(), rand.New(rand.NewPCG(1, 2)), map[form.Kind]bool{}
	g.learn(new(shop()))
	for range 5000 {
		s := g.make(rng)
		kinds[s.Kind] = true
		isNamed := s.Kind == form.Nothing || s.Kind == form.List || slices.Contains(s.Roles, form.Subject)
		if text := strings.Join(s.words, " "); len(s.words) == 0 || len(s.words) != len(s.Roles) || !isNamed || strings.ContainsAny(text, "$()[]{}|") {
			t.Fatalf("%q is read as %+v", text, s.Reading)
		}
	}
	if len(kinds) != int(form.Length)+1 {
		t.Errorf("only %v were made", kinds)
	}
}

func TestFormsAreLearnedAndKeptInTheirFile(t *testing.T) {
	m, err := builtin.Copy("")
	must(t, err)
	recipe, err := ReadRecipe("../../../recipes/forms.toml", []string{"data.pool.epochs=1200", "forms.below=0", "forms.size=32", "training.head_rate=0.01", "selection.corpus=''"})
	must(t, err)
	course := &formCourse{run: &run{model: m, recipe: recipe, losses: meter{}, dir: t.TempDir()}}
	must(t, course.plan([]labels.Document{shop()}))
	must(t, course.loop(t.Context()))
	must(t, course.finish())

	stored, err := model.LoadDir(course.dir)
	must(t, err)
	r := stored.Forms.Read(strings.Fields("When did she open it"))
	if stored.Forms.Size != 32 || r.Kind != form.When || !slices.Equal(r.Roles, []form.Role{form.Frame, form.Frame, form.Subject, form.Subject, form.Subject}) {
		t.Errorf("got %+v", r)
	}
	_, err = ReadRecipe("../../../recipes/forms.toml", []string{"forms.size=30"})
	wantError(t, err, "multiple of 4")
}
