package mulco

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"thence/document"
	"thence/internal/nn"
	"thence/internal/segment"
	"thence/internal/syntax"
)

const width = 6

var (
	small  = Config{GraphSize: 5, GraphLayers: 2, Hidden: 16, Interaction: 3, Schemes: []Scheme{{"order", []string{"before", "after"}}}}
	approx = cmpopts.EquateApprox(1e-5, 1e-6)
)

// sample has words 0-4 and 5-8. Its entities are the creation time (0), the
// events fell (1) and rose (2), and the times May (3) and today (4).
func sample() Passage {
	const text = "It fell in May. It rose today."
	sentences := segment.Split(text)
	for i, heads := range [][]int{{1, syntax.Root, 3, 1, 1}, {1, syntax.Root, 1, 1}} {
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

func TestSATPoolsNodesAndThenLayers(t *testing.T) {
	// With no queries attention is even, and with identities SAT is the mean.
	one, zero := nn.Linear{Weight: nn.Constant(1, 1, []float32{1})}, nn.Linear{Weight: nn.Constant(1, 1, []float32{0})}
	layers := []*nn.Tensor{nn.Constant(3, 1, []float32{1, 2, 6}), nn.Constant(3, 1, []float32{10, 20, 60})}
	m := multiScale{overNodes: sat{zero, one, one}, overLayers: sat{zero, one, one}, project: one}
	if diff := cmp.Diff([]float32{8.25, 33}, m.forward(nn.NewTape(nn.Mode{}), layers, [][]int{{0, 1}, {2}}).Data, approx); diff != "" {
		t.Error(diff)
	}
	// Row 0 attends evenly, and row 1 gives itself the weight e/(1+e).
	got := sat{one, one, one}.forward(nn.NewTape(nn.Mode{}), nn.Constant(2, 1, []float32{0, 1}), []int{2}).Data
	if diff := cmp.Diff([]float32{(0.5 + math.E/(1+math.E)) / 2}, got, approx); diff != "" {
		t.Error(diff)
	}
}

func TestRGATFollowsItsEquation(t *testing.T) {
	b := new(nn.Params).Random(1)
	g := &NewGraphs([]Passage{sample()}).time
	layer, x := newRGAT(b, width, 3, timeTypes), b.Matrix("x", g.nodes, width, 1)
	copy(layer.b.Data, []float32{1, 2, 3})
	times := func(w nn.Linear, v []float32) []float32 {
		y := make([]float32, w.Weight.Rows)
		for i := range y {
			for j := range v {
				y[i] += w.Weight.Row(i)[j] * v[j]
			}
		}
		return y
	}
	want, sums := make([]float32, g.nodes*3), make([]float32, g.nodes)
	for r, edges := range g.edges {
		for _, e := range edges {
			message := times(layer.w[r], x.Row(e.from))
			s := times(layer.q, times(layer.w[r], x.Row(e.to)))[0] + times(layer.k, message)[0]
			weight := float32(math.Exp(float64(max(s, 0.2*s))))
			sums[e.to] += weight
			for j, v := range message {
				want[e.to*3+j] += weight * v
			}
		}
	}
	for i := range want {
		want[i] = want[i]/sums[i/3] + layer.b.Data[i%3]
	}
	if diff := cmp.Diff(want, layer.forward(nn.NewTape(nn.Mode{}), x, g).Data, approx); diff != "" {
		t.Error(diff)
	}
}

func TestPassagesInOneBatchDoNotAffectEachOther(t *testing.T) {
	b := new(nn.Params).Random(2)
	m, words := New(b, small, width), b.Matrix("words", 18, width, 1)
	last := func(words *nn.Tensor, passages ...Passage) []float32 {
		tape, g := nn.NewTape(nn.Mode{}), NewGraphs(passages)
		pair, _, _ := g.Pair(len(passages)-1, "e2", "e1")
		return m.Logits(tape, m.Relate(tape, m.Read(tape, words, g), []Pair{pair}), 0).Data
	}
	alone := last(nn.Constant(9, width, words.Data[9*width:]), sample())
	if diff := cmp.Diff(alone, last(words, sample(), sample()), approx); diff != "" {
		t.Error(diff)
	}
}

func TestContrastHasItsTruePositivesAndNoRelatedNegatives(t *testing.T) {
	d := &Distiller{DistillConfig: DistillConfig{Temperature: 0.5}}
	identity := nn.Constant(3, 3, []float32{1, 0, 0, 0, 1, 0, 0, 0, 1})
	// The first two pairs share entity 2, so each has one negative; the third has two.
	got := d.contrast(nn.NewTape(nn.Mode{}), identity, identity, []Pair{{1, 2}, {2, 3}, {4, 5}}).Data[0]
	want := (2*math.Log(1+math.Exp(-2)) + math.Log(1+2*math.Exp(-2))) / 3
	if math.Abs(float64(got)-want) > 1e-5 {
		t.Errorf("the loss is %g, want %g", got, want)
	}
}

func TestStopGradient(t *testing.T) {
	b := new(nn.Params).Random(3)
	d := &Distiller{DistillConfig: DistillConfig{Temperature: 1}}
	student, teacher := b.Matrix("student", 2, 3, 1), b.Matrix("teacher", 2, 3, 1)
	tape := nn.NewTape(nn.Mode{Learn: true})
	tape.Backward(d.contrast(tape, student, teacher, []Pair{{1, 2}, {3, 4}}))
	if student.Grad == nil || teacher.Grad != nil {
		t.Errorf("the student's gradient is %v, and the teacher's %v", student.Grad, teacher.Grad)
	}
}

func TestCoDistillationTeachesBothBranches(t *testing.T) {
	b := new(nn.Params).Random(4)
	m, words := New(b, small, width), b.Matrix("words", 9, width, 1)
	d := NewDistiller(b.In("distiller"), DistillConfig{Hops: 1, Size: 4, Projection: 4, Temperature: 1}, small, width)
	tape := nn.NewTape(nn.Mode{Learn: true})
	tape.Backward(d.Loss(tape, m.Read(tape, words, NewGraphs([]Passage{sample()})), []Pair{{1, 3}, {2, 4}}))

	moves := func(grad []float32) bool { return slices.ContainsFunc(grad, func(g float32) bool { return g != 0 }) }
	if !moves(m.syntactic.layers[0].w[dependency].Weight.Grad) || !moves(m.time.layers[0].w[timeToEvent].Weight.Grad) {
		t.Error("a graph network learns nothing")
	}
	// The graphs read every word, but pass no gradient to any.
	for w := range words.Rows {
		if got, want := moves(words.Grad[w*width:][:width]), slices.Contains([]int{1, 3, 6, 7}, w); got != want {
			t.Errorf("word %d has a gradient: %t, want %t", w, got, want)
		}
	}
}
