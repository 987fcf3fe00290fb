package ingest

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// An outcome is what reading one input gave.
type outcome struct {
	Document
	place string
	err   error
}

func defaults() Options { return Options{Limits: DefaultLimits()} }

func readSources(t *testing.T, sources *Sources, opts Options) []outcome {
	t.Helper()
	var all []outcome
	for input := range sources.Inputs(t.Context(), opts) {
		doc, err := input.Read(t.Context())
		all = append(all, outcome{doc, input.Place(), err})
	}
	return all
}

// writeFiles makes an empty folder the current one and puts files in it, given
// as name, content, name, content and so on.
func writeFiles(t *testing.T, files ...string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for i := 0; i < len(files); i += 2 {
		must(t, os.MkdirAll(filepath.Dir(files[i]), 0o777))
		must(t, os.WriteFile(files[i], []byte(files[i+1]), 0o666))
	}
}

// readAll writes files as writeFiles does, and reads the first.
func readAll(t *testing.T, opts Options, files ...string) []outcome {
	t.Helper()
	writeFiles(t, files...)
	return readSources(t, &Sources{Paths: files[:1]}, opts)
}

func readOne(t *testing.T, files ...string) Document {
	t.Helper()
	all := readAll(t, defaults(), files...)
	if len(all) != 1 {
		t.Fatalf("got %d documents, want 1", len(all))
	}
	must(t, all[0].err)
	return all[0].Document
}

// summarise spells each outcome as "id|date|text", or as its error.
func summarise(all []outcome) []string {
	var lines []string
	for _, o := range all {
		if o.err != nil {
			lines = append(lines, o.err.Error())
		} else {
			lines = append(lines, fmt.Sprintf("%s|%s|%s", o.ID, o.Date, o.Text))
		}
	}
	return lines
}

func wantError(t *testing.T, all []outcome, want string) {
	t.Helper()
	if len(all) != 1 || all[0].err == nil || !strings.Contains(all[0].err.Error(), want) {
		t.Errorf("got %.300q, want one error with %q", summarise(all), want)
	}
}

// blocksOf spells each block as its kind, level, page and line, if any, then its text.
func blocksOf(doc Document) []string {
	var blocks []string
	for _, b := range doc.Blocks {
		place := strings.NewReplacer(" h0", "", " p0", "", " l0", "").Replace(fmt.Sprintf(" h%d p%d l%d", b.Level, b.Page, b.Line))
		blocks = append(blocks, fmt.Sprintf("%s%s: %s", b.Kind, place, doc.Text[b.Start:b.End]))
	}
	return blocks
}

func warningCodes(doc Document) string {
	var codes []string
	for _, w := range doc.Warnings {
		codes = append(codes, w.Code)
	}
	return strings.Join(codes, " ")
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func sample(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	must(t, err)
	return string(data)
}

func gzipped(t testing.TB, content string) string {
	t.Helper()
	var buf bytes.Buffer
	w := gzip.NewWriter(&buf)
	_, err := w.Write([]byte(content))
	must(t, err)
	must(t, w.Close())
	return buf.String()
}

// zipped packs files, given as name, content, name, content and so on.
func zipped(t testing.TB, files ...string) string {
	t.Helper()
	var buf bytes.Buffer
	archive := zip.NewWriter(&buf)
	for i := 0; i < len(files); i += 2 {
		w, err := archive.Create(files[i])
		must(t, err)
		_, err = w.Write([]byte(files[i+1]))
		must(t, err)
	}
	must(t, archive.Close())
	return buf.String()
}

func docx(t testing.TB, body string, parts ...string) string {
	t.Helper()
	return zipped(t, append(parts, "word/document.xml", `<w:document xmlns:w="w" xmlns:mc="mc"><w:body>`+body+`</w:body></w:document>`)...)
}
