package ingest

import (
	"bytes"
	"slices"
	"testing"
	"unicode/utf8"

	"thence/internal/files/ingest/printed"
)

// checkDocument asserts what the pipeline relies on.
func checkDocument(t *testing.T, doc Document) {
	t.Helper()
	if !utf8.ValidString(doc.Text) {
		t.Errorf("the text is not UTF-8: %q", doc.Text)
	}
	for _, e := range doc.Events {
		if e.Start >= e.End || doc.Text[e.Start:e.End] != e.Text || !utf8.ValidString(e.Text) {
			t.Errorf("bad event %+v", e)
		}
	}
	end := 0
	for _, b := range doc.Blocks {
		if b.Start < end || b.Start >= b.End || b.End > len(doc.Text) || b.Kind == "" {
			t.Errorf("bad block %+v in %q", b, doc.Text)
		}
		end = b.End
	}
	if !slices.IsSorted(doc.Pages) || len(doc.Pages) > 0 && slices.Max(doc.Pages) > len(doc.Text) {
		t.Errorf("bad pages %v for %q", doc.Pages, doc.Text)
	}
}

func FuzzRead(f *testing.F) {
	formats := []string{"", "text", "markdown", "html", "eml", "timeml", "jsonl", "json", "csv", "mbox", "slack"}
	for i, seed := range []string{
		gzipped(f, "\xff\xfea\x00"), "a\r\n\fcaf\xe9", "---\ndate: 1\n---\n> *a*", sample(f, "fire.html"), sample(f, "fire.eml"),
		`<TimeML><TEXT><EVENT eid="e1">é</EVENT></TEXT></TimeML>`, `{"text": "é", "events": [{"start": 0, "end": 1}]}`,
		"[\n{\"text\": \"a\"}]", "id;text\n1;\"a\n\"\"b\"\n",
	} {
		f.Add(uint8(i), []byte(seed))
	}
	f.Fuzz(func(t *testing.T, format uint8, data []byte) {
		opts := defaults()
		opts.Format = formats[int(format)%len(formats)]
		// Read would hide a panic.
		for input := range (&Sources{Paths: []string{"-"}, Stdin: bytes.NewReader(data)}).Inputs(t.Context(), opts) {
			if doc, err := input.parse(t.Context()); err == nil {
				checkDocument(t, doc)
			}
		}
	})
}

func FuzzDOCX(f *testing.F) {
	f.Add("<w:tc><w:p><w:r><w:rPr><w:vanish/></w:rPr><w:t>a</w:t></w:r><w:del><w:br/></w:del></w:p></w:tc>")
	f.Fuzz(func(t *testing.T, body string) {
		if doc, err := parse(t.Context(), "docx", []byte(docx(t, body)), DefaultLimits()); err == nil {
			checkDocument(t, doc)
		}
	})
}

func FuzzBrat(f *testing.F) {
	f.Add("Café fell", "T1\tFall 5 7;8 9\tfe l\nE1\tFall:T1\nA1\tClass E1 STATE\nR1\tbefore Arg1:E1 Arg2:T1\n*\tidentity T1 E1")
	f.Fuzz(func(t *testing.T, text, annotations string) {
		if doc, err := parseBrat(decodeText([]byte(text)), annotations); err == nil {
			checkDocument(t, doc)
		}
	})
}

func FuzzPrinted(f *testing.F) {
	f.Add([]byte("\x00\x01\x01\x05\x01\x20\x01\x05\x02\x01\x02\x05\x03\x20\x02\x05\x04\x01\x03\x01"))
	texts := []string{"1", "2", "3", "The", "well-", "known.", "•", "1.", "May", "2020", "A", "-", "Page", "*", "of"}
	f.Fuzz(func(t *testing.T, data []byte) {
		pages := make([]printed.Page, 3)
		for ; len(data) >= 4; data = data[4:] {
			w := printed.Word{Text: texts[int(data[0])%len(texts)], Left: 4 * float64(data[1]), Baseline: 4 * float64(data[2]), Size: 6 + 2*float64(data[3]%8)}
			w.Right, w.Angle = w.Left+w.Size/2*float64(len(w.Text)), 1.57*float64(data[3]/200)
			page := &pages[data[0]/100]
			page.Words = append(page.Words, w)
		}
		doc, err := printed.Read(t.Context(), pages)
		must(t, err)
		checkDocument(t, Document{Text: doc.Text, Blocks: doc.Blocks, Pages: doc.Pages})
	})
}
