package tagger

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"thence/document"
	"thence/internal/english/segment"
)

// treeScore is -Inf unless heads are a tree with one root.
func treeScore(scores []float32, heads []int) float64 {
	n, sum, roots := len(heads), 0.0, 0
	for w, h := range heads {
		if h == document.Root {
			h, roots = w, roots+1
		}
		sum += float64(scores[w*n+h])
		for steps := 0; w != document.Root; w, steps = heads[w], steps+1 {
			if steps > n {
				return math.Inf(-1)
			}
		}
	}
	if roots != 1 {
		return math.Inf(-1)
	}
	return sum
}

func bestOfAll(scores []float32, n int, heads []int) float64 {
	if len(heads) == n {
		return treeScore(scores, heads)
	}
	best := math.Inf(-1)
	for h := document.Root; h < n; h++ {
		best = max(best, bestOfAll(scores, n, append(heads, h)))
	}
	return best
}

func TestBestTreeMatchesExhaustiveSearch(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for round := range 600 {
		n := 1 + round%6
		scores := make([]float32, n*n)
		for i := range scores {
			scores[i] = float32(rng.IntN(20)) // whole numbers, so that there are ties
		}
		if got, want := treeScore(scores, bestTree(scores, n)), bestOfAll(scores, n, nil); got != want {
			t.Fatalf("%v: the tree scores %g, and the best %g", scores, got, want)
		}
	}
}

func TestBestTreeIsATreeWhateverTheScores(t *testing.T) {
	rng, n := rand.New(rand.NewPCG(2, 2)), segment.MaxWords
	odd := []float32{0, 1e30, float32(math.NaN()), float32(math.Inf(1)), float32(math.Inf(-1))}
	for round := range 20 {
		scores := make([]float32, n*n)
		for i := range scores {
			if scores[i] = rng.Float32(); round%2 == 0 {
				scores[i] = odd[rng.IntN(len(odd))]
			}
		}
		if heads := bestTree(scores, n); treeScore(make([]float32, n*n), heads) != 0 {
			t.Fatalf("not a tree: %v", heads)
		}
	}
}

func TestLemmas(t *testing.T) {
	var s document.Sentence
	for _, pair := range [][2]string{{"Tries", "try"}, {"flies", "fly"}, {"was", "be"}, {"Was", "be"}, {"teh", "the"}, {"s", "_"}, {"s", "_"}} {
		s = append(s, document.Word{Text: pair[0], Lemma: pair[1]})
	}
	rules := learnLemmaRules([]document.Sentence{s})
	if want := []LemmaRule{{}, {"ies", "y"}, {"was", "be"}}; !slices.Equal(rules, want) {
		t.Fatalf("rules are %v, want %v", rules, want)
	}
	// The rule that scores highest fits only one of these.
	for word, want := range map[string]string{"Cries": "cry", "WAS": "be", "Café’s": "café's"} {
		if got := bestLemma(rules, []float32{1, 2, 3}, word); got != want {
			t.Errorf("the lemma of %q is %q, want %q", word, got, want)
		}
	}
}

func TestALemmaSuitsTheSpellingAndIsAWord(t *testing.T) {
	isWord := func(s string) bool {
		return slices.Contains([]string{"fir", "fire", "focus", "rout", "route", "be"}, s)
	}
	for _, c := range []struct{ word, tag, guess, want string }{
		{"Fired", "VBD", "fir", "fire"},
		{"focused", "VBN", "focuse", "focus"},
		{"routed", "VBD", "route", "route"},
		{"routed", "VBD", "rout", "rout"},
		{"collided", "VBD", "collided", "collide"},
		{"was", "VBD", "be", "be"},
	} {
		if got := checkedLemma(document.Word{Text: c.word, Tag: c.tag}, c.guess, isWord); got != c.want {
			t.Errorf("%s, guessed as %s, has the lemma %q, want %q", c.word, c.guess, got, c.want)
		}
	}
}

func TestMentions(t *testing.T) {
	s := segment.Split("fell last May June then noon")[0]
	events, times := Mentions(s, []Mark{
		{IsEvent: true, Class: document.State},
		{Time: document.Date, StartsTime: true}, {Time: document.Date, IsEvent: true},
		{Time: document.Date, StartsTime: true},
		{},
		{Time: document.TimeOfDay},
	})
	span := func(start, end int) document.Span { return document.Span{Start: start, End: end} }
	if diff := cmp.Diff([]document.Event{{Span: span(0, 4), Class: document.State}}, events); diff != "" {
		t.Error(diff)
	}
	want := []document.Time{{Span: span(5, 13), Type: document.Date}, {Span: span(14, 18), Type: document.Date}, {Span: span(24, 28), Type: document.TimeOfDay}}
	if diff := cmp.Diff(want, times); diff != "" {
		t.Error(diff)
	}
}

func TestANegatedVerbIsAlwaysAnEvent(t *testing.T) {
	s := segment.Split("never came , left")[0]
	s[0].Lemma, s[0].Head, s[1].POS, s[3].POS = "never", 1, "VERB", "VERB"
	if events, _ := Mentions(s, make([]Mark, len(s))); len(events) != 1 || events[0].Span != s[1].Span {
		t.Errorf("the events are %v, want only the second word", events)
	}
}
