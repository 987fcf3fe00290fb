package corpus

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/google/go-cmp/cmp"
)

func mustExclude(t *testing.T, dir string) func(string) bool {
	t.Helper()
	excluded, err := Excluded(dir)
	if err != nil {
		t.Fatal(err)
	}
	return excluded
}

func TestExcludedNeedsNoCorpora(t *testing.T) {
	excluded := mustExclude(t, filepath.Join(t.TempDir(), "absent"))
	for id, want := range map[string]bool{
		"APW19980227.0487":           true, // TimeBank-Dense dev
		"APW19980227.0489":           true, // TimeBank-Dense test
		"AP_20130322":                true, // platinum
		"AFP_ENG_19970402.0459":      true, // TORQUE dev
		"01_WW2":                     true,
		"04_AmRevWar":                true,
		"17_AlgerianWar":             true,
		"ewt-dev/any":                true,
		"ewt-test/any":               true,
		"pud-test/any":               true,
		"wikinews-1543":              true, // the test split of the dependency graphs
		"e3c/any":                    true,
		"eventstoryline/37_1ecbplus": true,
		"eventstoryline/3_1ecbplus":  false,
		"ecbplus/36_1ecb":            true,
		"ecbplus/45_2ecbplus":        true,
		"ecbplus/4_1ecb":             false,
		"wikinews-45713":             false,
		"news-10":                    true,
		"news-11":                    false,
		"ewt-train/any":              false,
		"03_AmCivWar":                false,
		"NYT19980206.0460":           false, // ends in 0, yet is no narrative
	} {
		if got := excluded(id); got != want {
			t.Errorf("excluded(%q) = %v, want %v", id, got, want)
		}
	}
}

func TestExcludedAddsTheUsersList(t *testing.T) {
	excluded := mustExclude(t, writeFiles(t, map[string]string{"excluded.txt": "# ours\r\nwsj_0006\r\n"}))
	if !excluded("wsj_0006") || !excluded("AP_20130322") || excluded("# ours") {
		t.Error("want the ids of excluded.txt added to the built-in ones")
	}
	if _, err := Excluded(writeFiles(t, map[string]string{"excluded.txt/inner": ""})); err == nil {
		t.Error("an unreadable list gave no error")
	}
}

func TestListsAgreeWithData(t *testing.T) {
	dir := dataDir(t)
	ids := func(omit []string, folders ...string) []string {
		paths, err := articlePaths(dir, omit, folders...)
		if err != nil {
			t.Fatal(err)
		}
		for i, path := range paths {
			paths[i] = articleID(path)
		}
		return slices.Sorted(slices.Values(paths))
	}
	every := func(n int, ids []string) (chosen []string) {
		for i := n - 1; i < len(ids); i += n {
			chosen = append(chosen, ids[i])
		}
		return chosen
	}
	want := map[string][]string{
		"matres-dev":    every(10, ids(listed("tbdense-train", "tbdense-dev", "tbdense-test"), timeBankDir, aquaintDir)),
		"platinum":      ids(nil, platinumDir),
		"wikiwars-dev":  every(4, ids(nil, wikiWarsTrainDir)),
		"wikiwars-test": ids(nil, wikiWarsTestDir),
	}
	for _, split := range []string{Train, Dev, Test} {
		want["tbdense-"+split] = strings.Fields(readFile(t, dir, "timebank-dense/"+split+"_docs.txt"))
	}
	for name := range torqueDev(t, dir) {
		id, _, _ := strings.Cut(strings.TrimPrefix(name, "docid_"), "_sentid_")
		want["torque-dev"] = append(want["torque-dev"], id)
	}
	for name, ids := range want {
		slices.Sort(ids)
		if diff := cmp.Diff(slices.Compact(ids), listed(name)); diff != "" {
			t.Errorf("lists/%s.txt (-data +list):\n%s", name, diff)
		}
	}
}

// torqueDev returns the passages of TORQUE's dev set by their ids.
func torqueDev(t *testing.T, dir string) map[string]struct{ Passage string } {
	t.Helper()
	var passages map[string]struct{ Passage string }
	if err := json.Unmarshal([]byte(readFile(t, dir, "torque/dev.json")), &passages); err != nil {
		t.Fatal(err)
	}
	return passages
}

func readFile(t *testing.T, dir, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// Wire services send a story again with small changes, so equal texts are not
// enough to look for. A copy shares half its phrases with a held-out text, or
// has half of that text's.
func TestNoHeldOutTextIsTrainedOn(t *testing.T) {
	dir := dataDir(t)
	excluded := mustExclude(t, dir)
	knownCopies := setOf(listed("copies"))
	heldOut := map[string]string{}
	training := map[string]string{}
	for name, p := range torqueDev(t, dir) {
		heldOut[name] = p.Passage
	}
	questions, err := filepath.Glob(filepath.Join(dir, "qa-tempeval/*/eval-questions/question-events/*.tml"))
	if err != nil || len(questions) != 28 {
		t.Fatalf("%d texts of QA-TempEval, and the error %v", len(questions), err)
	}
	for _, path := range questions {
		a, err := readArticle(path)
		if err != nil {
			t.Fatal(err)
		}
		heldOut[a.ID] = a.Text
	}
	for _, set := range loadAll(t) {
		for _, doc := range set.Documents {
			switch {
			case set.Split != Train && !excluded(doc.ID):
				t.Errorf("%s of %s %s is not excluded", doc.ID, set.Name, set.Split)
			case excluded(doc.ID) && !knownCopies[doc.ID]:
				heldOut[doc.ID] = longer(heldOut[doc.ID], doc.Text)
			default:
				training[doc.ID] = longer(training[doc.ID], doc.Text)
			}
		}
	}
	if diff := cmp.Diff(findCopies(training, heldOut), listed("copies")); diff != "" {
		t.Errorf("lists/copies.txt (-found +list):\n%s", diff)
	}
}

// longer chooses between two corpora's texts of one article.
func longer(a, b string) string {
	if len(a) > len(b) {
		return a
	}
	return b
}

// findCopies returns, sorted, the ids of the texts that repeat an original.
func findCopies(texts, originals map[string]string) []string {
	holders, sizes := map[string][]string{}, map[string]int{}
	for id, text := range originals {
		for phrase := range phrases(text) {
			holders[phrase] = append(holders[phrase], id)
			sizes[id]++
		}
	}
	copies := map[string]bool{}
	for id, text := range texts {
		own, shared := phrases(text), map[string]int{}
		for phrase := range own {
			for _, original := range holders[phrase] {
				if shared[original]++; 2*shared[original] >= min(len(own), sizes[original]) {
					copies[id] = true
				}
			}
		}
	}
	return slices.Sorted(maps.Keys(copies))
}

// phrases returns the runs of eight words in text, or the whole of a shorter one.
func phrases(text string) map[string]bool {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	n := min(8, len(words))
	set := make(map[string]bool, len(words))
	for i := 0; i+n <= len(words); i++ {
		set[strings.Join(words[i:i+n], " ")] = true
	}
	return set
}
