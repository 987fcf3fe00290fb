package corpus

import (
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"thence/document"
	"thence/internal/model/relation"
)

const smallNarratives = `
# news-1 2024-09-12

She [said|2|R] it [burned|1] [sic].

# Notes
They [fled|1] to [hide|?|I].
# news-2 2024-09-13
Calm.`

func keepAll(string) bool { return true }

func TestParseNarratives(t *testing.T) {
	event := func(id string, start int, text string, class document.EventClass) document.Event {
		return document.Event{ID: id, Span: document.Span{Start: start, End: start + len(text)}, Text: text, Class: class}
	}
	link := func(from, to string, label relation.Label) Link {
		return Link{from, to, relation.SchemeStart, label, []string{"news-1", from, to}}
	}
	want := []*Document{{
		ID: "news-1", Date: "2024-09-12", Text: "She said it burned [sic].\n\n# Notes\nThey fled to hide.", HasEvents: true,
		Events: []document.Event{
			event("e1", 4, "said", document.Reporting), event("e2", 12, "burned", document.Occurrence),
			event("e3", 40, "fled", document.Occurrence), event("e4", 48, "hide", document.IntensionalAction),
		},
		Links: []Link{link("e1", "e2", relation.After), link("e1", "e3", relation.After), link("e2", "e3", relation.Simultaneous)},
	}, {ID: "news-2", Date: "2024-09-13", Text: "Calm.", HasEvents: true}}
	got, err := parseNarratives(smallNarratives, keepAll)
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("error %v; (-want +got):\n%s", err, diff)
	}
}

func TestNarrativeErrors(t *testing.T) {
	for text, want := range map[string]string{
		"It [fell|1].":                       "1: text before the first line",
		"\n# a-1 2024-02-30\nIt [fell|1].":   "2: a-1: parsing time",
		"# a-1 2024-02-03\nIt [fell|1|Z] in": "1: a-1: unknown class in [fell|1|Z]",
	} {
		if _, err := parseNarratives(text, keepAll); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestBuiltInNarratives(t *testing.T) {
	mistyped := regexp.MustCompile(`\[[^\[\]\s]*\||\|[^\[\]\s]*\]|(?m)^# \S+-\d+ `)
	seen := map[string]bool{}
	for _, split := range []string{Train, Dev} {
		for _, doc := range mustLoad(t, "", "narratives", split).Documents {
			checkSpans(t, doc)
			if seen[doc.ID] || seen[doc.Text] {
				t.Errorf("%s repeats an id or a text", doc.ID)
			}
			seen[doc.ID], seen[doc.Text] = true, true
			if strings.HasSuffix(doc.ID, "0") != (split == Dev) {
				t.Errorf("%s is in %s", doc.ID, split)
			}
			if left := mistyped.FindString(doc.Text); left != "" {
				t.Errorf("%s has a mistyped mark or header at %q", doc.ID, left)
			}
		}
	}
}

func FuzzParseNarratives(f *testing.F) {
	f.Add(smallNarratives)
	f.Fuzz(func(t *testing.T, data string) {
		docs, _ := parseNarratives(data, keepAll)
		for _, doc := range docs {
			checkSpans(t, doc)
		}
	})
}
