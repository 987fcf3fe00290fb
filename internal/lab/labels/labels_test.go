package labels

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"thence/document"
)

func write(t *testing.T, path string, data []byte) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, data, 0o644); err != nil {
		t.Fatal(err)
	}
}

func span(start, end int) document.Span { return document.Span{Start: start, End: end} }

func TestPool(t *testing.T) {
	const text = "Zoë came. She left."
	dir := t.TempDir()
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = fmt.Fprintf(w, `{"id":"a","text":%q}`, text)
	_ = w.Close()
	write(t, TextsPath(dir, "news"), packed.Bytes())
	row := fmt.Sprintf(`{"id":"a","genre":"news","date":null,"sha256":"%x","split":"dev",
		"happenings":[{"id":1,"key":true,"at":[[14,18]],"on":"2004","how":"stated","must":[[0,3]],
			"line":[{"name":[0,3],"for":[10,13]},{"at":[14,18]}]}],
		"questions":[{"q":"Zoë sang?","kind":"unknown","names":[{"at":[4,8]}]}]}`, sha256.Sum256([]byte(text)))
	load := func(row, split string) ([]Document, error) {
		return loadPool(fstest.MapFS{"pool/news.jsonl": {Data: []byte(row)}}, dir, split)
	}

	got, err := load(row, "dev")
	want := []Document{{
		ID: "a", Genre: "news", Text: text,
		Happenings: []Happening{{
			ID: 1, Key: true, Status: "happened", At: []document.Span{span(15, 19)}, On: "2004", Stated: true,
			Line: []Piece{{Name: span(0, 4), For: span(11, 14)}, {At: span(15, 19)}}, Wording: "Zoë left",
			Must: []document.Span{span(0, 4)}, Needs: [][]string{{"Zoë"}},
		}},
		Questions: []Question{{Text: "Zoë sang?", Kind: "unknown", Names: []Name{{At: span(5, 9), ID: Missing}}}},
	}}
	if diff := cmp.Diff(want, got); diff != "" || err != nil {
		t.Error(err, diff)
	}
	if got, err := load(row, "train"); got != nil || err != nil {
		t.Errorf("train has %v, %v", got, err)
	}
	for _, c := range [][3]string{{`"sha256":"`, `"sha256":"0`, "lacks the text"}, {"[[0,3]]", "[[0,30]]", "outside the text"}, {"news", "mail", "data fetch pool"}} {
		if _, err := load(strings.Replace(row, c[0], c[1], 1), "dev"); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("with %s: %v", c[1], err)
		}
	}
}

func TestQuoted(t *testing.T) {
	dir := t.TempDir()
	write(t, filepath.Join(dir, "chronologies", "a.json"), []byte(`{"genre":"news","text":"He left. Zoë\n left (at 3).",
		"happenings":[{"id":"go","at":["Zoë [[left]] (at"],"must":["Zoë|she"],"status":"future"}],
		"order":[["go"]],"questions":[{"q":"When?","kind":"date","ids":["go"]}]}`))
	got, err := Load(dir, "test")
	want := []Document{{
		ID: "test-a", Genre: "news", Text: "He left. Zoë\n left (at 3).", Order: [][]int{{1}},
		Happenings: []Happening{{ID: 1, Status: "future", At: []document.Span{span(15, 19)}, Needs: [][]string{{"Zoë", "she"}}}},
		Questions:  []Question{{Text: "When?", Kind: "date", IDs: []int{1}}},
	}}
	if diff := cmp.Diff(want, got); diff != "" || err != nil {
		t.Error(err, diff)
	}
}

func TestEveryLineHasTheWordsThatItMust(t *testing.T) {
	dir := os.Getenv("THENCE_DATA")
	if dir == "" {
		t.Skip("set THENCE_DATA to the folder of corpora")
	}
	for _, split := range []string{"train", "dev"} {
		docs, err := Load(dir, split)
		if err != nil {
			t.Fatal(err)
		}
		for _, doc := range docs {
			for _, h := range doc.Happenings {
				for _, need := range h.Needs {
					if !strings.Contains(h.Wording, need[0]) {
						t.Errorf("%s: %q lacks %q", doc.ID, h.Wording, need[0])
					}
				}
			}
		}
	}
}
