package corpus

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"thence/document"
	"thence/internal/model/relation"
)

func writeFiles(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func mustLoad(t *testing.T, dir, name, split string) *Set {
	t.Helper()
	set, err := Load(dir, name, split)
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func goldLabel(_ *Document, l Link) relation.Label { return l.Label }

const fireArticle = `<TimeML><DCT><TIMEX3 tid="t0" value="2024-09-12">today</TIMEX3></DCT>
<TEXT>It <EVENT eid="e1">burned</EVENT> <TIMEX3 tid="t1">Monday</TIMEX3>, she <EVENT eid="e2">said</EVENT>.</TEXT>
<MAKEINSTANCE eventID="e1" eiid="ei2"/><MAKEINSTANCE eventID="e2" eiid="ei1"/>
<TLINK eventInstanceID="ei2" relatedToTime="t1" relType="BEGINS"/>
<TLINK eventInstanceID="ei1" relatedToEventInstance="ei2" relType="IAFTER"/>
<TLINK eventInstanceID="ei1" relatedToEventInstance="ei1" relType="IDENTITY"/>
<TLINK eventInstanceID="ei1" relatedToTime="t0" relType="OVERLAPS"/>
</TimeML>`

func smallData() map[string]string {
	return map[string]string{
		timeBankDir + "/fire.tml":             fireArticle,
		timeBankDir + "/NYT19980212.0019.tml": fireArticle, // named as a TimeBank-Dense dev document
		aquaintDir + "/blaze.tml":             fireArticle,
		"matres/timebank.txt":                 "fire\tburned\tsaid\t2\t1\tEQUAL\n\nfire\tburned\tthink\t2\t0\tVAGUE\n",
		"matres/aquaint.txt":                  "blaze\tburned\tsaid\t2\t1\tBEFORE\n",
		"timebank-dense/TimebankDense.T3.txt": "absent\te1\te2\tv\nNYT19980212.0019\te1\tt0\tb\nNYT19980212.0019\te1\te2\tii\n",
		"tddiscourse/TDDMan/TDDManTrain.tsv":  "fire\te2\te1\ta\r\nfire\te1\te9\tb\r\n",
	}
}

func TestLinksSkipsAndPredictions(t *testing.T) {
	dir := writeFiles(t, smallData())
	for _, c := range []struct {
		name, split string
		links       []Link // of the first document
		skipped     []Skip // the first ones
		predictions string
	}{
		{
			"matres", Train,
			[]Link{{"e1", "e2", relation.SchemeStart, relation.Simultaneous, []string{"fire", "burned", "said", "2", "1"}}},
			[]Skip{{"matres/timebank.txt", 3, `the text of fire has no event or time "ei0"`}},
			"fire\tburned\tsaid\t2\t1\tEQUAL\nblaze\tburned\tsaid\t2\t1\tAFTER\n",
		},
		{
			"tbdense", Dev,
			[]Link{
				{"e1", "t0", relation.SchemeDense, relation.Before, []string{"NYT19980212.0019", "e1", "t0"}},
				{"e1", "e2", relation.SchemeDense, relation.IsIncluded, []string{"NYT19980212.0019", "e1", "e2"}},
			},
			nil,
			"NYT19980212.0019\te1\te2\ti\n",
		},
		{
			"tddman", Train,
			[]Link{{"e2", "e1", relation.SchemeDiscourse, relation.After, []string{"fire", "e2", "e1"}}},
			[]Skip{{"tddiscourse/TDDMan/TDDManTrain.tsv", 2, `the text of fire has no event or time "e9"`}},
			"fire\te2\te1\tb\n",
		},
		{
			"tempeval3", Train,
			[]Link{
				{"e1", "t1", relation.SchemeTimeML, relation.IsIncluded, []string{"fire", "e1", "t1"}},
				{"e2", "e1", relation.SchemeTimeML, relation.After, []string{"fire", "e2", "e1"}},
			},
			[]Skip{
				{timeBankDir + "/fire.tml", 6, "e2 of fire is linked to itself"},
				{timeBankDir + "/fire.tml", 7, `unknown relType "OVERLAPS"`},
			},
			"fire\te2\te1\tbefore\nblaze\te2\te1\tbefore\n",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			set := mustLoad(t, dir, c.name, c.split)
			if diff := cmp.Diff(c.links, set.Documents[0].Links); diff != "" {
				t.Errorf("links (-want +got):\n%s", diff)
			}
			for i, want := range c.skipped {
				if want.File = filepath.Join(dir, want.File); set.Skipped[i] != want {
					t.Errorf("skipped %+v, want %+v", set.Skipped[i], want)
				}
			}
			var out bytes.Buffer
			err := set.WritePredictions(&out, func(_ *Document, l Link) relation.Label { return l.Label.Inverse() })
			if err != nil || out.String() != c.predictions {
				t.Errorf("wrote %q, %v; want %q", &out, err, c.predictions)
			}
		})
	}
}

func TestPredictionsThatCannotBeWritten(t *testing.T) {
	set := mustLoad(t, writeFiles(t, smallData()), "tddman", Train)
	err := set.WritePredictions(&bytes.Buffer{}, func(*Document, Link) relation.Label { return relation.Vague })
	if want := `corpus tddman has no label "vague", predicted for e2 and e1 of fire`; err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
	if err := (&Set{Name: "ewt"}).WritePredictions(&bytes.Buffer{}, goldLabel); err == nil {
		t.Error("a corpus without pairs gave no error")
	}
}

func TestLoadErrors(t *testing.T) {
	const tdd, ewt = "tddiscourse/TDDMan/TDDManTrain.tsv", "ud-english-ewt/en_ewt-ud-train.conllu"
	for _, c := range []struct{ name, split, file, content, want string }{
		{"timebank", Train, tdd, "", `unknown corpus "timebank": choose from e3c, eventstoryline, ewt,`},
		{"pud", Train, tdd, "", `corpus pud has no split "train": choose from test`},
		{"tddman", Train, tdd, "", "hold no train documents"},
		{"tddman", Train, tdd, "fire\te1\te2\tb\nfire e1 e2 b\n", "TDDManTrain.tsv:2: 1 tab-separated columns, want 4"},
		{"tddman", Train, tdd, "fire\te1\te2\tv\n", `TDDManTrain.tsv:1: unknown label "v"`},
		{"tddman", Train, tdd, "flood\te1\te2\tb\n", "flood.tml: "},
		{"tddman", Train, timeBankDir + "/fire.tml", "<TimeML><TEXT>", "fire.tml: not valid TimeML"},
		{"silver", Train, silverDir + "/README", "", "*.tml: file does not exist"},
		{"ewt", Train, ewt + ".gz", "not compressed", "train.conllu.gz: gzip: invalid header"},
		{"ewt", Train, ewt, "# text = Hi\n1\tHi\n", "train.conllu:2: 2 tab-separated columns, want 10"},
	} {
		files := smallData()
		files[c.file] = c.content
		if _, err := Load(writeFiles(t, files), c.name, c.split); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want an error with %q", err, c.want)
		}
	}
}

