package nn

import (
	"errors"
	"math"
	"slices"

	"thence/internal/nn/kernel"
	"thence/internal/nn/parallel"
)

// AdamW is Adam with decoupled weight decay (Loshchilov and Hutter, 2019).
// Vectors, which are biases and gains, do not decay. A parameter that a step's
// loss does not reach is left alone, as in PyTorch.
type AdamW struct {
	Beta1, Beta2, Epsilon float64
	WeightDecay           float64
	// Clip is the longest gradient, over all parameters, that a step takes. 0 is no limit.
	Clip    float64
	Threads int

	slots []*slot
}

type slot struct {
	*Param
	rate  float64
	m, v  *Tensor
	steps int
}

// Add puts a parameter under the optimiser, with its peak learning rate. It
// must stay on the GPU, or off it.
func (o *AdamW) Add(p *Param, rate float64) {
	var moments Params
	b := moments.Random(0)
	o.slots = append(o.slots, &slot{Param: p, rate: rate, m: b.Vector("m", p.size(), 0), v: b.Vector("v", p.size(), 0)})
	if onGPU(p.Tensor) {
		moments.ToGPU()
	}
}

// Step updates the parameters at the given fraction of their rates, and clears
// their gradients. If a gradient is not finite it changes nothing.
func (o *AdamW) Step(fraction float64) error {
	norm := o.gradientNorm()
	if math.IsNaN(norm) || math.IsInf(norm, 0) {
		return errors.New("the gradient is not finite")
	}
	gradScale := 1.0
	if o.Clip > 0 && norm > o.Clip {
		gradScale = o.Clip / norm
	}
	next := func(s *slot) kernel.AdamWStep {
		s.steps++
		rate, keep := fraction*s.rate, 1.0
		if len(s.Shape) > 1 {
			keep -= rate * o.WeightDecay
		}
		return kernel.AdamWStep{
			GradScale: float32(gradScale),
			Beta1:     float32(o.Beta1), Rest1: float32(1 - o.Beta1),
			Beta2: float32(o.Beta2), Rest2: float32(1 - o.Beta2),
			Unbias2: float32(1 / (1 - math.Pow(o.Beta2, float64(s.steps)))),
			Epsilon: float32(o.Epsilon),
			Rate:    float32(rate / (1 - math.Pow(o.Beta1, float64(s.steps)))),
			Keep:    float32(keep),
		}
	}
	parallel.For(o.Threads, len(o.slots), func(i int) {
		if s := o.slots[i]; len(s.gradient()) > 0 {
			s.update(new(next(s)))
			s.ClearGrad()
		}
	})
	o.gpuUpdate(next)
	return nil
}

func (s *slot) gradient() []float32 {
	if s.sparse != nil {
		return s.sparse.values
	}
	return s.Grad
}

func (s *slot) update(step *kernel.AdamWStep) {
	if s.sparse == nil {
		kernel.AdamW(s.Data, s.Grad, s.m.Data, s.v.Data, step)
		return
	}
	for i, row := range s.sparse.rows {
		kernel.AdamW(s.Row(row), s.sparse.values[i*s.Cols:], s.m.Data[row*s.Cols:], s.v.Data[row*s.Cols:], step)
	}
}

func (o *AdamW) gradientNorm() float64 {
	squares := make([]float32, len(o.slots))
	parallel.For(o.Threads, len(o.slots), func(i int) {
		g := o.slots[i].gradient()
		squares[i] = kernel.Dot(g, g)
	})
	return math.Sqrt(float64(kernel.Sum(squares) + o.gpuSquares()))
}

// Save stores the optimiser's parameters and all that it remembers of them.
func (o *AdamW) Save(w Weights) {
	for _, s := range o.slots {
		w.SetFloats(s.Name, s.Shape, s.Values())
		w.SetFloats(s.Name+".adam.m", s.Shape, s.m.Values())
		w.SetFloats(s.Name+".adam.v", s.Shape, s.v.Values())
		w.SetFloats(s.Name+".adam.steps", []int{1}, []float32{float32(s.steps)})
	}
}

// Restore undoes all steps since Save made w.
func (o *AdamW) Restore(w Weights) error {
	for _, s := range o.slots {
		steps, err := w.Floats(s.Name+".adam.steps", []int{1})
		if err != nil {
			return err
		}
		s.steps = int(steps[0])
		for suffix, dst := range map[string]*Tensor{"": s.Tensor, ".adam.m": s.m, ".adam.v": s.v} {
			values, err := w.Floats(s.Name+suffix, s.Shape)
			if err != nil {
				return err
			}
			dst.set(values)
		}
	}
	return nil
}

// Snapshot returns a copy of the parameters.
func (o *AdamW) Snapshot() Weights {
	w := Weights{}
	for _, s := range o.slots {
		w.SetFloats(s.Name, s.Shape, slices.Clone(s.Values()))
	}
	return w
}

// Return gives the parameters their values in a snapshot.
func (o *AdamW) Return(snapshot Weights) error {
	for _, s := range o.slots {
		values, err := snapshot.Floats(s.Name, s.Shape)
		if err != nil {
			return err
		}
		s.set(values)
	}
	return nil
}

// A Schedule gives the fraction of the peak learning rate for each step.
type Schedule struct {
	Steps  int  // in all
	Warmup int  // over which the rate rises from nothing
	Decay  bool // fall in a straight line to nothing after the warm-up
}

// At returns the fraction for a step, counted from 0.
func (s Schedule) At(step int) float64 {
	switch {
	case step < s.Warmup:
		return float64(step+1) / float64(s.Warmup)
	case s.Decay:
		return float64(s.Steps-step) / float64(s.Steps-s.Warmup)
	}
	return 1
}
