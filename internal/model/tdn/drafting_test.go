package tdn

import (
	"math"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"thence/internal/nn"
)

func TestWithAlwaysNormASilentGraphIsNoGraph(t *testing.T) {
	bundle := Bundle{fire, []Question{before, after}}
	with, _ := small(nil, 0)
	clear(with.drafting.start.Weight.Data)
	layers := encoded(with, bundle)
	want := with.Forward(nn.NewTape(nn.Mode{}), layers, []Bundle{bundle}).Final.Data
	for _, norm := range []bool{true, false} {
		without, _ := small(func(c *Config) { c.GraphSteps, c.AlwaysNorm = 0, norm }, 0)
		got := without.Forward(nn.NewTape(nn.Mode{}), layers[len(layers)-1:], []Bundle{bundle}).Final.Data
		if same := cmp.Equal(want, got, roughly); same != norm {
			t.Errorf("always_norm %t: the two arms agree: %t", norm, same)
		}
	}
}

func spread(x *nn.Tensor) float64 {
	squares := 0.0
	for _, v := range x.Data {
		squares += float64(v * v)
	}
	return math.Sqrt(squares / float64(len(x.Data)))
}

func TestWithSmallInitTheGraphStartsWellBelowTheEncoder(t *testing.T) {
	const size = 128
	for _, smallInit := range []bool{true, false} {
		c, random, tape := Defaults(), new(nn.Params).Random(1), nn.NewTape(nn.Mode{})
		c.SmallInit = smallInit
		d, g := newDrafting(random, c, size), newGraph([]Bundle{{fire, []Question{before}}}, false)
		x := random.Matrix("layers", len(before.Words)+len(fire), c.Joined*size, 1)
		v := d.start.Forward(tape, x)
		for range d.steps {
			v = d.step(tape, v, g)
		}
		if ratio := spread(v) / spread(x); (ratio < 0.2) != smallInit {
			t.Errorf("small_init %t: the graph's spread is %.2f of the encoder's", smallInit, ratio)
		}
	}
}

// A stopped run, or a grid's cell, is of the weights that its recipe has always given.
func TestWithoutSmallInitTheGraphStartsAsALinearLayerDoes(t *testing.T) {
	m, _ := small(nil, 0)
	want := new(nn.Params).Random(1).In("drafting").Linear("self", width, width)
	if !slices.Equal(m.drafting.self.Weight.Data, want.Weight.Data) {
		t.Error("the first weights have changed")
	}
}
