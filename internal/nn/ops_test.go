package nn

import (
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

type operation struct {
	shapes [][2]int
	apply  func(t *Tape, x []*Tensor) *Tensor
}

var edgeFrom, edgeTo = []int{0, 1, 1, 3, 2}, []int{2, 2, 0, 2, 0}

var operations = map[string]operation{
	"Dense":         {[][2]int{{5, 9}, {7, 9}, {1, 7}}, func(t *Tape, x []*Tensor) *Tensor { return t.Dense(x[0], x[1], x[2]) }},
	"Dense by self": {[][2]int{{5, 9}}, func(t *Tape, x []*Tensor) *Tensor { return t.Dense(x[0], x[0], nil) }},
	"LoRA": {[][2]int{{5, 9}, {7, 9}, {1, 7}, {2, 9}, {7, 2}}, func(t *Tape, x []*Tensor) *Tensor {
		return Linear{x[1], x[2], &adapter{x[3], x[4]}}.Forward(t, x[0])
	}},
	"Add":           {[][2]int{{3, 9}, {3, 9}}, func(t *Tape, x []*Tensor) *Tensor { return t.Add(x[0], x[1], x[0]) }},
	"Mul":           {[][2]int{{3, 9}, {3, 9}}, func(t *Tape, x []*Tensor) *Tensor { return t.Mul(x[0], x[1]) }},
	"Scale":         {[][2]int{{3, 9}}, func(t *Tape, x []*Tensor) *Tensor { return t.Scale(x[0], -1.5) }},
	"GELU":          {[][2]int{{3, 11}}, func(t *Tape, x []*Tensor) *Tensor { return t.GELU(x[0]) }},
	"Tanh":          {[][2]int{{3, 5}}, func(t *Tape, x []*Tensor) *Tensor { return t.Tanh(x[0]) }},
	"Sigmoid":       {[][2]int{{3, 5}}, func(t *Tape, x []*Tensor) *Tensor { return t.Sigmoid(x[0]) }},
	"ReLU":          {[][2]int{{3, 5}}, func(t *Tape, x []*Tensor) *Tensor { return t.ReLU(x[0]) }},
	"LeakyReLU":     {[][2]int{{3, 5}}, func(t *Tape, x []*Tensor) *Tensor { return t.LeakyReLU(x[0], .2) }},
	"Dropout":       {[][2]int{{3, 11}}, func(t *Tape, x []*Tensor) *Tensor { return t.Dropout(x[0], .3) }},
	"AddNorm":       {[][2]int{{3, 11}, {3, 11}, {1, 11}, {1, 11}}, func(t *Tape, x []*Tensor) *Tensor { return t.AddNorm(x[0], x[1], x[2], x[3], 1e-5) }},
	"AddNorm alone": {[][2]int{{3, 11}, {1, 11}, {1, 11}}, func(t *Tape, x []*Tensor) *Tensor { return t.AddNorm(x[0], nil, x[1], x[2], 1e-5) }},
	"UnitRows":      {[][2]int{{3, 11}}, func(t *Tape, x []*Tensor) *Tensor { return t.UnitRows(x[0]) }},
	"Attention":     {[][2]int{{13, 6}, {13, 6}, {13, 6}}, func(t *Tape, x []*Tensor) *Tensor { return t.Attention(x[0], x[1], x[2], Runs([]int{9, 1, 3}), 2) }},
	"Gather":        {[][2]int{{4, 9}}, func(t *Tape, x []*Tensor) *Tensor { return t.Gather(x[0], []int{3, 0, 3}) }},
	"Slice":         {[][2]int{{4, 9}}, func(t *Tape, x []*Tensor) *Tensor { return t.Slice(x[0], 1, 3) }},
	"Pick": {[][2]int{{4, 3}}, func(t *Tape, x []*Tensor) *Tensor {
		return t.Pick(x[0], 5, func(i, j int) int { return (i + j) % 3 })
	}},
	"Pick with gaps": {[][2]int{{3, 3}}, func(t *Tape, x []*Tensor) *Tensor {
		return t.CrossEntropy(t.Pick(x[0], 3, func(i, j int) int { return max(j-i, NoColumn) }), []int{0, 2, 2})
	}},
	"Stack":        {[][2]int{{2, 5}, {3, 5}}, func(t *Tape, x []*Tensor) *Tensor { return t.Stack(x[0], x[1], x[0]) }},
	"Concat":       {[][2]int{{3, 2}, {3, 9}}, func(t *Tape, x []*Tensor) *Tensor { return t.Concat(x[0], x[1], x[0]) }},
	"SumEdges":     {[][2]int{{4, 9}, {5, 1}}, func(t *Tape, x []*Tensor) *Tensor { return t.SumEdges(x[0], x[1], edgeFrom, edgeTo, 3) }},
	"SoftmaxEdges": {[][2]int{{5, 1}}, func(t *Tape, x []*Tensor) *Tensor { return t.SoftmaxEdges(x[0], edgeTo, 3) }},
	"Mean":         {[][2]int{{5, 9}}, func(t *Tape, x []*Tensor) *Tensor { return t.Mean(x[0], []Run{{0, 3}, {2, 2}, {2, 5}}) }},
	"KL":           {[][2]int{{2, 3}}, func(t *Tape, x []*Tensor) *Tensor { return t.KL(Constant(2, 3, []float32{1, 0, -1, 2, 2, 0}), x[0]) }},
	"CrossEntropy": {[][2]int{{3, 9}}, func(t *Tape, x []*Tensor) *Tensor { return t.CrossEntropy(x[0], []int{8, Unlabelled, 0}) }},
}

// processorOperations have no twin on the GPU.
var processorOperations = map[string]operation{
	"ChoiceLoss": {[][2]int{{4, 3}}, func(t *Tape, x []*Tensor) *Tensor {
		return t.ChoiceLoss(x[0], []Choice{{Run{0, 5}, []int{1, 4}, 1}, {Run{6, 9}, []int{0}, 0.5}})
	}},
}

// weightedSum reduces y to one value, with a different weight on each of its own.
func weightedSum(t *Tape, y *Tensor) *Tensor {
	weights := Detach(new(Params).Random(7).Matrix("weights", y.Rows, y.Cols, 1))
	columns := t.Mean(t.Mul(y, weights), []Run{{0, y.Rows}})
	return t.Dense(columns, Constant(1, y.Cols, slices.Repeat([]float32{float32(y.Rows)}, y.Cols)), nil)
}

func TestGradientsMatchFiniteDifferences(t *testing.T) {
	const step = 4e-3
	all := maps.Clone(operations)
	maps.Copy(all, processorOperations)
	for name, op := range all {
		t.Run(name, func(t *testing.T) {
			var inputs []*Tensor
			for i, shape := range op.shapes {
				inputs = append(inputs, new(Params).Random(uint64(i)).Matrix("x", shape[0], shape[1], 1))
			}
			run := func() (*Tape, *Tensor) {
				tape := NewTape(Mode{Threads: 2, Learn: true, Dropout: true})
				return tape, weightedSum(tape, op.apply(tape, inputs))
			}
			// Twice, so that both the first write and adding to it are checked.
			for range 2 {
				tape, loss := run()
				tape.Backward(loss)
			}
			for i, x := range inputs {
				for j, was := range x.Data {
					x.Data[j] = was + step
					_, above := run()
					x.Data[j] = was - step
					_, below := run()
					x.Data[j] = was
					got, want := x.Grad[j]/2, (above.Data[0]-below.Data[0])/(2*step)
					if !(math.Abs(float64(got-want)) < 2e-3) {
						t.Fatalf("input %d, value %d: gradient %g, but the slope is %g", i, j, got, want)
					}
				}
			}
		})
	}
}

func wantValues(t *testing.T, got []float32, want ...float32) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-5)); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func TestForwardValues(t *testing.T) {
	tape := NewTape(Mode{})
	x := Constant(3, 2, []float32{3, 4, 0, 2, 1, 0})
	wantValues(t, tape.Mean(x, []Run{{0, 2}, {1, 1}}).Data, 1.5, 3, 0, 0)
	wantValues(t, tape.UnitRows(x).Data, .6, .8, 0, 1, 1, 0)
	wantValues(t, tape.Concat(x, tape.Pick(x, 1, func(i, _ int) int { return i % 2 })).Data, 3, 4, 3, 0, 2, 2, 1, 0, 1)
	wantValues(t, tape.SoftmaxEdges(Constant(3, 1, []float32{900, 5, 900}), []int{1, 0, 1}, 2).Data, .5, 1, .5)
	masked := Constant(1, 3, []float32{1, float32(math.Inf(-1)), 1})
	wantValues(t, tape.CrossEntropy(masked, []int{2}).Data, math.Ln2)
	// With equal scores, each row gets the mean of its own sequence only.
	flat := Constant(3, 2, make([]float32, 6))
	wantValues(t, tape.Attention(flat, flat, x, Runs([]int{2, 1}), 1).Data, 1.5, 3, 1.5, 3, 1, 0)
}

