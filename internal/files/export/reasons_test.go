package export

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"thence/document"
	"thence/internal/solve/chronology"
)

func explained() Entry {
	entry := fire()
	doc := entry.Doc
	bought := &doc.Events[4]
	bought.EndEarliest, bought.EndLatest = "2024-07-31", "2024-07-31"
	bought.Reasons = []document.Reason{
		{Basis: document.ByModel, Text: "By the model, it starts before “fire”.", Confidence: 0.934, Mentions: []string{"e2"}, Span: spanOf(doc.Text, "In July a fire destroyed a depot.")},
		{Basis: document.ByPin, Text: "A pin <says> so.", Confidence: 1},
	}
	doc.Warnings = []document.Warning{{Code: "conflicting_order", Message: "the text says both", Span: bought.Span}}
	return lined(doc)
}

func show(t *testing.T, format string, opts Options, entries ...Entry) string {
	t.Helper()
	var out strings.Builder
	w, err := New(format, &out, opts)
	for _, entry := range entries {
		if err == nil {
			err = w.Write(entry)
		}
	}
	if err != nil || w.Close() != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestReasonsAreShown(t *testing.T) {
	opts := Options{Filter: chronology.Filter{About: []string{"petrol"}}}
	for format, want := range map[string]string{
		"text": `before 2024-07-31  She had bought petrol  (until 2024-07-31, the text conflicts, according to prosecutors)
    - By the model, it starts before “fire”. Confidence 0.93. See “In July a fire destroyed a depot.”
    - A pin <says> so.
    - Warning: the text says both.

5 lines that are not about petrol are not shown.
1 minor line is not shown.
`,
		"markdown": `| When | What | Notes | Why |
|---|---|---|---|
| before 2024-07-31 | She had bought petrol | until 2024-07-31, the text conflicts, according to prosecutors | ` +
			`By the model, it starts before “fire”. Confidence 0.93. See “In July a fire destroyed a depot.”<br>A pin &lt;says\> so.<br>Warning: the text says both. |

5 lines that are not about petrol are not shown. 1 minor line is not shown.
`,
	} {
		if diff := cmp.Diff(want, show(t, format, opts, explained())); diff != "" {
			t.Errorf("%s:\n%s", format, diff)
		}
	}
}

func TestReasonsAndEndsAreReadBack(t *testing.T) {
	entries, err := ReadJSON(strings.NewReader(show(t, "json", Options{}, explained())))
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(explained().Doc.Events, entries[0].Doc.Events); diff != "" {
		t.Error(diff)
	}
}

func TestAFilterNarrowsAMergeButNoDocument(t *testing.T) {
	opts := Options{Filter: chronology.Filter{About: []string{"police"}}}
	if show(t, "json", opts, fire()) != show(t, "json", Options{}, fire()) {
		t.Error("JSON was narrowed")
	}
	opts.Merge = true
	const want = "2024-09-11 14:05  Police arrested Zoë Hart  [fire.txt:1, note.pdf p. 2]\n\n5 lines that are not about police are not shown.\n"
	if got := show(t, "text", opts, fire(), note()); got != want {
		t.Errorf("got %q", got)
	}
}
