package subword

import (
	"encoding/json"
	"os"
	"path"
	"path/filepath"
	"slices"
	"testing"

	"thence/internal/lab/hub"
)

// The files under testdata come from reference/make_tokenizers.py.

var tinyNames = []string{"uncased", "cased", "unclean", "bpe", "bpe-prefix", "bpe-untrimmed", "unigram", "unigram-v4", "unigram-nfc", "unigram-split"}

func TestTinyTokenizersMatchPython(t *testing.T) {
	for _, name := range tinyNames {
		t.Run(name, func(t *testing.T) { compareWithPython(t, tiny(t, name), name) })
	}
}

// The records are those of the tokenizers that transformers makes of the folders.
func TestConvertedTokenizersMatchPython(t *testing.T) {
	for folder, name := range map[string]string{"spm": "unigram", "merges": "merges", "merges-roberta": "bpe"} {
		t.Run(folder, func(t *testing.T) {
			data, err := ReadFolder(filepath.Join("testdata", folder))
			if err != nil {
				t.Fatal(err)
			}
			compareWithPython(t, parse(t, string(data)), name)
		})
	}
}

func TestPublishedTokenizersMatchPython(t *testing.T) {
	for _, name := range published {
		t.Run(name, func(t *testing.T) { compareWithPython(t, load(t, download(t, name)), path.Base(name)) })
	}
}

func BenchmarkParse(b *testing.B) {
	for _, name := range published {
		b.Run(name, func(b *testing.B) {
			data := read(b, download(b, name))
			for b.Loop() {
				if _, err := Parse(data); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

var published = []string{"intfloat/e5-small-v2", "google-bert/bert-base-cased", "FacebookAI/roberta-base", "FacebookAI/xlm-roberta-base"}

func compareWithPython(t *testing.T, tokenizer *Tokenizer, name string) {
	var cases []struct {
		Text   string
		Tokens [][3]int
	}
	if err := json.Unmarshal(read(t, "testdata/expected/"+name+".json"), &cases); err != nil || len(cases) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	for _, c := range cases {
		var got [][3]int
		for _, token := range tokenizer.Encode(c.Text) {
			got = append(got, [3]int{int(token.ID), token.Start, token.End})
		}
		if !slices.Equal(got, c.Tokens) {
			t.Errorf("%+q:\n got %v\nwant %v", c.Text, got, c.Tokens)
		}
	}
}

// download returns the path of a published tokenizer.json.
func download(t testing.TB, name string) string {
	t.Helper()
	if os.Getenv("THENCE_TEST_HUB") != "1" {
		t.Skip("set THENCE_TEST_HUB=1 to download published checkpoints")
	}
	dir, err := hub.Resolve(t.Context(), name, hub.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return filepath.Join(dir, "tokenizer.json")
}

func tiny(t testing.TB, name string) *Tokenizer {
	t.Helper()
	return load(t, "testdata/"+name+".json")
}

func load(t testing.TB, file string) *Tokenizer {
	t.Helper()
	tokenizer, err := Parse(read(t, file))
	if err != nil {
		t.Fatal(err)
	}
	return tokenizer
}

func read(t testing.TB, file string) []byte {
	t.Helper()
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return data
}
