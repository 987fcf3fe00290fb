package nn

import (
	"hash/fnv"
	"math"
	"math/rand/v2"
	"slices"
)

// A Param is a named tensor of a model.
type Param struct {
	*Tensor
	Name  string
	Shape []int // as stored: one number for a vector, two for a matrix
}

// Params collects the parameters of a model as its layers declare them.
type Params struct {
	// List has every parameter, in the order declared.
	List []*Param
	// Err is the first failure to load one. A model must not be used if it is set.
	Err error
}

// A Builder declares parameters under a common prefix, and knows where their
// first values come from.
type Builder struct {
	params  *Params
	prefix  string
	weights Weights // nil for random values
	seed    uint64
}

// From returns a builder that takes every value from weights.
func (p *Params) From(weights Weights) Builder { return Builder{params: p, weights: weights} }

// Random returns a builder of fresh values. Each depends only on the seed and
// the parameter's name, so adding a layer leaves the others as they were.
func (p *Params) Random(seed uint64) Builder { return Builder{params: p, seed: seed} }

// In returns a builder for the parameters below name.
func (b Builder) In(name string) Builder {
	b.prefix += name + "."
	return b
}

// Failed reports whether a parameter could not be loaded, so that a loop over
// layers can stop at once.
func (b Builder) Failed() bool { return b.params.Err != nil }

// Glorot returns the spread of Glorot and Bengio's uniform initialisation.
func Glorot(in, out int) float32 { return float32(math.Sqrt(6 / float64(in+out))) }

// Matrix declares a matrix whose fresh values are uniform within ±spread.
func (b Builder) Matrix(name string, rows, cols int, spread float32) *Tensor {
	return b.declare(name, []int{rows, cols}, func() []float32 {
		hash := fnv.New64a()
		hash.Write([]byte(b.prefix + name))
		rng := rand.New(rand.NewPCG(b.seed, hash.Sum64()))
		data := make([]float32, rows*cols)
		for i := range data {
			data[i] = spread * (2*rng.Float32() - 1)
		}
		return data
	})
}

// Vector declares a row whose fresh values are all the same.
func (b Builder) Vector(name string, size int, value float32) *Tensor {
	return b.declare(name, []int{size}, func() []float32 { return slices.Repeat([]float32{value}, size) })
}

func (b Builder) declare(name string, shape []int, fresh func() []float32) *Tensor {
	p := &Param{Tensor: &Tensor{Rows: 1, Cols: shape[len(shape)-1], learns: true}, Name: b.prefix + name, Shape: shape}
	if len(shape) == 2 {
		p.Rows = shape[0]
	}
	if b.weights == nil {
		p.Data = fresh()
	} else if !b.Failed() {
		b.params.Err = b.weights.load(p)
	}
	b.params.List = append(b.params.List, p)
	return p.Tensor
}

// Freeze keeps gradients out of the parameter.
func (p *Param) Freeze() { p.learns = false }
