// Package nn is a small neural-network engine: matrices, reverse-mode automatic
// differentiation, layers and an optimiser. It knows nothing of language.
//
// Every operation is a method of a Tape, which owns the results and recycles
// their memory. Training and inference run the same forward code.
package nn

import (
	"fmt"

	"thence/internal/nn/kernel"
	"thence/internal/nn/parallel"
)

// A Mode says how a Tape computes.
type Mode struct {
	Threads int
	// Learn records operations for Backward.
	Learn bool
	// Dropout turns dropout on, with masks drawn from Seed.
	Dropout bool
	Seed    uint64
	// BFloat16 allows products in half precision where that is faster.
	BFloat16 bool
	// Recompute trades time for memory: see Stage.
	Recompute bool
}

// A Tape runs operations and remembers how to undo them. It is for one
// goroutine; any number of tapes that do not learn may share parameters.
type Tape struct {
	mode  Mode
	nodes []*Tensor
	masks uint64 // dropout masks drawn so far
}

// NewTape returns an empty tape.
func NewTape(mode Mode) *Tape { return &Tape{mode: mode} }

// Beside returns an empty tape of the same mode, for work that is released sooner.
func (t *Tape) Beside() *Tape { return NewTape(t.mode) }

// Learns reports whether the tape records operations for Backward.
func (t *Tape) Learns() bool { return t.mode.Learn }

// Backward adds the gradient of loss, a single value, to the Grad of every
// trainable parameter that it depends on. Like Release, it ends the life of all
// the tape's tensors; each is recycled as soon as it has played its part.
func (t *Tape) Backward(loss *Tensor) {
	loss.mustBe(1, 1)
	if onGPU(loss) {
		loss.passGPUGradient(t.address(Constant(1, 1, []float32{1})), 1)
	} else {
		loss.zeroedGrad()[0] = 1
	}
	t.unwind(0)
}

// unwind passes gradients back through the nodes from mark on, and releases them.
func (t *Tape) unwind(mark int) {
	for len(t.nodes) > mark {
		y := t.nodes[len(t.nodes)-1]
		t.nodes = t.nodes[:len(t.nodes)-1]
		if y.learns && (y.Grad != nil || y.gpuGrad != nil) {
			y.backward()
		}
		y.release()
	}
}

// Release recycles every tensor that the tape has made.
func (t *Tape) Release() {
	for _, y := range t.nodes {
		y.release()
	}
	t.nodes = t.nodes[:0]
}

// Scope runs f. Unless a gradient will flow through the result, it recycles
// everything else that f made, so that the next scope works in warm memory.
func (t *Tape) Scope(f func() *Tensor) *Tensor {
	mark := len(t.nodes)
	result := f()
	if !result.learns {
		t.keepOnly(result, mark)
	}
	return result
}

// Steadily is a Scope without dropout.
func (t *Tape) Steadily(f func() *Tensor) *Tensor {
	defer func(was bool) { t.mode.Dropout = was }(t.mode.Dropout)
	t.mode.Dropout = false
	return t.Scope(f)
}

// Stage is a Scope for f(t, arg, x). If the mode says Recompute, it recycles
// what f made in any case, and runs f again in the backward pass.
func Stage[T any](t *Tape, arg T, x *Tensor, f func(t *Tape, arg T, x *Tensor) *Tensor) *Tensor {
	mark, masks := len(t.nodes), t.masks
	y := t.Scope(func() *Tensor { return f(t, arg, x) })
	if !y.learns || !t.mode.Recompute {
		return y
	}
	t.keepOnly(y, mark)
	y.backward = func() {
		mark := len(t.nodes)
		t.masks = masks // so that dropout drops the same values again
		if again := f(t, arg, x); onGPU(again) {
			giveGPUGradient(y, again)
		} else {
			again.passGrad(y.Grad)
		}
		t.unwind(mark)
	}
	return y
}

func (t *Tape) keepOnly(result *Tensor, mark int) {
	made := t.nodes[mark:]
	t.nodes = t.nodes[:mark]
	for _, y := range made {
		if y == result {
			t.nodes = append(t.nodes, y)
		} else {
			y.release()
		}
	}
}

// result makes the output of an operation on inputs, of which any may be nil.
// The operation must fill it and set its backward function.
func (t *Tape) result(rows, cols int, inputs ...*Tensor) *Tensor {
	y := t.node(rows, cols, inputs)
	y.data = kernel.NewBuffer(rows * cols)
	y.Data = y.data.Data
	return y
}

func (t *Tape) node(rows, cols int, inputs []*Tensor) *Tensor {
	y := spareTensors.Get().(*Tensor)
	y.Rows, y.Cols = rows, cols
	for _, x := range inputs {
		y.learns = y.learns || t.mode.Learn && x.wantsGrad()
	}
	t.nodes = append(t.nodes, y)
	return y
}

// chunkValues is about how many values one thread takes at a time.
const chunkValues = 1 << 15

func chunkRows(x *Tensor) int { return max(1, chunkValues/max(1, x.Cols)) }

// eachRows shares out the rows of x among threads.
func (t *Tape) eachRows(x *Tensor, work func(lo, hi int)) {
	parallel.Ranges(t.mode.Threads, x.Rows, chunkRows(x), work)
}

// eachValues shares out x.Data among threads, in whole rows' worth so that a
// value meets the same kernel wherever its row lies.
func (t *Tape) eachValues(x *Tensor, work func(lo, hi int)) {
	t.eachRows(x, func(lo, hi int) {
		for i := lo; i < hi; i++ {
			work(i*x.Cols, (i+1)*x.Cols)
		}
	})
}

func (x *Tensor) mustBe(rows, cols int) {
	if x.Rows != rows || x.Cols != cols {
		panic(fmt.Sprintf("nn: got a %d×%d tensor, want %d×%d", x.Rows, x.Cols, rows, cols))
	}
}
