package subword

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// changed returns a copy of a folder of testdata with one file replaced, or
// removed if its content is nil.
func changed(t *testing.T, folder, name string, content []byte) string {
	t.Helper()
	dir := t.TempDir()
	err := os.CopyFS(dir, os.DirFS(filepath.Join("testdata", folder)))
	if err == nil && content == nil {
		err = os.Remove(filepath.Join(dir, name))
	} else if err == nil {
		err = os.WriteFile(filepath.Join(dir, name), content, 0o666)
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestTokenizerJSONComesFirst(t *testing.T) {
	if got, err := ReadFolder(changed(t, "spm", "tokenizer.json", []byte(miniBPE))); string(got) != miniBPE {
		t.Errorf("got %.40q (%v)", got, err)
	}
}

// Editors, and Git on Windows, may change the ends of lines.
func TestMergesWithOtherLineEnds(t *testing.T) {
	merges := bytes.ReplaceAll(read(t, "testdata/merges/merges.txt"), []byte("\n"), []byte(" \r\n \r\n"))
	data, err := ReadFolder(changed(t, "merges", "merges.txt", append([]byte("\ufeff"), merges...)))
	if err != nil {
		t.Fatal(err)
	}
	compareWithPython(t, parse(t, string(data)), "merges")
}

func TestReadFolderErrors(t *testing.T) {
	for _, c := range []struct {
		folder, name string
		content      []byte
		want         string
	}{
		{"merges", "merges.txt", nil, "merges.txt"},
		{"merges", "merges.txt", []byte("#version: 0.2\n"), "merges.txt has no merges"},
		{"merges", "merges.txt", []byte("no such\n"), `the merge of "no" and "such" is not in the vocabulary`},
		{"merges", "vocab.json", []byte(`{"a": 0`), "vocab.json: unexpected end"},
		{"merges", "vocab.json", []byte(`{"a": 0}`), "vocab.json has neither [CLS]"},
		{"spm", "spm.model", []byte("version https://git-lfs.github.com/spec/v1\n"), "spm.model: not a SentencePiece model"},
		{"spm", "tokenizer_config.json", []byte(`{"do_lower_case": true}`), "differs from DeBERTa's in do_lower_case"},
		{"spm", "tokenizer_config.json", []byte("{"), "tokenizer_config.json: unexpected end"},
	} {
		if _, err := ReadFolder(changed(t, c.folder, c.name, c.content)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got error %v, want %q", err, c.want)
		}
	}
}

func convertSentencePiece(data []byte) ([]byte, error) {
	return convert(func(name string) ([]byte, error) {
		if name != "spm.model" {
			return nil, fs.ErrNotExist
		}
		return data, nil
	})
}

func TestATruncatedSentencePieceModelIsAnError(t *testing.T) {
	data := read(t, "testdata/spm/spm.model")
	for size := 0; size < len(data); size += 7 {
		if _, err := convertSentencePiece(data[:size]); err == nil {
			t.Fatalf("it was read with %d of its %d bytes", size, len(data))
		}
	}
}

func FuzzSentencePiece(f *testing.F) {
	f.Add(read(f, "testdata/spm/spm.model"))
	f.Fuzz(func(t *testing.T, model []byte) {
		if data, err := convertSentencePiece(model); err == nil {
			checkTokens(t, parse(t, string(data)), "\a It ﬁred\t\u212b cafe\u0301 ½.")
		}
	})
}
