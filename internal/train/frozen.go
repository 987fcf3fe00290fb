package train

import (
	"slices"

	"thence/internal/nn"
)

// encode returns a row for each word of a step's examples.
func (r *run) encode(t *nn.Tape, step []*example) *nn.Tensor {
	frozen := min(r.recipe.Encoder.FreezeLayers, r.model.Encoder.Layers)
	if frozen == 0 {
		return r.model.Encode(t, windowsOf(step)...)
	}
	lower := make([]*nn.Tensor, len(step))
	for i, e := range step {
		lower[i] = r.frozenOutput(e, frozen)
	}
	return r.model.EncodeFrom(t, t.Stack(lower...), frozen, windowsOf(step)...)
}

// frozenOutput returns what the frozen layers make of an example. They have no
// dropout, so that is the same in every epoch, and is kept while there is room.
func (r *run) frozenOutput(e *example, layers int) *nn.Tensor {
	if e.frozen != nil {
		return e.frozen
	}
	t := nn.NewTape(nn.Mode{Threads: r.threads, BFloat16: r.recipe.Training.BFloat16})
	defer t.Release()
	x := r.model.EncodeUpTo(t, layers, e.windows...)
	x = nn.Constant(x.Rows, x.Cols, slices.Clone(x.Data))
	if bytes := 4 * int64(len(x.Data)); (r.cachedBytes+bytes)>>20 < r.recipe.Memory.CacheMB {
		e.frozen, r.cachedBytes = x, r.cachedBytes+bytes
	}
	return x
}
