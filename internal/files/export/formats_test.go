package export

import (
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"thence/document"
	"thence/internal/english/segment"
	"thence/internal/files/timeml"
	"thence/internal/schema"
	"thence/internal/solve/chronology"
)

var update = flag.Bool("update", false, "rewrite the expected files in testdata")

func spanOf(text, word string) document.Span {
	start := strings.Index(text, word)
	return document.Span{Start: start, End: start + len(word)}
}

var everything = chronology.Filter{Least: document.Minor}

// lined gives doc its lines. An event with no worth is notable.
func lined(doc *document.Document) Entry {
	for i, e := range doc.Events {
		if e.Worth == "" {
			doc.Events[i].Worth = document.Notable
		}
	}
	doc.Sentences = segment.Split(doc.Text)
	doc.ReadDates()
	doc.Lines = chronology.Lines(doc)
	return Entry{Doc: doc}
}

func fire() Entry {
	const text = "Police arrested Zoë Hart on Wednesday. In July a fire destroyed a depot.\r\n" +
		"Prosecutors said she had bought petrol. She did not resist. She will appear in court in October, and could face jail."
	doc := &document.Document{ID: "fire.txt", Text: text, Date: "2024-09-12"}
	for i, f := range [][]string{
		{"arrested", "Police arrested Zoë Hart", "happened", "2024-09-11", "2024-09-11", ""},
		{"fire", "A fire", "happened", "2024-07-01", "2024-07-31", ""},
		{"destroyed", "A fire destroyed a depot", "happened", "2024-07-01", "2024-07-31", ""},
		{"said", "Prosecutors said she had bought petrol", "happened", "", "2024-09-12", ""},
		{"bought", "She had bought petrol", "happened", "", "2024-07-31", "prosecutors"},
		{"resist", "She did not resist", "negated", "", "", ""},
		{"appear", "She will appear in court", "future", "2024-10-01", "2024-10-31", ""},
		{"face", "She could face jail", "hypothetical", "", "", ""},
	} {
		doc.Events = append(doc.Events, document.Event{
			ID: fmt.Sprint("e", i+1), Span: spanOf(text, f[0]), Text: f[0], Summary: f[1], Class: document.Occurrence,
			Status: document.Status(f[2]), Earliest: f[3], Latest: f[4], AttributedTo: f[5],
		})
	}
	doc.Events[1].Worth, doc.Events[3].Worth = document.Minor, document.Minor
	doc.Times = []document.Time{{ID: "t1", Span: spanOf(text, "Wednesday"), Text: "Wednesday", Type: document.Date, Value: "2024-09-11"}}
	doc.Relations = []document.Relation{
		{From: "e5", To: "e2", Type: document.Before}, {From: "e2", To: "e3", Type: document.StartsWith},
		{From: "t1", To: "e1", Type: document.Includes}, {From: "t0", To: "e7", Type: document.Before},
	}
	doc.Timeline = [][]string{{"e5"}, {"e2", "e3"}, {"e1", "e6"}, {"e4"}, {"e7"}, {"e8"}}
	return lined(doc)
}

// note is a second document, with pages, that reports the arrest too.
func note() Entry {
	const text = "Notes\fZoë Hart was arrested at 14:05."
	return lined(&document.Document{
		ID: "note.pdf", Pages: []int{0, 6}, Text: text, Timeline: [][]string{{"e1"}},
		Events: []document.Event{{
			ID: "e1", Span: spanOf(text, "arrested"), Text: "arrested", Summary: "Zoë Hart was arrested",
			Status: document.Happened, Earliest: "2024-09-11T14:05:00", Latest: "2024-09-11T14:05:59",
		}},
	})
}

