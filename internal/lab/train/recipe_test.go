package train

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"thence/internal/model"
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

func checkRecipeAgainstManifest(t *testing.T, dir string) Recipe {
	t.Helper()
	r, err := ReadRecipe(filepath.Join(dir, recipeFile), nil)
	must(t, err)
	var c model.Config
	must(t, json.Unmarshal(read(t, dir, model.ManifestFile), &c))
	c.MulCo.Schemes = nil
	if diff := cmp.Diff(
		[]any{c.MulCo, c.Tagger.Size, c.Tagger.Dropout, c.Window, c.Context, c.Features},
		[]any{r.MulCo, r.Tagger.Size, r.Tagger.Dropout, r.Encoder.Window, r.Encoder.Context, r.Encoder.Features},
	); diff != "" {
		t.Errorf("%s (-model.json +recipe.toml):\n%s", dir, diff)
	}
	return r
}

func TestARecordedRecipeHasTheSizesOfItsModel(t *testing.T) {
	checkRecipeAgainstManifest(t, "../../model/builtin/files")
	base := trained(t, "mulco.interaction=4")
	dir := trained(t, "encoder.name=''", "from="+base, "tagger.size=3", "encoder.window=40")
	var log strings.Builder
	must(t, Run(t.Context(), checkRecipeAgainstManifest(t, dir), dataDir, dir, &log))
	for _, want := range []string{"resuming after step", "too soon to learn much"} {
		if !strings.Contains(log.String(), want) {
			t.Errorf("no %q in\n%s", want, &log)
		}
	}
}
