package corpus

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"thence/document"
)

func mustLoadTORQUE(t *testing.T, dir, split string) *Set {
	t.Helper()
	set, err := LoadTORQUE(dir, split)
	if err != nil {
		t.Fatal(err)
	}
	return set
}

var ran, fell = document.Span{Start: 3, End: 6}, document.Span{Start: 12, End: 16}

const torqueDevFile = `{"docid_wsj_1_sentid_2": {"passage": "He ran and \"fell\".",
"events": {"answer": {"indices": ["(12,16)", "(3,6)", "(40,44)"]}},
"question_answer_pairs": {
 "Why?": {"cluster_id": "1", "answer": {"indices": ["(12,16)", "(3,6)"]},
  "individual_answers": [{"indices": ["(0,2)"]}, {"indices": ["(3,6)"]}, {"indices": []}, {"indices": ["(12,16)"]}]},
 "Done?": {"cluster_id": "0", "is_default_question": true, "answer": {"indices": ["(3,6)"]}},
 "And?": {"cluster_id": "1", "answer": {"indices": []}}}}}`

func TestTORQUEInTheLayoutOfDev(t *testing.T) {
	set := mustLoadTORQUE(t, writeFiles(t, map[string]string{"torque/dev.json": torqueDevFile}), Dev)
	const id = "docid_wsj_1_sentid_2"
	want := []*Document{{ID: "wsj_1", Passages: []Passage{{id, `He ran and "fell".`, []document.Span{ran, fell}, []Bundle{
		{
			{id + "_0", "Why?", false, []document.Span{ran, fell}, [][]document.Span{nil, {ran}, nil}, nil},
			{id + "_2", "And?", false, nil, [][]document.Span{nil}, nil},
		},
		{{id + "_1", "Done?", true, []document.Span{ran}, [][]document.Span{{ran}}, nil}},
	}}}}}
	if diff := cmp.Diff(want, set.Documents); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if len(set.Skipped) != 1 || !strings.Contains(set.Skipped[0].Reason, "(40,44): offsets 40 to 44 are not within") {
		t.Errorf("skipped %v", set.Skipped)
	}
}

func TestTORQUEInTheLayoutOfTrain(t *testing.T) {
	assignment := func(event string, questions ...string) string {
		for i, q := range questions {
			questions[i] = fmt.Sprintf(`{"answer": {"indices": [%q]}, "question_id": "q%d", "question": %s}`, event, i, q)
		}
		return fmt.Sprintf(`{"passages": [{"passage": "He ran and \"fell\".", "question_answer_pairs": [%s],
			"events": [{"passageID": "docid_wsj_1_sentid_2", "answer": {"indices": [%q]}}]}]}`, strings.Join(questions, ","), event)
	}
	set := mustLoadTORQUE(t, writeFiles(t, map[string]string{"torque/train_partial.json": "{}", "torque/train.json": "[" +
		assignment("(12,16)", `"What event has already finished?", "is_default_question": true`, `"Future?", "is_default_question": true`,
			`"A", "derived_from": null`, `"B"`, `"A2", "derived_from": "q5"`, `"A1", "derived_from": "q2"`,
			`"C1", "derived_from": "gone"`, `"C2", "derived_from": "gone"`, `" "`, `"D", "derived_from": "q9"`) + "," +
		assignment("(3,6)", `"Future?", "is_default_question": true`) + "]"}), Train)
	p := set.Documents[0].Passages[0]
	var got [][]string
	for i, bundle := range p.Bundles {
		got = append(got, nil)
		for _, q := range bundle {
			got[i] = append(got[i], q.Text)
		}
	}
	want := [][]string{{"What events have already finished?", "Future?"}, {"A", "A2", "A1"}, {"B"}, {"C1", "C2"}, {"D"}, {"Future?"}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("(-want +got):\n%s", diff)
	}
	if last := p.Bundles[5][0]; !slices.Equal(p.Events, []document.Span{ran, fell}) || !slices.Equal(last.Answer, []document.Span{ran}) ||
		last.ID != p.ID+"_9" || set.Partial || len(set.Skipped) != 1 {
		t.Errorf("got the events %v, the last question %v, partial %v and the skips %v", p.Events, last, set.Partial, set.Skipped)
	}
}

