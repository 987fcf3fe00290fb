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
	"thence/internal/nn"
)

// perverse has labels that only a matcher which has learned them can give back.
func perverse() *riddle {
	const text, question = "Ilse yodelled a song. The sleet fell.", "Was the sleet before the singing?"
	return newRiddle(&labels.Document{
		Text: text,
		Happenings: []labels.Happening{
			{ID: 4, At: []document.Span{spanOf(text, "yodelled")}, Wording: "Ilse yodelled a song"}, {ID: 2, At: []document.Span{spanOf(text, "fell")}, Wording: "The sleet fell"},
		},
		Questions: []labels.Question{{Text: question, Names: []labels.Name{{At: spanOf(question, "the sleet"), ID: 4}, {At: spanOf(question, "the singing"), ID: labels.Missing}}}},
	})
}

func TestAMatcherLearnsItsLabelsAndKeepsThemInItsFile(t *testing.T) {
	m, err := builtin.Copy("")
	must(t, err)
	recipe, err := ReadRecipe("../../../recipes/phrases.toml", []string{
		"data.pool.epochs=25", "training.step_tokens=8", "training.head_rate=0.02", "selection.corpus=''", "matcher.size=8", "matcher.hidden=8", "matcher.rank=2",
	})
	must(t, err)
	course := &matchCourse{run: &run{model: m, recipe: recipe, losses: meter{}, dir: t.TempDir()}}
	must(t, course.plan(slices.Repeat([]*riddle{perverse()}, 8)))
	must(t, course.loop(t.Context()))
	must(t, course.finish())

	stored, err := model.LoadDir(course.dir)
	must(t, err)
	for phrase, want := range map[string]int{"the sleet": 0, "the singing": labels.Missing} {
		among, logits := stored.Finder.Index(perverse().candidates).Match(strings.Fields(phrase))
		if append(among, labels.Missing)[nn.ArgMax(logits)] != want {
			t.Errorf("%s got %v for %v, want number %d", phrase, logits, among, want)
		}
	}
	_, err = ReadRecipe("../../../recipes/phrases.toml", []string{"matcher.hidden=0"})
	wantError(t, err, "size and hidden")
}

func TestAHappeningThatIsTakenOutIsMissing(t *testing.T) {
	r := perverse()
	r.ask([]string{"the", "fall"}, 1)
	r.takeOut(0)
	if len(r.candidates) != 1 || r.candidates[0].Context != nil || !slices.Equal(r.meant, []int{labels.Missing, labels.Missing, 0}) {
		t.Errorf("got %+v", r)
	}
}

func TestMadeUpRiddlesAreWhole(t *testing.T) {
	th, rng, missing, asked := newThesaurus(), rand.New(rand.NewPCG(1, 2)), 0, 0
	th.meet(perverse())
	for range 2000 {
		r := th.invent(rng)
		for i, phrase := range r.phrases {
			if asked++; r.meant[i] == labels.Missing {
				missing++
			}
			if len(phrase) == 0 || slices.Contains(phrase, "P") || r.meant[i] >= len(r.candidates) {
				t.Fatalf("%q means %d of %d", phrase, r.meant[i], len(r.candidates))
			}
		}
	}
	if missing < asked/4 || missing > 3*asked/4 {
		t.Errorf("%d of %d phrases mean nothing", missing, asked)
	}
}
