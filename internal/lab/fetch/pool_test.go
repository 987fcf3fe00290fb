package fetch

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"thence/internal/lab/labels"
)

var poolFiles = files{
	"Page/100% (why?).md": []byte("# Title\r\n\r\nZoë left.\r\nShe came back.\r\n"),
	"reports.csv":         []byte("\"ID\", \"Narrative\"\n\"1\",\"First.\"\n\"2\",\"Caf\xe9 \"\"A\"\"\nburned.\"\n"),
	"press.jsonl":         []byte("{}\n{\"parts\": [{}, {\"text\": \" It passed. \"}]}\n"),
	"case.xmi":            []byte(`<x:XMI xmlns:x="a" xmlns:cas="b"><cas:Sofa sofaString="FACTS&#10;He sued."/></x:XMI>`),
	"history.xml":         []byte("<TEI xmlns='c'><div><p>No.</p></div><div><q><p>War\n <hi>began</hi>.</p></q><p>It ended.</p></div></TEI>"),
}

func poolEntries() (entries []labels.Entry) {
	for i, c := range [][2]string{
		{`"path": "Page/100% (why?).md", "lines": [2, 4]`, "Zoë left.\nShe came back.\n"},
		{`"path": "Page/100% (why?).md", "lines": [3, 3], "chars": [2, 8]`, "ë left\n"},
		{`"path": "reports.csv", "encoding": "latin-1", "column": " \"Narrative\"", "row": 1`, "Café \"A\"\nburned.\n"},
		{`"path": "press.jsonl", "row": 1, "json": ["parts", 1, "text"]`, "It passed.\n"},
		{`"path": "case.xmi", "xml": "{http:///b}Sofa", "attr": "sofaString", "lines": [2, 2]`, "He sued.\n"},
		{`"path": "history.xml", "xml": "./{c}div[2]//{c}p"`, "War began.\n\nIt ended.\n"},
	} {
		entries = append(entries, labels.Entry{
			ID: fmt.Sprint("text-", i), Genre: []string{"news", "court"}[i%2], SHA256: fmt.Sprintf("%x", sha256.Sum256([]byte(c[1]))),
			Source: []byte(`{"repo": "a/b", "commit": "c", "licence": "CC0", ` + c[0] + `}`),
		})
	}
	return entries
}

func TestThePoolKeepsWhatArrivesAndAsksOnlyForTheRest(t *testing.T) {
	h, dir, entries := newFakeHost(t), t.TempDir(), poolEntries()
	h.publish(t, "a/b", "c", poolFiles)
	h.content["/a/b/raw/c/press.jsonl"] = []byte("{}\n{\"parts\": [{}, {\"text\": \"It failed.\"}]}")
	delete(h.content, "/a/b/raw/c/reports.csv")
	err := h.fetchPool(t.Context(), dir, entries, io.Discard)
	if err == nil || !strings.Contains(err.Error(), "2 of 6 texts are missing") || !strings.Contains(err.Error(), "not the text that was labelled") {
		t.Fatalf("got the error %v", err)
	}

	h.publish(t, "a/b", "c", poolFiles)
	h.downloads.Store(0)
	h.send = func(w http.ResponseWriter, _ *http.Request, data []byte) {
		if h.downloads.Load() == 1 {
			w.Header().Set("Retry-After", "0")
			w.WriteHeader(http.StatusTooManyRequests)
		}
		_, _ = w.Write(data)
	}
	var out strings.Builder
	for range 2 {
		must(t, h.fetchPool(t.Context(), dir, entries, &out))
	}
	lacking, err := labels.Lacking(dir, entries)
	if len(lacking) > 0 || err != nil || h.downloads.Load() != 3 || !strings.Contains(out.String(), "github.com/a/b: CC0") {
		t.Errorf("%v are lacking (%v) after %d downloads:\n%s", lacking, err, h.downloads.Load(), &out)
	}
}

// Wikinews is both a corpus and a source of the pool, so its real files are at hand.
func TestThePoolsNewsIsCutFromTheRealFiles(t *testing.T) {
	dir := os.Getenv("THENCE_DATA")
	if _, err := os.Stat(filepath.Join(dir, "wikinews")); dir == "" || err != nil {
		t.Skip("THENCE_DATA has no wikinews")
	}
	entries, err := labels.Entries()
	must(t, err)
	checked := 0
	for _, entry := range entries {
		var e excerpt
		if must(t, json.Unmarshal(entry.Source, &e)); e.Repo != "vanatteveldt/wikinews" {
			continue
		}
		file, err := os.ReadFile(filepath.Join(dir, "wikinews", filepath.Base(e.Path)))
		must(t, err)
		if text, err := e.cut(file); err != nil || !entry.Is(text) {
			t.Errorf("%s is not the text that was labelled (%v)", entry.ID, err)
		}
		if checked++; checked == 30 { // Each reads a whole file.
			break
		}
	}
	if checked == 0 {
		t.Error("no text comes from Wikinews")
	}
}

func TestAFileThatLacksTheExcerptIsAnError(t *testing.T) {
	for _, e := range []excerpt{
		{XML: "./p"}, {Encoding: "ebcdic"}, {Row: new(3)}, {Column: "text", Row: new(0)},
		{JSON: []any{"a", 1.0}}, {Lines: []int{5, 6}}, {Chars: []int{9, 12}},
	} {
		if text, err := e.cut([]byte("[\n1]")); err == nil {
			t.Errorf("%+v gives %q", e, text)
		}
	}
}