func TestMissingDataNamesTheExpectedPath(t *testing.T) {
	dir := t.TempDir()
	for _, source := range sources() {
		if source.name == "narratives" {
			continue
		}
		for _, split := range source.splits {
			_, err := Load(dir, source.name, split)
			if !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), "expected "+dir+string(filepath.Separator)) {
				t.Fatalf("%s %s: %v", source.name, split, err)
			}
			if want := "thence data fetch " + source.name + " --data "; !strings.Contains(err.Error(), want) {
				t.Errorf("no %q in %q", want, err)
			}
		}
	}
}

func TestWikiWarsTypesComeFromValues(t *testing.T) {
	want := []document.Time{
		{Type: document.Date, Value: "1939-09-01"}, {Type: document.Date, Value: "PAST_REF"},
		{Type: document.Date, Value: "FUTURE_REF"}, {Type: document.Duration, Value: "PT3H"},
		{Type: document.TimeOfDay, Value: "1939-09-01TNI"}, {Type: document.Date},
	}
	var text string
	for value := range strings.FieldsSeq("1939-09-01 PAST_REF FUTURE_REF PT3H 1939-09-01TNI null") {
		text += `<TIMEX3 type="DATE" value="` + value + `"/>`
	}
	dir := writeFiles(t, map[string]string{wikiWarsTrainDir + "/war.tml": "<TimeML><TEXT>" + text + "</TEXT></TimeML>"})
	doc := mustLoad(t, dir, "wikiwars", Train).Documents[0]
	if diff := cmp.Diff(&Document{ID: "war", Times: want, HasTimes: true}, doc); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestMerge(t *testing.T) {
	start, dense := Link{Scheme: relation.SchemeStart}, Link{Scheme: relation.SchemeDense}
	roomy := []Link{start, {}}
	got := Merge([]*Document{{ID: "b", Links: roomy[:1]}, {ID: "a"}, {ID: "b", Links: []Link{dense}}})
	if diff := cmp.Diff([]*Document{{ID: "b", Links: []Link{start, dense}}, {ID: "a"}}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if roomy[1].Scheme != "" {
		t.Error("Merge wrote into its input")
	}
}

func TestInverse(t *testing.T) {
	for a, b := range map[relation.Label]relation.Label{relation.Before: relation.After, relation.Includes: relation.IsIncluded, relation.Simultaneous: relation.Simultaneous, relation.Vague: relation.Vague} {
		if a.Inverse() != b || b.Inverse() != a {
			t.Errorf("%s and %s are not each other's inverse", a, b)
		}
	}
}

func TestDefaultDir(t *testing.T) {
	t.Setenv("THENCE_DATA", "corpora")
	if got := DefaultDir(); got != "corpora" {
		t.Errorf("got %q, want THENCE_DATA", got)
	}
	t.Setenv("THENCE_DATA", "")
	if cache, err := os.UserCacheDir(); err == nil && DefaultDir() != filepath.Join(cache, "thence", "data") {
		t.Errorf("got %q, want a folder in %s", DefaultDir(), cache)
	}
}