func TestDetachStopsTheGradient(t *testing.T) {
	x := new(Params).Random(1).Vector("x", 1, 3)
	tape := NewTape(Mode{Learn: true})
	tape.Backward(tape.Mul(x, Detach(x)))
	wantValues(t, x.Grad, 3)
}

func TestDropout(t *testing.T) {
	x := Constant(500, 200, slices.Repeat([]float32{1}, 100_000))
	drop := func(mode Mode) []float32 { return NewTape(mode).Dropout(x, .2).Data }
	first := drop(Mode{Dropout: true, Seed: 1})
	kept := 0
	for _, v := range first {
		if v != 0 && v != 1.25 {
			t.Fatalf("a value became %g, want 0 or 1.25", v)
		}
		kept += bit(v != 0)
	}
	if kept < 79_500 || kept > 80_500 {
		t.Errorf("kept %d of 100,000 values, want about 80,000", kept)
	}
	if !slices.Equal(first, drop(Mode{Dropout: true, Seed: 1, Threads: 4})) {
		t.Error("the mask depends on the number of threads")
	}
	if slices.Equal(first, drop(Mode{Dropout: true, Seed: 2})) {
		t.Error("the mask does not depend on the seed")
	}
	if !slices.Equal(x.Data, drop(Mode{})) {
		t.Error("values were dropped outside training")
	}
}

