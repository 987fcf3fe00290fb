package mulco

import (
	"math"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"thence/internal/nn"
)

func TestSATPoolsNodesAndThenLayers(t *testing.T) {
	// With no queries attention is even, and with identities SAT is the mean.
	one, zero := nn.Linear{Weight: nn.Constant(1, 1, []float32{1})}, nn.Linear{Weight: nn.Constant(1, 1, []float32{0})}
	layers := []*nn.Tensor{nn.Constant(3, 1, []float32{1, 2, 6}), nn.Constant(3, 1, []float32{10, 20, 60})}
	m := multiScale{overNodes: sat{zero, one, one}, overLayers: sat{zero, one, one}}
	if diff := cmp.Diff([]float32{8.25, 22}, m.forward(nn.NewTape(nn.Mode{}), layers, [][]int{{0, 1}, {1, 2}}).Data, approx); diff != "" {
		t.Error(diff)
	}
	// Row 0 attends evenly, and row 1 gives itself the weight e/(1+e).
	got := sat{one, one, one}.forward(nn.NewTape(nn.Mode{}), nn.Constant(2, 1, []float32{0, 1}), [][]int{{0, 1}}).Data
	if diff := cmp.Diff([]float32{(0.5 + math.E/(1+math.E)) / 2}, got, approx); diff != "" {
		t.Error(diff)
	}
}

func wantLoss(t *testing.T, got *nn.Tensor, want float64) {
	t.Helper()
	if math.Abs(float64(got.Data[0])-want) > 1e-5 {
		t.Errorf("the loss is %g, want %g", got.Data[0], want)
	}
}

func TestContrastHasItsTruePositivesAndNoRelatedNegatives(t *testing.T) {
	d, tape := &Distiller{DistillConfig: DistillConfig{Temperature: 0.5}}, nn.NewTape(nn.Mode{})
	identity := nn.Constant(3, 3, []float32{1, 0, 0, 0, 1, 0, 0, 0, 1})
	// The first two pairs share entity 2, so each has one negative; the third has two.
	wantLoss(t, d.clPairs(tape, identity, identity, []Pair{{1, 2}, {2, 3}, {4, 5}}), (2*math.Log(1+math.Exp(-2))+math.Log(1+2*math.Exp(-2)))/3)
	// Pair 0 must find node 4 and then node 5 against node 9 alone, and pair 1 node 9 against both.
	texts := nn.Constant(2, 3, []float32{1, 0, 0, 0, 0, 1})
	wantLoss(t, d.clNodes(tape, texts, identity, [][]int{{4, 5}, {9}}), (math.Log(1+math.Exp(-2))+math.Ln2+math.Log(1+2*math.Exp(-2)))/3)
}

func TestStopGradientStopsTheGradient(t *testing.T) {
	pairs := []Pair{{1, 2}, {3, 4}, {5, 6}}
	gradients := func(loss func(d *Distiller, t *nn.Tape, text, graph *nn.Tensor) *nn.Tensor, method Method) [2][]float32 {
		b, tape := new(nn.Params).Random(3), nn.NewTape(nn.Mode{Learn: true})
		text, graph := b.Matrix("text", 3, 3, 1), b.Matrix("graph", 3, 3, 1)
		tape.Backward(loss(&Distiller{DistillConfig: DistillConfig{Temperature: 1}, method: method}, tape, text, graph))
		return [2][]float32{text.Grad, graph.Grad}
	}
	whole := func(d *Distiller, t *nn.Tape, text, graph *nn.Tensor) *nn.Tensor {
		return d.multiScaleLoss(t, text, graph, pairs)
	}
	forward := gradients(func(d *Distiller, t *nn.Tape, text, graph *nn.Tensor) *nn.Tensor {
		return d.clPairs(t, text, graph, pairs)
	}, "")
	backward := gradients(func(d *Distiller, t *nn.Tape, text, graph *nn.Tensor) *nn.Tensor {
		return d.clPairs(t, graph, text, pairs)
	}, "")

	// With it, each side learns only from the term in which it is the student.
	if diff := cmp.Diff([2][]float32{forward[0], backward[1]}, gradients(whole, CoDistillation), approx); diff != "" {
		t.Error(diff)
	}
	for side := range forward {
		for i := range forward[side] {
			forward[side][i] += backward[side][i]
		}
	}
	if diff := cmp.Diff(forward, gradients(whole, NoStopGradient), approx); diff != "" {
		t.Error(diff)
	}
}

func moves(grad []float32) bool {
	return slices.ContainsFunc(grad, func(g float32) bool { return g != 0 })
}

func TestEveryContrastTeachesBothBranches(t *testing.T) {
	for _, method := range []Method{CoDistillation, NoStopGradient, DML, CRD, Structural, Hierarchical} {
		b, distilled := new(nn.Params).Random(4), small
		distilled.Method = method
		m, words, pairs := New(b, small, width), b.Matrix("words", 9, width, 1), []Pair{{1, 3}, {2, 4}}
		d := NewDistiller(b.In("distiller"), DistillConfig{Hops: 1, Size: 4, Projection: 4, Temperature: 1}, distilled, width)
		tape := nn.NewTape(nn.Mode{Learn: true})
		s := m.Read(tape, Words{words, words}, NewGraphs([]Passage{sample()}), pairs, d.Hops)
		tape.Backward(d.Contrast(tape, s, s, pairs))

		if !moves(m.networks[0].layers[0].(rgat).w[dependency].Weight.Grad) || !moves(m.networks[1].layers[0].(rgat).w[timeToEvent].Weight.Grad) {
			t.Errorf("%s: a graph network learns nothing", method)
		}
		// The graphs read every word, but pass no gradient to any.
		for w := range words.Rows {
			if got, want := moves(words.Grad[w*width:][:width]), slices.Contains([]int{1, 3, 6, 7}, w); got != want {
				t.Errorf("%s: word %d has a gradient: %t, want %t", method, w, got, want)
			}
		}
	}
}

func TestImitation(t *testing.T) {
	// At this temperature the text says 1/2 : 1/2, and the graph 3/4 : 1/4.
	graphToText, textToGraph := 0.75*math.Log(1.5)+0.25*math.Log(0.5), 0.5*math.Log(2./3)+0.5*math.Ln2
	for method, want := range map[Method]float64{VKD: graphToText, DML: graphToText + textToGraph} {
		b, tape := new(nn.Params).Random(1), nn.NewTape(nn.Mode{Learn: true})
		text, graph := b.Vector("text", 2, 0), b.Vector("graph", 2, 0)
		graph.Data[0] = float32(0.1 * math.Log(3))
		loss := (&Distiller{DistillConfig: DistillConfig{KLTemperature: 0.1}, method: method}).Imitate(tape, text, graph)
		wantLoss(t, loss, want)
		if tape.Backward(loss); !moves(text.Grad) || moves(graph.Grad) != (method == DML) {
			t.Errorf("%s: the text's gradient is %v, and the graph's %v", method, text.Grad, graph.Grad)
		}
	}
}
