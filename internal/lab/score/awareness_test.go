package score

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"thence/document"
	"thence/internal/files/timeml"
)

// links reads "e1 BEFORE e2, e2 INCLUDES t1".
func links(text string) (all []timeml.Link) {
	for f := range slices.Chunk(strings.Fields(strings.ReplaceAll(text, ",", "")), 3) {
		all = append(all, timeml.Link{From: f[0], Type: f[1], To: f[2]})
	}
	return all
}

// reference/make_awareness.py writes the cases.
func TestAwarenessAgreesWithTieval(t *testing.T) {
	data, err := os.ReadFile("testdata/awareness.jsonl")
	if err != nil || len(data) == 0 {
		t.Fatal("no cases:", err)
	}
	for line := range strings.Lines(string(data)) {
		var c struct {
			Gold, Predicted string
			Want            Tally
		}
		if err := json.Unmarshal([]byte(line), &c); err != nil {
			t.Fatal(err)
		}
		if got := Awareness(links(c.Gold), links(c.Predicted)); got != c.Want {
			t.Errorf("got %+v for %s", got, line)
		}
	}
}

func TestAwareness(t *testing.T) {
	for name, c := range map[string]struct {
		gold, predicted string
		want            Tally
	}{
		"nothing predicted":            {"a BEFORE b", "", Tally{0, 0, 0, 1}},
		"a consequence is precise":     {"a BEFORE b, b BEFORE c", "c AFTER a", Tally{1, 1, 0, 2}},
		"and earns nothing once said":  {"a BEFORE b, b BEFORE c", "a BEFORE b, b BEFORE c, a BEFORE c", Tally{2, 2, 2, 2}},
		"meeting is not being before":  {"a IBEFORE b", "a BEFORE b", Tally{0, 1, 0, 1}},
		"a contradiction can be met":   {"a BEFORE b, a AFTER b", "b BEFORE a", Tally{1, 1, 1, 2}},
		"but entails nothing":          {"a BEFORE b, a AFTER b, a BEFORE c", "b BEFORE c", Tally{0, 1, 0, 3}},
		"not even the half that holds": {"a ENDS c, b ENDS c, a INCLUDES b", "b ENDS a", Tally{0, 1, 0, 3}},
		"no event is before itself":    {"a BEFORE a, a BEFORE b", "a BEFORE b", Tally{1, 1, 1, 2}},
		"a link that says nothing":     {"a IDENTITY a", "", Tally{}},
	} {
		if got := Awareness(links(c.gold), links(c.predicted)); got != c.want {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}

func TestAlign(t *testing.T) {
	at := func(start int) document.Span { return document.Span{Start: start, End: start + 4} }
	gold := &document.Document{
		Events: []document.Event{{ID: "e1", Span: at(10)}, {ID: "e7", Span: at(20)}},
		Times:  []document.Time{{ID: "t5", Span: at(30)}},
	}
	predicted := &document.Document{
		Events: []document.Event{{ID: "e1", Span: at(0)}, {ID: "e2", Span: at(20)}},
		Times:  []document.Time{{ID: "t1", Span: at(32)}},
	}
	id := Align(gold, predicted)
	if got := []string{id("e2"), id("t1"), id("t0"), id("e1")}; !slices.Equal(got[:3], []string{"e7", "t5", "t0"}) || got[3] == "e1" {
		t.Errorf("got %v", got)
	}
}
