package nn

import (
	"math"
	"testing"
)

func newOptimiser(clip float64) (*AdamW, *Param, *Param) {
	var params Params
	params.Random(1).Matrix("matrix", 1, 2, 0)
	params.Random(1).Vector("vector", 1, 1)
	copy(params.List[0].Data, []float32{1, -2})
	o := &AdamW{Beta1: .9, Beta2: .99, Epsilon: 1e-8, WeightDecay: .5, Clip: clip}
	o.Add(params.List[0], .1)
	o.Add(params.List[1], .2)
	return o, params.List[0], params.List[1]
}

func step(t *testing.T, o *AdamW, p *Param, grad ...float32) {
	t.Helper()
	copy(p.zeroedGrad(), grad)
	if err := o.Step(1); err != nil {
		t.Fatal(err)
	}
}

func TestAdamW(t *testing.T) {
	o, matrix, vector := newOptimiser(0)
	step(t, o, matrix, 3, -4)
	// The first step has the size of the rate, after the decay.
	wantValues(t, matrix.Data, .95-.1, -1.9+.1)
	wantValues(t, vector.Data, 1)
	step(t, o, matrix, 1, -4)
	second := (.9*.3 + .1) / (1 - .81) / math.Sqrt((.99*.09+.01)/(1-.9801))
	wantValues(t, matrix.Data, float32(.95*.85-.1*second), .95*-1.8+.1)
	step(t, o, vector, 5)
	wantValues(t, vector.Data, .8)
}

func TestClippingShortensTheGradient(t *testing.T) {
	o, matrix, _ := newOptimiser(1)
	step(t, o, matrix, 3, -4)
	wantValues(t, o.slots[0].m.Data, .06, -.08)
}

func TestStepRefusesAGradientThatIsNotFinite(t *testing.T) {
	o, matrix, _ := newOptimiser(1)
	matrix.zeroedGrad()[0] = float32(math.NaN())
	if o.Step(1) == nil {
		t.Error("no error")
	}
	wantValues(t, matrix.Data, 1, -2)
}

func TestSchedule(t *testing.T) {
	var got []float32
	for i := range 6 {
		got = append(got, float32(Schedule{Steps: 6, Warmup: 2, Decay: true}.At(i)))
	}
	wantValues(t, got, .5, 1, 1, .75, .5, .25)
	wantValues(t, []float32{float32(Schedule{Steps: 6, Warmup: 2}.At(5))}, 1)
}

func TestOnlyTheRowsThatWereReadAreUpdated(t *testing.T) {
	var params Params
	table := params.Random(1).Matrix("table", 3, 1, 0)
	params.List[0].UpdateRowsOnly()
	o := &AdamW{Beta1: .9, Beta2: .99, Epsilon: 1e-8}
	o.Add(params.List[0], .1)
	learn := func(rows ...int) {
		tape := NewTape(Mode{Learn: true})
		tape.Backward(tape.Mean(tape.Gather(table, rows), []Run{{0, len(rows)}}))
		if err := o.Step(1); err != nil {
			t.Fatal(err)
		}
	}
	learn(2, 0, 2, 2)
	wantValues(t, o.slots[0].m.Data, .025, 0, .075)
	learn(0) // with dense updates, momentum would move row 2 again
	wantValues(t, table.Data[1:], 0, -.1)
}
