package train

import (
	"strings"
	"testing"

	"thence/document"
	"thence/internal/lab/labels"
	"thence/internal/model"
	"thence/internal/model/builtin"
	"thence/internal/model/match"
	"thence/internal/nn"
)

// The labels are perverse, so that only a matcher that has learned them can give them back.
func TestAMatcherLearnsItsLabelsAndKeepsThemInItsFile(t *testing.T) {
	const text, question = "Ilse opened a shop. The rain fell.", "Was the rain before the opening?"
	at := func(in, words string) document.Span {
		return document.Span{Start: strings.Index(in, words), End: strings.Index(in, words) + len(words)}
	}
	labelled := newRiddle(&labels.Document{
		Text: text,
		Happenings: []labels.Happening{
			{ID: 4, At: []document.Span{at(text, "opened")}, Wording: "Ilse opened a shop"}, {ID: 2, At: []document.Span{at(text, "fell")}, Wording: "The rain fell"},
		},
		Questions: []labels.Question{{Text: question, Names: []labels.Name{{At: at(question, "the rain"), ID: 4}, {At: at(question, "the opening"), ID: labels.Missing}}}},
	})
	m, err := builtin.Copy("")
	must(t, err)
	recipe, err := ReadRecipe("../../../recipes/phrases.toml", []string{"data.pool.epochs=80", "training.step_tokens=1", "selection.corpus=''"})
	must(t, err)
	params := new(nn.Params)
	m.Finder = m.NewMatcher(match.Config{Size: 8, Hidden: 8}, params, params.Random(1))
	course := &matchCourse{run: &run{model: m, recipe: recipe, losses: meter{}, dir: t.TempDir()}, matcher: m.Finder.Model}
	must(t, course.plan([]*riddle{labelled}, params))
	must(t, course.loop(t.Context()))
	must(t, course.finish())

	stored, err := model.LoadDir(course.dir)
	must(t, err)
	for phrase, want := range map[string]int{"the rain": 0, "the opening": 2} {
		if _, logits := stored.Finder.Index(labelled.candidates).Match(strings.Fields(phrase)); nn.ArgMax(logits) != want {
			t.Errorf("%s got %v, want number %d", phrase, logits, want)
		}
	}
	_, err = ReadRecipe("../../../recipes/phrases.toml", []string{"matcher.hidden=0"})
	wantError(t, err, "size and hidden")
}
