package thence_test

import (
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"thence"
	"thence/document"
)

func TestADocumentComesBackFromItsJSON(t *testing.T) {
	const question = "What happened before the café reopened?"
	model, doc := analyze("a", "Zoë's café 🚒 burned down in July 1990. She ran a stall from 1991 to 1995. The café reopened at 09:15 UTC on Monday.")
	var err error
	if doc.Answers, err = model.Answer(t.Context(), doc, question); err != nil {
		t.Fatal(err)
	}
	data, err := json.Marshal(doc)
	if err != nil {
		t.Fatal(err)
	}
	var written strings.Builder
	if err := thence.Write(&written, thence.WriteOptions{Format: "jsonl"}, doc); err != nil || written.String() != string(data)+"\n" {
		t.Errorf("json.Marshal gives\n%s\nand Write\n%s\nerror %v", data, &written, err)
	}
	var back document.Document
	if err := json.Unmarshal(data, &back); err != nil {
		t.Fatal(err)
	}
	alike := cmp.Options{cmpopts.EquateEmpty(), cmpopts.EquateApprox(0, 0.001), cmpopts.IgnoreFields(back, "Links"), cmpopts.IgnoreFields(document.Word{}, "Lemma", "POS", "Tag", "Head", "Rel")}
	if diff := cmp.Diff(*doc, back, alike); diff != "" || len(back.Lines) == 0 {
		t.Errorf("%d lines: %s", len(back.Lines), diff)
	}
	again, err := model.Answer(t.Context(), &back, question)
	if diff := cmp.Diff(doc.Answers, again, alike); diff != "" || err != nil {
		t.Errorf("error %v: %s", err, diff)
	}
}

func TestReadGoesOnAfterABadFile(t *testing.T) {
	dir := t.TempDir()
	for name, content := range map[string]string{"a.docx": "no archive", "b.txt": "It rained.", "c.mp3": "", ".d.txt": "Hidden."} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	var got []string
	for in, err := range thence.Read(t.Context(), thence.ReadOptions{}, dir) {
		if got = append(got, in.Text); (err != nil) != (in.Text == "") || err != nil && !strings.Contains(err.Error(), "a.docx") {
			t.Errorf("%s: error %v", in.ID, err)
		}
	}
	if diff := cmp.Diff([]string{"", "It rained."}, got); diff != "" {
		t.Error(diff)
	}
}

func TestBadOptionsAreNamed(t *testing.T) {
	model, doc := analyze("a", "It rained.")
	read := func(opts thence.ReadOptions) error {
		for _, err := range thence.Read(t.Context(), opts, "examples/fire.txt") {
			return err
		}
		return nil
	}
	_, unanalysed := model.Answer(t.Context(), &document.Document{Timeline: [][]string{{"e1"}}}, "When?")
	for want, err := range map[string]error{
		"unknown input format": read(thence.ReadOptions{Format: "png"}),
		"is not a date":        read(thence.ReadOptions{Date: "soon"}),
		"klingon":              read(thence.ReadOptions{Encoding: "klingon"}),
		"over the limit":       read(thence.ReadOptions{MaxTextBytes: 10}),
		"unknown format":       thence.Write(io.Discard, thence.WriteOptions{Format: "png"}, doc),
		"holds one document":   thence.Write(io.Discard, thence.WriteOptions{Format: "svg"}, doc, doc),
		"worth must be":        thence.Write(io.Discard, thence.WriteOptions{View: thence.View{Worth: "big"}}, doc),
		"is later than":        thence.Write(io.Discard, thence.WriteOptions{View: thence.View{From: "2005", To: "July 2004"}}, doc),
		"not been analysed":    unanalysed,
		"with MaxTextBytes":    read(thence.ReadOptions{MaxTextBytes: 10}),
		"give DateOrder":       read(thence.ReadOptions{Date: "01/02/2024"}),
		"with TextColumn":      read(thence.ReadOptions{Format: "csv"}),
		"is ambiguous":         thence.Write(io.Discard, thence.WriteOptions{View: thence.View{From: "01/02/2024"}}, doc),
	} {
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "--") {
			t.Errorf("got error %v, want %q", err, want)
		}
	}
}

func TestWarningsNameNoFlags(t *testing.T) {
	model, _ := analyze("", "")
	doc, err := model.Analyze(t.Context(), thence.Input{Text: "He left yesterday. She left on 03/04/2020. " + strings.Repeat("and on ", 30), MaxSentenceWords: 40})
	if err != nil || len(doc.Warnings) < 3 {
		t.Fatalf("got %v, error %v", doc, err)
	}
	for _, w := range doc.Warnings {
		if strings.Contains(w.Message, "--") {
			t.Errorf("%s: %s", w.Code, w.Message)
		}
	}
}

func TestABatchWithPinsAndAFailure(t *testing.T) {
	pins, err := thence.ParsePins([]byte(`[{"document": "a", "event": {"quote": "left"}, "date": "July 2024"}, {"document": "z", "remove": {"quote": "x"}}]`))
	if err != nil {
		t.Fatal(err)
	}
	records := strings.NewReader(`{"id": "a", "text": "Smith left."}` + "\n" + `{"id": "b"}` + "\n")
	sources, err := thence.Find(t.Context(), thence.ReadOptions{Pins: pins, Stdin: records}, "-")
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	w, err := thence.NewWriter(&out, thence.WriteOptions{Format: "jsonl", Many: true})
	if err != nil {
		t.Fatal(err)
	}
	for source := range sources {
		in, err := source.Read(t.Context())
		if err != nil {
			err = w.WriteFailure(in, err)
		} else {
			err = w.Write(resultOf(t, in))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	err = w.Close()
	if got := out.String(); err != nil || !strings.Contains(got, `"when":"2024-07"`) || !strings.Contains(got, `{"id":"b","error":"stdin:2: `) || !slices.Equal(pins.Unused(), []string{"z"}) {
		t.Errorf("got %s, unused pins %q, error %v", got, pins.Unused(), err)
	}
}
