package ingest

import (
	"fmt"
	"strings"
	"testing"
)

func TestLimits(t *testing.T) {
	opts := Options{Limits: Limits{Text: 100, File: 5 * kilobyte, Nesting: 8, Events: 1}}
	const text, file, nesting = "100 bytes (raise it with --max-text-size)", "5 kB (raise it with --max-file-size)", "8 levels (raise it with --max-nesting)"
	long := strings.Repeat("a", 101)
	mail := ""
	for i := range 9 {
		mail += fmt.Sprintf("Content-Type: multipart/mixed; boundary=b%d\n\n--b%[1]d\n", i)
	}
	for _, c := range []struct{ name, content, want string }{
		{"a.txt", long, text},
		{"a.md", long, text},
		{"a.html", "<p>" + long, text},
		{"a.csv", "text\n" + long, text},
		{"a.jsonl", `{"text": "` + long + `"}`, text},
		{"a.docx", docx(t, "<w:r><w:t>"+long+"</w:t></w:r>"), text},
		{"a.html.gz", gzipped(t, strings.Repeat("<p>", 2000)), file},
		{"a.docx", docx(t, strings.Repeat("<w:p/>", 2000)), file},
		{"a.html", strings.Repeat("<div>", 9), nesting},
		{"a.html", strings.Repeat("<div>", 900), "the nesting is over the limit"},
		{"a.md", strings.Repeat("> ", 9) + "x", nesting},
		{"a.tml", "<TimeML>" + strings.Repeat("<s>", 9), nesting},
		{"a.docx", docx(t, strings.Repeat("<w:p>", 9)), nesting},
		{"a.eml", mail + "\nx\n", nesting},
		{"a.jsonl", `{"text": "ab", "events": [{"start": 0, "end": 1}, {"start": 1, "end": 2}]}`, "1 (raise it with --max-events)"},
	} {
		t.Run(c.name, func(t *testing.T) { wantError(t, readAll(t, opts, c.name, c.content), c.want) })
	}
	equal(t, summarise(readAll(t, opts, "a.txt", long[1:])), []string{"a.txt||" + long[1:]})
}

func TestMarkdownMarks(t *testing.T) {
	wantError(t, readAll(t, defaults(), "a.md", strings.Repeat("[a](", 10_000+1)), "over the limit of 10000 Markdown marks")
	equal(t, strings.Count(readOne(t, "a.md", strings.Repeat("- **a**\n", 10_000)).Text, "a"), 10_000)
}

type endless byte

func (e endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = byte(e)
	}
	return len(p), nil
}

func TestEndlessInputIsRefusedEarly(t *testing.T) {
	for _, format := range []string{"text", "html", "jsonl", "json", "csv"} {
		stdin := &countingReader{r: endless('1')}
		opts := Options{Format: format, Limits: Limits{Text: kilobyte, File: 2 * megabyte, Nesting: 9, Events: 9}}
		for input := range (&Sources{Paths: []string{"-"}, Stdin: stdin}).Inputs(t.Context(), opts) {
			_, err := input.Read(t.Context())
			wantError(t, []outcome{{err: err}}, "over the limit")
			break
		}
		if stdin.bytes > 3_000_000 {
			t.Errorf("%s: read %d bytes", format, stdin.bytes)
		}
	}
}

func TestOverlongRecordDoesNotStopTheRest(t *testing.T) {
	opts := defaults()
	opts.Limits.Text, opts.Limits.File = 10, 1000
	got := readAll(t, opts, "a.jsonl", `{"text": "`+strings.Repeat("a", 2_000_000)+`"}`+"\n"+`{"text": "b"}`)
	equal(t, summarise(got), []string{
		"a.jsonl:1: the text is over the limit of 10 bytes (raise it with --max-text-size)", "a.jsonl:2||b",
	})
}

func TestSize(t *testing.T) {
	for text, want := range map[string]Size{
		"100": 100, "100 bytes": 100, "500kB": 500_000, "1.5 MB": 1_500_000, "2g": 2e9, "1MiB": 1 << 20,
		"": 0, "0": 0, "-1MB": 0, "1mk": 0, "NaN": 0, "1e30": 0,
	} {
		var got Size
		if err := got.Set(text); got != want || (err != nil) != (want == 0) {
			t.Errorf("Set(%q) gave %d, %v; want %d", text, got, err, want)
		}
	}
}