func checkFile(t *testing.T, name, got string) {
	t.Helper()
	if *update {
		if err := os.WriteFile("testdata/"+name, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(string(want), got); diff != "" {
		t.Errorf("%s: %s", name, diff)
	}
}

func TestFormats(t *testing.T) {
	for _, f := range formats() {
		if !strings.HasPrefix(f.Name, "json") && f.Name != "html" && f.Name != "tieval" && !f.Binary {
			checkFile(t, "fire"+f.Ext, written(t, f.Name, Options{}, fire()))
		}
	}
	checkFile(t, "empty.ics", written(t, "ics", Options{Filter: chronology.Filter{About: []string{"Ann"}}}, fire()))
	checkFile(t, "merged.txt", written(t, "text", Options{Merge: true, Many: true}, fire(), note()))
	checkFile(t, "narrow.txt", written(t, "text", Options{Many: true, Filter: everything, Width: 50}, fire(), note()))
}

func TestMergedJSON(t *testing.T) {
	out := written(t, "json", Options{Merge: true}, fire(), Entry{ID: "bad", Err: errors.New("no text")}, note())
	var got struct{ Chronology []schema.Line }
	if err := json.Unmarshal([]byte(out), &got); err != nil {
		t.Fatal(err)
	}
	want := schema.Line{
		When: "2024-09-11 14:05", Summary: "Police arrested Zoë Hart", Status: "happened", Worth: "notable",
		Earliest: new("2024-09-11T14:05:00"), Latest: new("2024-09-11T14:05:59"),
		Sources: []schema.Place{
			{Document: "fire.txt", Event: "e1", Start: 7, End: 15, Line: 1, Sentence: "Police arrested Zoë Hart on Wednesday.", Date: "2024-09-12"},
			{Document: "note.pdf", Event: "e1", Start: 19, End: 27, Line: 1, Page: 2, Sentence: "Zoë Hart was arrested at 14:05."},
		},
	}
	if diff := cmp.Diff(want, got.Chronology[2]); diff != "" {
		t.Error(diff)
	}
	if entries, err := ReadJSON(strings.NewReader(out)); err != nil || len(entries) != 3 {
		t.Errorf("read back %d entries, error %v", len(entries), err)
	}
}

func TestNewRefuses(t *testing.T) {
	for _, c := range []struct {
		format string
		opts   Options
		want   string
	}{
		{"pptx", Options{}, `unknown format "pptx": choose from text, json`},
		{"brat", Options{Merge: true}, "format brat cannot merge documents: choose from text, json, csv"},
		{"svg", Options{Many: true}, "format svg holds one document a file"},
	} {
		if _, err := New(c.format, io.Discard, c.opts); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got error %v, want %q", err, c.want)
		}
	}
}

func TestTimeMLReadsBack(t *testing.T) {
	entry := fire()
	file, err := timeml.Parse([]byte(written(t, "timeml", Options{}, entry)))
	if err != nil {
		t.Fatal(err)
	}
	want := []any{"fire.txt", entry.Doc.Date, entry.Doc.Text, entry.Doc.Times, mapped(entry.Doc.Events, func(e document.Event) document.Event {
		return document.Event{ID: e.ID, Span: e.Span, Text: e.Text, Class: e.Class}
	}), []string{"e5 BEFORE e2", "e2 SIMULTANEOUS e3", "t1 INCLUDES e1", "t0 BEFORE e7"}}
	links := mapped(file.Links, func(l timeml.Link) string { return l.From + " " + l.Type + " " + l.To })
	if diff := cmp.Diff(want, []any{file.ID, file.Date, file.Text, file.Times, file.Events, links}, cmpopts.IgnoreFields(document.Time{}, "Interval")); diff != "" {
		t.Error(diff)
	}
}

func TestTimeMLHasTheLinksUnlessAllIsAsked(t *testing.T) {
	entry := fire()
	entry.Doc.Links = []document.Relation{{From: "e1", To: "t0", Type: document.Before}}
	for least, want := range map[document.Worth]int{document.Notable: 1, document.Minor: len(entry.Doc.Relations)} {
		if got := strings.Count(written(t, "timeml", Options{Filter: chronology.Filter{Least: least}}, entry), "<TLINK"); got != want {
			t.Errorf("down to %v there are %d links, want %d", least, got, want)
		}
	}
}

// saying returns a document whose every piece of text is s, with an event and
// a time that overlap.
func saying(s string) Entry {
	text := s + " x " + s
	return lined(&document.Document{
		ID: s, Text: text, Timeline: [][]string{{"e1"}},
		Events: []document.Event{{
			ID: "e1", Span: document.Span{End: len(s) + 2}, Text: s, Summary: s + " and more", AttributedTo: s,
			Status: document.Happened, Earliest: "2024-09-11", Latest: "2024-09-11",
		}},
		Times: []document.Time{{ID: "t1", Span: document.Span{Start: len(s) + 1, End: len(text)}, Text: s}},
	})
}

func FuzzTextStaysText(f *testing.F) {
	for _, seed := range []string{"=1+1", "\x1b[2J\u009b\u202e\a", "<script>a</script>]]>&", "a\r\nb|c\"d\\", strings.Repeat("é🚒", 40)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, s string) {
		if !utf8.ValidString(s) {
			t.Skip("documents are UTF-8")
		}
		out := map[string]string{}
		for _, format := range formats() {
			out[format.Name] = written(t, format.Name, Options{Many: format.Many}, saying(s))
			if format.Binary {
				out[format.Name] = unzipped(t, out[format.Name])
			}
			isObeyed := func(r rune) bool {
				return unicode.IsControl(r) && !strings.ContainsRune("\t\r\n", r) || unicode.Is(unicode.Bidi_Control, r)
			}
			if strings.ContainsFunc(out[format.Name], isObeyed) || !utf8.ValidString(out[format.Name]) {
				t.Errorf("%s has a control character: %q", format.Name, out[format.Name])
			}
		}
		for _, name := range []string{"markdown", "svg", "timeml", "timelinejs", "docx", "xlsx"} {
			if strings.Contains(out[name], "<script") {
				t.Errorf("%s has markup: %s", name, out[name])
			}
		}
		for _, name := range []string{"svg", "timeml"} {
			if err := xml.Unmarshal([]byte(out[name]), new(struct{})); err != nil {
				t.Errorf("%s: %v", name, err)
			}
		}
		records, err := csv.NewReader(strings.NewReader(out["csv"])).ReadAll()
		if err != nil || len(records) != 2 {
			t.Fatalf("csv: %d records, error %v", len(records), err)
		}
		for _, cell := range records[1] {
			if strings.IndexAny(cell, "=+-@") == 0 {
				t.Errorf("csv has the formula %q", cell)
			}
		}
		if back, err := ReadJSON(strings.NewReader(out["json"])); err != nil || back[0].Doc.Times[0] != saying(s).Doc.Times[0] {
			t.Errorf("json does not read back: %v", err)
		}
	})
}

func FuzzReadJSON(f *testing.F) {
	data, _ := schema1(f)
	f.Add(string(data))
	f.Add(`[{"id": "a", "error": "b"}] {"schema": 1, "documents": []}`)
	f.Fuzz(func(t *testing.T, input string) {
		entries, _ := ReadJSON(strings.NewReader(input)) // Whatever is accepted must be fit to write.
		for _, entry := range entries {
			for _, format := range Formats() {
				written(t, format, Options{}, entry)
			}
		}
	})
}
