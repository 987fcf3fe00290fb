package train

import (
	"testing"

	"thence/internal/model"
	"thence/internal/model/builtin"
	"thence/internal/model/same"
	"thence/internal/nn"
)

// The labels are perverse, so that only a joiner that has learned them can give them back.
func TestAJoinerLearnsItsPairsAndKeepsThemInItsFile(t *testing.T) {
	recipe, err := ReadRecipe("../../../recipes/merging.toml", nil)
	must(t, err)
	m, err := builtin.Copy("")
	must(t, err)
	params := new(nn.Params)
	m.Joiner = m.NewJoiner(recipe.Merging, params, params.Random(1))
	pairs := func(x *same.Lexicon) []same.Pair {
		won, lost := x.Account("Ann won the case", "won", "", same.NewText("")), x.Account("Bob lost a ring", "lost", "", same.NewText(""))
		return []same.Pair{{won, lost}, {won, won}, {lost, won}}
	}
	course := &mergingCourse{run: &run{model: m, recipe: recipe, losses: meter{}, addition: params, dir: t.TempDir()}, lexicon: m.Joiner.NewLexicon()}
	taught := pairs(course.lexicon)
	course.course, course.steps = course, [][]comparison{{{taught[0], true}, {taught[1], false}}}
	course.prepareOptimiser()
	for range 60 {
		must(t, course.step(0, 0, 1))
	}
	must(t, course.finish())

	stored, err := model.LoadDir(course.dir)
	must(t, err)
	lexicon := stored.Joiner.NewLexicon()
	if odds := lexicon.Odds(pairs(lexicon)); odds[0] < 1 || odds[1] > -1 || odds[2] != odds[0] {
		t.Errorf("the odds are %v", odds)
	}
}
