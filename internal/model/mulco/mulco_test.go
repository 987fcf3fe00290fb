package mulco

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"thence/document"
	"thence/internal/english/segment"
	"thence/internal/nn"
)

const width = 6

var (
	small  = Config{Method: CoDistillation, GraphNetwork: "rgat", GraphSize: 5, GraphLayers: 2, Hidden: 16, Interaction: 3, Schemes: []Scheme{{Name: "order", Labels: []string{"before", "after"}}}}
	approx = cmpopts.EquateApprox(1e-5, 1e-6)
)

// sample has words 0-4 and 5-8. Its entities are the creation time (0), the
// events fell (1) and rose (2), and the times May (3) and today (4).
func sample() Passage {
	const text = "It fell in May. It rose today."
	sentences := segment.Split(text)
	for i, heads := range [][]int{{1, document.Root, 3, 1, 1}, {1, document.Root, 1, 1}} {
		for w, head := range heads {
			sentences[i][w].Head = head
		}
	}
	span := func(word string) document.Span {
		return document.Span{Start: strings.Index(text, word), End: strings.Index(text, word) + len(word)}
	}
	today := Days{100, 100, true}
	return Passage{
		Sentences: sentences, Created: today,
		Events: []document.Event{{ID: "e1", Span: span("fell")}, {ID: "e2", Span: span("rose")}},
		Times:  []Time{{"t1", span("May"), Days{10, 40, true}}, {"t2", span("today"), today}},
	}
}

func TestGraphs(t *testing.T) {
	g := NewGraphs([]Passage{sample()})
	for name, c := range map[string]struct{ got, want []edge }{
		"document to sentence": {g.syntactic.edges[documentToSentence], []edge{{11, 9}, {11, 10}}},
		"next sentence":        {g.syntactic.edges[nextSentence], []edge{{9, 10}}},
		"next word":            {g.syntactic.edges[nextWord], []edge{{0, 1}, {1, 2}, {2, 3}, {3, 4}, {5, 6}, {6, 7}, {7, 8}}},
		"dependency":           {g.syntactic.edges[dependency][:4], []edge{{1, 0}, {0, 1}, {3, 2}, {2, 3}}},
		"after, creation":      {g.time.edges[withCreation+after], []edge{{0, 3}}},
		"before, creation":     {g.time.edges[withCreation+before], []edge{{3, 0}}},
		"simultaneous":         {g.time.edges[withCreation+simultaneous], []edge{{0, 4}, {4, 0}}},
		"before, times":        {g.time.edges[betweenTimes+before], []edge{{3, 4}}},
		"time to event":        {g.time.edges[timeToEvent], []edge{{3, 1}, {4, 2}}},
	} {
		if !slices.Equal(c.got, c.want) {
			t.Errorf("%s: edges are %v, want %v", name, c.got, c.want)
		}
	}
	pair, _, _ := g.Pair(0, "e1", "t1")
	for hops, want := range map[int][]int{1: {0, 1, 2, 3, 4, 9}, 2: {0, 1, 2, 3, 4, 9, 10, 11}} {
		if got := g.syntactic.neighbourhoods([]Pair{pair}, hops)[0]; !slices.Equal(got, want) {
			t.Errorf("within %d hops lie %v, want %v", hops, got, want)
		}
	}
}

func TestPairsAreAlwaysPutOneWayRound(t *testing.T) {
	g := NewGraphs([]Passage{sample()})
	for ids, want := range map[[2]string]Pair{{"e1", "e2"}: {1, 2}, {"e2", "t1"}: {2, 3}, {"e2", "t0"}: {2, 0}, {"t1", "t0"}: {3, 0}} {
		for i := range 2 {
			if got, turned, ok := g.Pair(0, ids[i], ids[1-i]); got != want || turned != (i == 1) || !ok {
				t.Errorf("%s and %s gave %v, turned %t; want %v", ids[i], ids[1-i], got, turned, want)
			}
		}
	}
}

func TestPassagesInOneBatchDoNotAffectEachOther(t *testing.T) {
	b := new(nn.Params).Random(2)
	m, words := New(b, small, width), b.Matrix("words", 18, width, 1)
	last := func(words *nn.Tensor, passages ...Passage) []float32 {
		tape, g := nn.NewTape(nn.Mode{}), NewGraphs(passages)
		pair, _, _ := g.Pair(len(passages)-1, "e2", "e1")
		return m.Logits(tape, m.Relate(tape, m.Read(tape, Words{words, words}, g, []Pair{pair}, 0), []Pair{pair}), 0).Data
	}
	alone := last(nn.Constant(9, width, words.Data[9*width:]), sample())
	if diff := cmp.Diff(alone, last(words, sample(), sample()), approx); diff != "" {
		t.Error(diff)
	}
}
