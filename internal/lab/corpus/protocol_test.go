package corpus

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestMulCoHasThePairsOfThePaper(t *testing.T) {
	for name, want := range map[string]int{"matres": 272, "tbdense": 789} {
		set, err := LoadMulCo(dataDir(t), name)
		if err != nil {
			t.Fatal(err)
		}
		if got := takeCensus(set); got.Links != want || got.Documents != 9 {
			t.Errorf("%s has %d pairs in %d documents, want %d in 9", name, got.Links, got.Documents, want)
		}
	}
}

func TestOnlyScoredSplitsKeepTheTypesOfTLINKs(t *testing.T) {
	dir := writeFiles(t, map[string]string{"fire.tml": fireArticle})
	for split, want := range map[string][]string{Dev: {"e1 BEGINS t1", "e2 IAFTER e1"}, Train: nil} {
		set := &Set{Split: split}
		if err := set.addArticles(listedPaths(dir, []string{"fire"}, ".")); err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, l := range set.Documents[0].TLINKs {
			got = append(got, l.From+" "+l.Type+" "+l.To)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s:\n%s", split, diff)
		}
	}
}
