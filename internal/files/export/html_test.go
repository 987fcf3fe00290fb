package export

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"

	"thence/internal/page"
)

func viewOf(t *testing.T, opts Options, entries ...Entry) (v page.View) {
	t.Helper()
	_, data, _ := strings.Cut(written(t, "html", opts, entries...), `type="application/json">`)
	data, _, _ = strings.Cut(data, "</script>")
	if err := json.Unmarshal([]byte(data), &v); err != nil {
		t.Fatal(err)
	}
	return v
}

func TestHTMLHasALineForEveryEvent(t *testing.T) {
	v := viewOf(t, Options{Merge: true}, fire(), Entry{ID: "bad", Err: errors.New("no text")}, note())
	got := mapped(v.Lines, func(l page.Line) string {
		return fmt.Sprint(l.Section, "|", l.When, "|", l.Summary, "|", l.Folded, mapped(l.Sources, func(s page.Source) string { return s.Place }))
	})
	want := []string{
		"|before 2024-07-31|She had bought petrol|false [fire.txt:2]",
		"|2024-07|A fire|true [fire.txt:1]",
		"|2024-07|A fire destroyed a depot|false [fire.txt:1]",
		"|2024-09-11 14:05|Police arrested Zoë Hart|false [fire.txt:1 note.pdf p. 2]",
		"|?|Prosecutors said she had bought petrol|true [fire.txt:2]",
		"|2024-10|She will appear in court|false [fire.txt:2]",
		"Did not happen||She did not resist|false [fire.txt:2]",
		"Hypothetical||She could face jail|false [fire.txt:2]",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if arrest := v.Documents[1].Mentions[0]; arrest.Line != 3 {
		t.Errorf("the second document's event has line %d", arrest.Line)
	}
}

func TestHTMLCountsUTF16(t *testing.T) {
	doc := viewOf(t, Options{}, saying("é🚒\u202e🚒")).Documents[0]
	units := utf16.Encode([]rune(doc.Text))
	got := mapped(doc.Mentions, func(m page.Mention) string { return string(utf16.Decode(units[m.Start:m.End])) })
	if diff := cmp.Diff([]string{"é🚒\u2060🚒 x", "x é🚒\u2060🚒"}, got); diff != "" {
		t.Error(diff)
	}
}
