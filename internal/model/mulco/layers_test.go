package mulco

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"thence/internal/nn"
)

func TestLayersAgreeWithPyTorchGeometric(t *testing.T) {
	const nodes, types, in, out = 7, 4, 5, 4
	var records []struct {
		Kind              string
		Edges             [][3]int
		Values, Gradients map[string][]float32
		Output, Slope     []float32
	}
	data, err := os.ReadFile("testdata/layers.json")
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(data, &records); err != nil || len(records) != len(layerKinds) {
		t.Fatalf("%d records: %v", len(records), err)
	}
	for _, r := range records {
		g := &graph{nodes: nodes, edges: make([][]edge, types)}
		for _, e := range r.Edges {
			g.edges[e[2]] = append(g.edges[e[2]], edge{e[0], e[1]})
		}
		g.finish(types - 1)
		var params nn.Params
		layer, x := layerKinds[r.Kind](params.Random(1), in, out, types), params.Random(1).Matrix("x", nodes, in, 0)
		for _, p := range params.List {
			copy(p.Data, r.Values[p.Name])
		}

		tape, near := nn.NewTape(nn.Mode{Learn: true}), cmpopts.EquateApprox(1e-4, 1e-5)
		y := layer.forward(tape, x, g)
		if diff := cmp.Diff(r.Output, y.Data, near); diff != "" {
			t.Errorf("%s, forward: %s", r.Kind, diff)
		}
		weighted := tape.Mean(tape.Mul(y, nn.Constant(nodes, out, r.Slope)), nn.Runs([]int{nodes}))
		tape.Backward(tape.Dense(weighted, nn.Constant(1, out, []float32{nodes, nodes, nodes, nodes}), nil))
		gradients := map[string][]float32{}
		for _, p := range params.List {
			gradients[p.Name] = p.Grad
		}
		if diff := cmp.Diff(r.Gradients, gradients, near); diff != "" {
			t.Errorf("%s, backward: %s", r.Kind, diff)
		}
	}
}

func TestEdgesThatAreLeftOutChangeNothing(t *testing.T) {
	g, pairs := &NewGraphs([]Passage{sample()}).syntactic, []Pair{{1, 3}}
	if got := g.around(pairs, 0).edges[nextWord]; len(got) != 2 {
		t.Errorf("the pair's own nodes have the edges %v from the word before", got)
	}
	for kind := range layerKinds {
		for hops := 1; hops <= 2; hops++ {
			c, b, tape := small, new(nn.Params).Random(1), nn.NewTape(nn.Mode{})
			c.GraphNetwork = kind
			n, x := newNetwork(b, c, width, syntacticTypes), b.Matrix("x", g.nodes, width, 1)
			nodes := g.neighbourhoods(pairs, hops)[0]
			whole, part := n.forward(tape, x, g, pairs, g.nodes), n.forward(tape, x, g, pairs, hops)
			if diff := cmp.Diff(n.output(tape, whole, nodes).Data, n.output(tape, part, nodes).Data, approx); diff != "" {
				t.Errorf("%s within %d hops: %s", kind, hops, diff)
			}
		}
	}
}