func TestScopeKeepsOnlyItsResult(t *testing.T) {
	tape := NewTape(Mode{})
	var inner *Tensor
	y := tape.Scope(func() *Tensor {
		inner = tape.Scale(Constant(1, 1, []float32{2}), 3)
		return tape.Scale(inner, 5)
	})
	if inner.Data != nil {
		t.Error("the intermediate tensor was kept")
	}
	tape.Scale(y, 7) // would reuse y's memory, had that been recycled
	wantValues(t, y.Data, 30)
}

// The sizes are large enough for every op to use its threads.
func TestThreadsChangeNoBitOfAGradient(t *testing.T) {
	const rows, width = 300, 256
	gradients := func(threads int) (all []float32) {
		var params Params
		b := params.Random(1)
		x, linear, norm := b.Matrix("x", rows, width, 1), b.Linear("linear", width, width), b.LayerNorm("norm", width, 1e-5)
		tape := NewTape(Mode{Threads: threads, Learn: true, Dropout: true})
		h := tape.Dropout(linear.ForwardGELU(tape, x), .1)
		tape.Backward(weightedSum(tape, norm.Forward(tape, tape.Attention(h, x, h, Runs([]int{200, 100}), 4), x)))
		for _, p := range params.List {
			all = append(all, p.Grad...)
		}
		return all
	}
	if !slices.Equal(gradients(1), gradients(3)) {
		t.Error("one thread and three give different gradients")
	}
}
