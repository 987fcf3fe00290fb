package corpus

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"thence/document"
	"thence/internal/model/relation"
)

func dataDir(t *testing.T) string {
	t.Helper()
	dir := os.Getenv("THENCE_DATA")
	if dir == "" {
		t.Skip("set THENCE_DATA to the folder of corpora")
	}
	return dir
}

// loaded keeps the real corpora for all tests, none of which may change them.
var loaded = map[string]*Set{}

func load(t *testing.T, name, split string) *Set {
	t.Helper()
	key := name + " " + split
	if dir := dataDir(t); loaded[key] == nil {
		loaded[key] = mustLoad(t, dir, name, split)
	}
	return loaded[key]
}

func loadAll(t *testing.T) []*Set {
	t.Helper()
	var sets []*Set
	for _, source := range sources() {
		for _, split := range source.splits {
			sets = append(sets, load(t, source.name, split))
		}
	}
	return sets
}

type census struct{ Documents, Sentences, Words, Events, Times, Links, Skipped int }

func takeCensus(sets ...*Set) census {
	var c census
	for _, set := range sets {
		c.Skipped += len(set.Skipped)
		for _, doc := range set.Documents {
			c.Documents++
			c.Sentences += len(doc.Sentences)
			c.Events += len(doc.Events)
			c.Times += len(doc.Times)
			c.Links += len(doc.Links)
			for _, s := range doc.Sentences {
				c.Words += len(s)
			}
		}
	}
	return c
}

// The published counts of times include one creation time a document.
func TestPublishedCounts(t *testing.T) {
	for _, c := range []struct {
		name, splits string
		want         census
	}{
		{"ewt", Train, census{Documents: 540, Sentences: 12544, Words: 204577}},
		{"ewt", Dev, census{Documents: 318, Sentences: 2001, Words: 25147}},
		{"ewt", Test, census{Documents: 316, Sentences: 2077, Words: 25094}},
		{"pud", Test, census{Documents: 397, Sentences: 1000, Words: 21180}},
		{"tempeval3", Train, census{Documents: 220, Events: 9994, Times: 1630, Links: 10029, Skipped: 1}},
		{"tempeval3", Dev, census{Documents: 22 + 5, Events: 824, Times: 144, Links: 834}},
		{"tempeval3", Test, census{Documents: 20, Events: 746, Times: 158 - 20, Links: 937 - 1, Skipped: 1}},
		{"silver", Train, census{Documents: 2452, Events: 81329, Times: 15191 - 2452, Links: 112911 - 218, Skipped: 218}},
		{"wikiwars", "train dev", census{Documents: 16, Times: 2155 - 16}},
		{"wikiwars", Test, census{Documents: 6, Times: 503 - 6}},
	} {
		var sets []*Set
		for split := range strings.FieldsSeq(c.splits) {
			sets = append(sets, load(t, c.name, split))
		}
		if got := takeCensus(sets...); got != c.want {
			t.Errorf("%s %s:\n got %+v\nwant %+v", c.name, c.splits, got, c.want)
		}
	}
}

func TestPublishedPairCounts(t *testing.T) {
	for _, c := range []struct {
		name, split               string
		documents, links, skipped int
		eventPairs                []int // for each of Labels, where published
	}{
		{"tbdense", Train, 22, 4032 + 2469 + 326, 0, []int{808, 674, 206, 273, 59, 2012}},
		{"tbdense", Dev, 5, 629 + 292 + 28, 0, []int{156, 172, 14, 21, 12, 254}},
		{"tbdense", Test, 9, 1427 + 734 + 70, 0, []int{384, 274, 56, 53, 22, 638}},
		{"matres", Train, 255 - 22, 6336 + 6404 - 606 - 4, 4, nil},
		{"matres", Dev, 22, 606, 0, nil},
		{"matres", Test, 20, 837, 0, []int{424, 269, 31, 113}},
		{"tddman", Train, 21, 4000 - 13, 13, nil},
		{"tddman", Dev, 4, 650, 0, nil},
		{"tddman", Test, 9, 1500, 0, []int{401, 188, 572, 293, 46}},
		{"tddauto", Train, 22, 32607, 0, nil},
		{"tddauto", Dev, 5, 1435, 0, nil},
		{"tddauto", Test, 9, 4258, 0, []int{1377, 1190, 487, 515, 689}},
	} {
		set := load(t, c.name, c.split)
		if got := takeCensus(set); got.Documents != c.documents || got.Links != c.links || got.Skipped != c.skipped {
			t.Errorf("%s %s: got %+v, want %d documents, %d links, %d skipped", c.name, c.split, got, c.documents, c.links, c.skipped)
		}
		labels := relation.Labels(set.Scheme)
		pairs := make([]int, len(labels))
		for _, doc := range set.Documents {
			for _, link := range doc.Links {
				if link.JoinsEvents() {
					pairs[slices.Index(labels, link.Label)]++
				}
			}
		}
		if c.eventPairs != nil && !slices.Equal(pairs, c.eventPairs) {
			t.Errorf("%s %s: pairs by label %v, want %v", c.name, c.split, pairs, c.eventPairs)
		}
	}
}

// The rows of MATRES name their verbs, which shows that instance ids lead to the right events.
func TestMATRESVerbsAreTheLinkedEvents(t *testing.T) {
	for _, split := range []string{Train, Dev, Test} {
		for _, doc := range load(t, "matres", split).Documents {
			words := map[string]string{}
			for _, e := range doc.Events {
				words[e.ID] = e.Text
			}
			for _, link := range doc.Links {
				if words[link.From] != link.Row[1] || words[link.To] != link.Row[2] {
					t.Fatalf("row %q links %q and %q", link.Row, words[link.From], words[link.To])
				}
			}
		}
	}
}

func TestGoldPredictionsReproduceTheLabelFile(t *testing.T) {
	for name, file := range map[string]string{
		"matres":  "matres/platinum.txt",
		"tddman":  "tddiscourse/TDDMan/TDDManTest.tsv",
		"tddauto": "tddiscourse/TDDAuto/TDDAutoTest.tsv",
	} {
		var out bytes.Buffer
		if err := load(t, name, Test).WritePredictions(&out, goldLabel); err != nil {
			t.Fatal(err)
		}
		if !cmp.Equal(parseList(readFile(t, dataDir(t), file)), parseList(out.String())) {
			t.Errorf("%s: the rows differ from those of %s", name, file)
		}
	}
}

func TestSpansIndexTheText(t *testing.T) {
	for _, set := range loadAll(t) {
		for _, doc := range set.Documents {
			checkSpans(t, doc)
		}
	}
}

// checkSpans requires each layer of doc to be in text order and at its offsets.
func checkSpans(t *testing.T, doc *Document) {
	t.Helper()
	end := 0
	check := func(span document.Span, text string) {
		if span.Start < end || span.Start >= span.End || doc.Text[span.Start:span.End] != text {
			t.Fatalf("%s: %q is not at %v, after %d", doc.ID, text, span, end)
		}
		end = span.End
	}
	for _, e := range doc.Events {
		check(e.Span, e.Text)
	}
	end = 0
	for _, x := range doc.Times {
		check(x.Span, x.Text)
	}
	end = 0
	for _, sentence := range doc.Sentences {
		for _, w := range sentence {
			check(w.Span, w.Text)
			if w.Head < document.Root || w.Head >= len(sentence) {
				t.Fatalf("%s: %q has head %d", doc.ID, w.Text, w.Head)
			}
		}
	}
}
