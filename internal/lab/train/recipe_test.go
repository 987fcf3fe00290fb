package train

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestCommittedRecipesAreValid(t *testing.T) {
	paths, err := filepath.Glob("../../../recipes/taught/*.toml")
	must(t, err)
	for _, path := range append(paths, "../../../recipes/builtin.toml", "../../../recipes/builtin-tagger.toml", "../../../recipes/tdn/adapter.toml", "../../../bench/epoch.toml") {
		_, err := ReadRecipe(path, nil)
		must(t, err)
	}
}

func TestSettingsChangeOneKeyEach(t *testing.T) {
	r := tiny(t, "data.news.epochs=0.5", "encoder.name=org/model", "training.clip=2", `data.more.corpora=["silver"]`, "data.more.epochs=1")
	news := r.Data["news"]
	if news.Epochs != 0.5 || news.Corpora[0] != "tempeval3" || len(r.Data) != 3 {
		t.Errorf("data is %+v", r.Data)
	}
	if r.Encoder.Name != "org/model" || r.Encoder.Window != 32 || r.Training.Clip != 2 || r.Training.Warmup != 0.05 {
		t.Errorf("encoder is %+v, training %+v", r.Encoder, r.Training)
	}
}

func TestBadRecipesNameTheCause(t *testing.T) {
	const valid = "[encoder]\nname = 'x'\n[data.a]\ncorpora = ['ewt']\nepochs = 1\n"
	for _, c := range []struct{ recipe, setting, want string }{
		{valid + "[training]\nrate = 1\n", "", "r.toml:7: unknown key training.rate"},
		{valid + "[training\n", "", "r.toml:6: "},
		{valid + "[training]\nclip = 'much'\n", "", "r.toml:7: "},
		{"", "", "r.toml: encoder.name must name"},
		{valid, "trainig.clip=1", "--set trainig.clip=1: unknown key trainig"},
		{valid, "clip", "--set clip: want key=value"},
		{valid, "data.a.epochs=nan", "data.a: epochs must be positive"},
		{valid, "data.a.corpora=['etw']", `unknown corpus "etw"`},
		{valid, "tagger.size=300000", "may be over 4096"},
		{valid, "mulco.dropout=nan", "mulco: dropout must be"},
		{valid, "data.a.own_trees=true", "own_trees needs a trained model"},
		{valid, "data.a.text_only=true", "text_only needs a teacher"},
		{valid, "task=pairs mulco.method=text data.a.teacher=x", "until and teacher need"},
		{valid, "mulco.hidden=0", "mulco: graph_size"},
	} {
		path := filepath.Join(t.TempDir(), "r.toml")
		must(t, os.WriteFile(path, []byte(c.recipe), 0o600))
		_, err := ReadRecipe(path, strings.Fields(c.setting))
		wantError(t, err, c.want)
	}
}

func TestTheBuiltInModelComesFromTheCommittedRecipe(t *testing.T) {
	recipe, err := ReadRecipe("../../../recipes/taught/timeline.toml", nil)
	must(t, err)
	must(t, recipe.SameAs(string(read(t, "../../model/builtin/files", recipeFile))))
}
