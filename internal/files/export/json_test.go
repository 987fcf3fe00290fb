package export

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"thence/document"
)

// written returns the entries as the format writes them.
func written(t testing.TB, format string, opts Options, entries ...Entry) string {
	t.Helper()
	var buf bytes.Buffer
	w, err := New(format, &buf, opts)
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		if err := w.Write(entry); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return buf.String()
}

func schema1(t testing.TB) ([]byte, Entry) {
	t.Helper()
	data, err := os.ReadFile("testdata/schema1.json")
	if err != nil {
		t.Fatal(err)
	}
	entries, err := ReadJSON(bytes.NewReader(data))
	if err != nil || len(entries) != 1 {
		t.Fatalf("got %d entries, error %v", len(entries), err)
	}
	return data, entries[0]
}

func TestSchema1StillOpens(t *testing.T) {
	_, entry := schema1(t)
	doc := entry.Doc
	slice := func(s document.Span) string { return doc.Text[s.Start:s.End] }
	got := []string{
		slice(doc.Events[0].Span), slice(doc.Events[1].Span), slice(doc.Times[0].Span),
		slice(doc.Warnings[0].Span), doc.Text[doc.Pages[1]:], doc.Lines[1].Sources[0].Sentence,
	}
	if diff := cmp.Diff([]string{"left", "return", "Monday", "Monday", "She did not return.", "She did not return."}, got); diff != "" {
		t.Error(diff)
	}
}

func TestJSONIsWrittenAsTheSampleIs(t *testing.T) {
	data, entry := schema1(t)
	for _, format := range []string{"json", "jsonl"} {
		var want, got any
		out := written(t, format, Options{}, entry)
		if err := errors.Join(json.Unmarshal(data, &want), json.Unmarshal([]byte(out), &got)); err != nil {
			t.Fatal(err)
		}
		isNew := func(key string, _ any) bool {
			return slices.Contains([]string{"chronology", "worth", "entities", "sentences"}, key)
		}
		if diff := cmp.Diff(want, got, cmpopts.IgnoreMapEntries(isNew)); diff != "" {
			t.Errorf("%s: %s", format, diff)
		}
	}
}

func TestJSONLOfEmptyAndFailedRecords(t *testing.T) {
	got := written(t, "jsonl", Options{Many: true},
		Entry{Doc: &document.Document{ID: "a", Text: "<\x1b\u009b\u202e>"}}, Entry{ID: "b", Err: errors.New("no text")})
	want := `{"schema":1,"id":"a","text":"<\u001b\u009b\u202e>","date":null,"events":[],"times":[],"relations":[],"timeline":[],"chronology":[]}
{"id":"b","error":"no text"}
`
	if got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestManyDocumentsReadBack(t *testing.T) {
	_, entry := schema1(t)
	for _, format := range []string{"json", "jsonl"} {
		out := written(t, format, Options{Many: true}, entry, Entry{ID: "b", Err: errors.New("no text")})
		got, err := ReadJSON(strings.NewReader(out))
		if err != nil || len(got) != 2 || got[1].ID != "b" || got[1].Err.Error() != "no text" {
			t.Fatalf("%s: got %v, error %v", format, got, err)
		}
		if diff := cmp.Diff(entry, got[0], cmpopts.EquateEmpty()); diff != "" {
			t.Errorf("%s: %s", format, diff)
		}
	}
	if got := written(t, "json", Options{Many: true}); got != "[]\n" {
		t.Errorf("no documents: got %q", got)
	}
}

func TestReadJSONRefuses(t *testing.T) {
	for input, want := range map[string]string{
		`{"schema": 2, "events": "changed"}`: "document 1: schema 2 is newer than schema 1",
		`{"text": "a record"}`:               `no "schema" field`,
		`{"schema": 1} {"schema":`:           "document 2: unexpected EOF",
		`{"schema": 1, "text": "é", "events": [{"id": "e1", "start": 0, "end": 2}]}`: "e1: offsets 0 to 2 are not within the text's 1 characters",
	} {
		if _, err := ReadJSON(strings.NewReader(input)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got error %v, want %q", input, err, want)
		}
	}
}

func TestANumericIDStaysANumber(t *testing.T) {
	const line = `{"id":12345678901234567890,"error":"bad"}` + "\n"
	entries, err := ReadJSON(strings.NewReader(line))
	if err != nil {
		t.Fatal(err)
	}
	if got := written(t, "jsonl", Options{}, entries...); got != line {
		t.Errorf("got %s", got)
	}
}
