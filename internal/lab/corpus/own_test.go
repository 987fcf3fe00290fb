package corpus

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"thence/internal/model/relation"
)

const sampleCorpus = "../../../examples/own-corpus"

// record returns a line of JSONL with a link from e2 to e1 for each label.
func record(id string, labels ...string) string {
	var links []string
	for _, label := range labels {
		links = append(links, fmt.Sprintf(`{"from": "e2", "to": "e1", "type": %q}`, label))
	}
	return fmt.Sprintf(`{"id": %q, "text": "Zoë ran, fell (%[1]s)", "events": [{"id": "e1", "start": 4, "end": 7}, {"id": "e2", "start": 9, "end": 13}], "relations": [%s]}`+"\n",
		id, strings.Join(links, ", "))
}

func predictionsOf(t *testing.T, set *Set) string {
	t.Helper()
	var out bytes.Buffer
	if err := set.WritePredictions(&out, goldLabel); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func scheme(s *Set) string {
	return fmt.Sprintf("%s %v %v %s", s.Scheme, s.Labels, s.Meanings, s.Vague)
}

func TestIsOwn(t *testing.T) {
	for name, want := range map[string]bool{"matres": false, "": false, ".": true, "./notes": true, "notes/": true, filepath.Join("a", "b"): true} {
		if IsOwn(name) != want {
			t.Errorf("IsOwn(%q) is not %v", name, want)
		}
	}
}

func TestTheSampleCorpus(t *testing.T) {
	for split, want := range map[string]census{
		Train: {Documents: 4, Events: 16, Times: 4, Links: 18},
		Dev:   {Documents: 2, Events: 8, Times: 2, Links: 7},
		Test:  {Documents: 2, Events: 7, Times: 1, Links: 7},
	} {
		set := mustLoad(t, "", sampleCorpus, split)
		if got := takeCensus(set); got != want {
			t.Errorf("%s: got %+v, want %+v", split, got, want)
		}
		if got := scheme(set); got != "own [precedes follows during unclear] [before after is_included vague] unclear" {
			t.Errorf("%s: the scheme is %s", split, got)
		}
		for _, doc := range set.Documents {
			checkSpans(t, doc)
		}
	}
}

func TestBuiltInSetsCarryTheirScheme(t *testing.T) {
	dir := writeFiles(t, smallData())
	for name, want := range map[string]string{
		"matres": "start [before after simultaneous vague] [starts_before starts_after starts_with vague] vague",
		"tddman": "discourse [before after includes is_included simultaneous] [before after includes is_included simultaneous] ",
	} {
		if got := scheme(mustLoad(t, dir, name, Train)); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestWellKnownLabelsNeedNoFile(t *testing.T) {
	for labels, want := range map[string]string{
		"VAGUE EQUAL AFTER BEFORE":           "own [BEFORE AFTER EQUAL VAGUE] [starts_before starts_after starts_with vague] VAGUE",
		"v s ii i a b":                       "own [b a i ii s v] [before after includes is_included simultaneous vague] v",
		"starts_with Before BEFORE":          "own [Before starts_with] [before starts_with] ",
		"IAFTER DURING BEGINS ENDED_BY NONE": "own [IAFTER ENDED_BY DURING BEGINS NONE] [after includes is_included starts_with vague] NONE",
	} {
		set := mustLoad(t, "", writeFiles(t, map[string]string{"train.jsonl": record("a", strings.Fields(labels)...)}), Train)
		if got := scheme(set); got != want {
			t.Errorf("%s:\n got %s\nwant %s", labels, got, want)
		}
		for _, link := range set.Documents[0].Links {
			if !slices.Contains(set.Labels, link.Label) || link.From != "e2" {
				t.Errorf("%s: got the link %v", labels, link)
			}
		}
	}
}

func TestTheLinesThatAnErrorShowsMendIt(t *testing.T) {
	for _, files := range []map[string]string{
		{"train.jsonl": record("a", "v", "then"), "dev.jsonl": record("b", "then")},
		{"train.jsonl": record("a", "v"), "dev.jsonl": record("b", "then")},
		{"train.jsonl": record("a", "v"), "dev.jsonl": record("b", "then"), "labels.toml": "[[label]]\nname = 'v'\nno_relation = true\n"},
	} {
		_, err := Load("", writeFiles(t, files), Dev)
		if err == nil || !strings.Contains(err.Error(), `the label "then"`) {
			t.Fatalf("got %v", err)
		}
		_, lines, _ := strings.Cut(err.Error(), "\n")
		files["labels.toml"] += strings.ReplaceAll(lines, "?", "after")
		set := mustLoad(t, "", writeFiles(t, files), Dev)
		if len(set.Labels) != 2 || set.Vague != "v" || set.Meanings[slices.Index(set.Labels, "then")] != relation.MeansAfter {
			t.Errorf("got %s from\n%s", scheme(set), lines)
		}
	}
}

func TestOwnIDsAndSkips(t *testing.T) {
	dir := writeFiles(t, map[string]string{"train.jsonl": `{"id": "bad", "error": "too long"}

{"id": 7, "text": "Zoë ran, fell early",
 "events": [{"id": "T2", "start": 9.0, "end": 13}, {"id": 1, "start": 4, "end": 7}], "times": [{"id": "early", "start": 14, "end": 19}],
 "relations": [{"from": "T2", "to": 1, "type": "After"}, {"from": 1, "to": "early", "type": "after"}, {"from": 1, "to": "t0", "type": "b"},
  {"from": 1, "to": "e2", "type": "b"}, {"from": 1, "to": 1, "type": "b"}, {"from": 1, "to": "T2"}]}`})
	set, file := mustLoad(t, "", dir, Train), filepath.Join(dir, "train.jsonl")
	checkSpans(t, set.Documents[0])
	if diff := cmp.Diff([]Link{
		{"e2", "e1", relation.SchemeOwn, "After", []string{"7", "T2", "1"}},
		{"e1", "t1", relation.SchemeOwn, "After", []string{"7", "1", "early"}},
		{"e1", "t0", relation.SchemeOwn, "b", []string{"7", "1", "t0"}},
	}, set.Documents[0].Links); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff([]Skip{
		{file, 1, "the record holds only an error: too long"},
		{file, 3, `the text of 7 has no event or time "e2"`},
		{file, 3, "1 of 7 is linked to itself"},
		{file, 3, "the link from 1 to T2 of 7 has no type"},
	}, set.Skipped); diff != "" {
		t.Error(diff)
	}
	if got := predictionsOf(t, set); got != "7\tT2\t1\tAfter\n" {
		t.Errorf("wrote %q", got)
	}
}

func TestOwnTimeML(t *testing.T) {
	dir := writeFiles(t, map[string]string{
		"train/2024/fire.TML": strings.Replace(fireArticle, `relType="OVERLAPS"`, `relType="BEFORE" comment="starts_before"`, 1),
		"train/._fire.tml":    "\x00", "train/notes.txt": "",
	})
	set := mustLoad(t, "", dir, Train)
	if got := scheme(set); got != "own [IAFTER IDENTITY starts_before BEGINS] [after simultaneous starts_before starts_with] " {
		t.Errorf("the scheme is %s", got)
	}
	if want := []Skip{{filepath.Join(dir, "train/2024/fire.TML"), 6, "e2 of fire is linked to itself"}}; !slices.Equal(set.Skipped, want) {
		t.Errorf("skipped %v", set.Skipped)
	}
	if got := predictionsOf(t, set); got != "fire\te2\te1\tIAFTER\n" || set.Documents[0].Date != "2024-09-12" {
		t.Errorf("wrote %q for a text of %s", got, set.Documents[0].Date)
	}
}

func TestOwnFilesAsTheyAreSaved(t *testing.T) {
	plain := record("a", "b") + record("c", "a")
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plain)
	var zipped bytes.Buffer
	w := gzip.NewWriter(&zipped)
	if _, err := w.Write([]byte(plain)); err != nil || w.Close() != nil {
		t.Fatal(err)
	}
	for _, files := range []map[string]string{
		{"train.jsonl.gz": zipped.String()},
		{"train.jsonl": wide},
		{"train.jsonl": byteOrderMark + strings.ReplaceAll(plain, "\n", "\r\n"+byteOrderMark)},
	} {
		set := mustLoad(t, "", writeFiles(t, files), Train)
		if got := predictionsOf(t, set); got != "a\te2\te1\tb\nc\te2\te1\ta\n" || set.Documents[1].Events[0].Text != "ran" {
			t.Errorf("got %q and %v", got, set.Documents[1].Events)
		}
	}
}

func TestAMissingSplit(t *testing.T) {
	dir := writeFiles(t, map[string]string{"train.jsonl": record("a", "b")})
	for _, name := range []string{dir, "pud"} {
		if _, err := Load(dir, name, Dev); !errors.Is(err, ErrNoSplit) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	if _, err := Load("", filepath.Join(dir, "typo"), Dev); err == nil || errors.Is(err, ErrNoSplit) {
		t.Errorf("a missing folder gave %v", err)
	}
}

func TestOwnErrors(t *testing.T) {
	good := record("a", "b")
	edit := func(old, with string) string { return strings.Replace(good, old, with, 1) }
	for _, c := range []struct{ file, content, want string }{
		{"train.jsonl", "\n", "holds no documents"},
		{"train.jsonl", good + good, `train.jsonl:2: the id "a" is already that of`},
		{"dev.jsonl", good, `dev.jsonl:1: document "a" is in both train and dev`},
		{"test.jsonl", edit(`"a"`, `"z"`), `the text of "z" is in both train and test`},
		{"train/a.tml", fireArticle, "hold the same split"},
		{"dev/a.txt", "", "holds no TimeML files"},
		{"dev/a.tml", "<TimeML>", "a.tml: not valid TimeML"},
		{"train.jsonl", good + good[:30], "train.jsonl:2: not valid JSON"},
		{"train.jsonl", "[" + good + "]", "want a JSON object, not this array"},
		{"train.jsonl", edit("ë", "\xeb"), "train.jsonl:1: this is not UTF-8"},
		{"train.jsonl", `{"text": 3}`, `"text" cannot be a JSON number`},
		{"train.jsonl", `{"id": "a"}`, `no "text"`},
		{"train.jsonl", `{"schema": 2, "text": []}`, "upgrade Thence"},
		{"train.jsonl", `{"text": "", "date": "1/2/2024"}`, `the date "1/2/2024"`},
		{"train.jsonl", edit("13", "99"), "event 2: offsets 9 to 99 are not within"},
		{"train.jsonl", edit(`"start": 4`, `"text": "ran", "start": 5`), `event 1: the offsets cover "an", not "ran"`},
		{"train.jsonl", edit(`"start": 4, `, ""), "must be whole numbers"},
		{"train.jsonl", edit("13", `"n/a"`), "must be whole numbers"},
		{"train.jsonl", edit(`"e2"`, `"e1"`), `two events or times have the id "e1"`},
		{"train.jsonl", record("a"), "no relations that can be used"},
		{"train.jsonl", edit(`"from"`, `"source"`), `train.jsonl:1: the text of a has no event or time ""`},
		{"labels.toml", "[[label]]\nname = 'b'\nmeaning = 'before'", "labels.toml:3: unknown key label.meaning"},
		{"labels.toml", "[[label]]\nname = b", "labels.toml:2: "},
		{"labels.toml", "[[label]]\nname = 'b'\nmeans = 'sooner'", `means is "sooner", but must be one of`},
		{"labels.toml", "label = [{name = 'b'}, {name = 'B'}]", "listed twice"},
		{"labels.toml", "label = [{name = 'x', no_relation = true}, {name = 'y', no_relation = true}]", "only one label"},
	} {
		files := map[string]string{"train.jsonl": good}
		files[c.file] = c.content
		if _, err := Load("", writeFiles(t, files), Train); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want an error with %q", err, c.want)
		}
	}
}

func TestMergeKeepsOtherTextsOfTheSameIDApart(t *testing.T) {
	if got := Merge([]*Document{{ID: "1", Text: "a"}, {ID: "1", Text: "b"}, {ID: "1", Text: "b"}}); len(got) != 2 {
		t.Errorf("got %d documents, want 2", len(got))
	}
}