func TestTORQUEErrors(t *testing.T) {
	for content, want := range map[string]string{
		torqueDevFile[:99]:      "dev.json: not valid JSON",
		"3":                     "want a JSON object",
		"{}":                    "hold no dev documents",
		`{"a": {}}`:             `the passage id "a"`,
		`{"a": {"passage": 1}}`: `a: "passage" cannot be a JSON number`,
		`[{"passages": [{}]}]`:  `assignment 1 has a passage with no "events"`,
	} {
		if _, err := LoadTORQUE(writeFiles(t, map[string]string{"torque/dev.json": content}), Dev); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
	for split, want := range map[string]string{Dev: "thence data fetch torque", HeldOut: "copy data/train.json"} {
		if _, err := LoadTORQUE(t.TempDir(), split); !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
	if _, err := Load("", TORQUE, Dev); err == nil || !strings.Contains(err.Error(), "holds questions") {
		t.Errorf("Load gave %v", err)
	}
}

func TestLeaderboard(t *testing.T) {
	const context = `{"context": ["He", "ran", "and", "@", "fell", "@", "."]}`
	dir := writeFiles(t, map[string]string{
		"torque/test.json": torqueDevFile,
		"tokens.json":      fmt.Sprintf(`{"%s_0": %s, "%[1]s_1": %[2]s, "%[1]s_2": %[2]s}`, "docid_wsj_1_sentid_2", context),
	})
	tokens, err := ReadLeaderboardTokens(filepath.Join(dir, "tokens.json"))
	if err != nil {
		t.Fatal(err)
	}
	set := mustLoadTORQUE(t, dir, Test)
	var out bytes.Buffer
	err = set.WriteLeaderboard(&out, tokens, Predictions{"docid_wsj_1_sentid_2_1": {ran, fell}})
	want := `{"docid_wsj_1_sentid_2_0":[0,0,0,0,0,0,0],"docid_wsj_1_sentid_2_1":[0,1,0,0,1,0,0],"docid_wsj_1_sentid_2_2":[0,0,0,0,0,0,0]}` + "\n"
	if err != nil || out.String() != want {
		t.Errorf("wrote %s, %v", &out, err)
	}
	delete(tokens, "docid_wsj_1_sentid_2_2")
	if err := set.WriteLeaderboard(&out, tokens, nil); err == nil || !strings.Contains(err.Error(), "sentid_2_2: no tokens") {
		t.Errorf("a question without tokens gave %v", err)
	}
	if spans, err := locateTokens(" a ''b ", []string{"a", "``", "b"}); err != nil || spans[2] != (document.Span{Start: 5, End: 6}) {
		t.Errorf("got %v, %v", spans, err)
	}
}

func TestPublishedTORQUECounts(t *testing.T) {
	type counts struct{ Passages, Questions, Bundles, Unanswerable, WarmUp, Events, Skipped int }
	dir, splitOf := dataDir(t), map[string]string{}
	for splits, want := range map[string]counts{
		"train heldout": {2267, 11102, 6065, 2603, 3340, 18100, 0},
		Dev:             {145, 1483, 571, 323, 434, 1293, 0},
		Test:            {443, 4468, 1722, 4468, 1324, 0, 0},
	} {
		var got counts
		for split := range strings.FieldsSeq(splits) {
			set := mustLoadTORQUE(t, dir, split)
			if strings.Contains(splits, Train) && !set.Partial {
				t.Skip("the counts are those of train_partial.json")
			}
			if n := len(set.Documents); split == HeldOut && n != 122 {
				t.Errorf("%d documents are held out", n)
			}
			got.Skipped += len(set.Skipped)
			for _, doc := range set.Documents {
				if other := splitOf[doc.ID]; other != "" && other+split != Dev+Test && other+split != Test+Dev {
					t.Errorf("%s is in %s and %s", doc.ID, other, split)
				}
				splitOf[doc.ID] = split
				for _, p := range doc.Passages {
					got.Passages, got.Bundles, got.Events = got.Passages+1, got.Bundles+len(p.Bundles), got.Events+len(p.Events)
					for _, q := range slices.Concat(p.Bundles...) {
						got.Questions, got.Unanswerable, got.WarmUp = got.Questions+1, got.Unanswerable+oneIf(q.Answer == nil), got.WarmUp+oneIf(q.WarmUp)
					}
				}
			}
		}
		if got != want {
			t.Errorf("%s:\n got %+v\nwant %+v", splits, got, want)
		}
	}
}

func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}

func TestTheExclusionListReachesTORQUE(t *testing.T) {
	dir := dataDir(t)
	excluded, platinum, fromPlatinum := mustExclude(t, dir), setOf(listed("platinum")), 0
	for _, doc := range slices.Concat(mustLoadTORQUE(t, dir, Train).Documents, mustLoadTORQUE(t, dir, HeldOut).Documents) {
		fromPlatinum += len(doc.Passages) * oneIf(platinum[doc.ID] && excluded(doc.ID))
	}
	if fromPlatinum != 31 {
		t.Errorf("%d training passages are excluded for being in the test set of MATRES, want 31", fromPlatinum)
	}
}

func TestQuestionIDsAreTheLeaderboards(t *testing.T) {
	dir := dataDir(t)
	for split, file := range map[string]string{Dev: "qid_map_dev.json", Test: "qid_map.json"} {
		var numbers map[string]map[string]scalar
		if err := json.Unmarshal([]byte(readFile(t, dir, "torque/"+file)), &numbers); err != nil {
			t.Fatal(err)
		}
		for _, doc := range mustLoadTORQUE(t, dir, split).Documents {
			for _, p := range doc.Passages {
				for _, q := range slices.Concat(p.Bundles...) {
					if want := p.ID + "_" + string(numbers[p.ID][q.Text]); q.ID != want {
						t.Fatalf("%q has the id %s, want %s", q.Text, q.ID, want)
					}
				}
			}
		}
	}
}
