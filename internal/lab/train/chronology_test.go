package train

import (
	"strings"
	"testing"

	"thence/document"
	"thence/internal/english/segment"
	"thence/internal/english/syntax"
	"thence/internal/lab/labels"
	"thence/internal/model"
	"thence/internal/model/builtin"
	"thence/internal/model/chronicle"
	"thence/internal/nn"
	"thence/internal/pipeline"
)

// The labels are perverse, so that only heads that have learned them can give them back.
func TestHeadsLearnTheirLabelsAndKeepThemInTheirFile(t *testing.T) {
	const text = "Ilse Marr opened a shop on 2 March 2004. She quietly sold it to Tom Vane. The rain fell. The sale was in the news."
	at := func(words string) document.Span {
		return document.Span{Start: strings.Index(text, words), End: strings.Index(text, words) + len(words)}
	}
	labelled := &labels.Document{Text: text, Happenings: []labels.Happening{
		{ID: 1, Status: "negated", At: []document.Span{at("fell")}, Line: []labels.Piece{{At: at("rain fell")}}},
		{ID: 2, Key: true, Status: "happened", On: "2004-03", At: []document.Span{at("sold"), at("sale")},
			Line: []labels.Piece{{Name: at("Tom Vane"), For: at("She")}, {At: at("sold it")}}},
	}}

	m, err := builtin.Copy("")
	must(t, err)
	params := new(nn.Params)
	m.Chronicler = m.NewChronicler(chronicle.Config{Size: 32, PairSize: 16, MentionLayers: 1, DateLayers: 1, LineLayers: 1}, params, params.Random(1))
	r, err := pipeline.Read(t.Context(), m, segment.Split(text))
	must(t, err)
	doc := &document.Document{Text: text}
	r.FindMentions(doc)
	draft, err := r.Draft(t.Context(), doc)
	must(t, err)
	course := &chronologyCourse{
		run:   &run{model: m, recipe: defaultRecipe(), losses: meter{}},
		steps: [][]*story{{newStory(labelled, draft.Passage(0, len(doc.Sentences), syntax.Starts(doc.Sentences)))}},
	}
	course.recipe.Task, course.recipe.From, course.recipe.Training.HeadRate, course.dir = taskChronology, builtIn, 0.005, t.TempDir()
	course.course = course
	course.prepareOptimiser()
	for range 120 {
		must(t, course.step(0, 0, 1))
	}
	must(t, course.finish())

	stored, err := model.LoadDir(course.dir)
	must(t, err)
	doc = &document.Document{Text: text}
	must(t, pipeline.Analyze(t.Context(), stored, doc, pipeline.Options{}))
	var got []string
	for _, l := range doc.Lines {
		got = append(got, strings.Join([]string{l.Latest, l.Summary, string(l.Status), string(l.Worth)}, "|"))
	}
	if want := "2004-03-31|Tom Vane sold it|happened|key, |Rain fell|negated|minor"; strings.Join(got, ", ") != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if reader, err := stored.Reader(); err != nil || reader == nil {
		t.Errorf("the model lost its adapter: %v", err)
	}
}

func TestAChronologyRecipeIsChecked(t *testing.T) {
	for setting, want := range map[string]string{
		"from=''":                    "encoder.name",
		"chronology.size=30":         "multiples of 4",
		"data.pool.share=2":          "share must be",
		"data.pool.corpora=['ewt']":  "unknown corpus",
		"memory.gpu=true":            "processor only",
		"selection.corpus='tbdense'": "chronologies alone",
	} {
		_, err := ReadRecipe("../../../recipes/chronology.toml", []string{setting})
		wantError(t, err, want)
	}
}
