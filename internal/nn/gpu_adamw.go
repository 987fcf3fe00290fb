package nn

import (
	"thence/internal/nn/cuda"
	"thence/internal/nn/kernel"
)

// A gpuSlot is a Slot of kernels.cu.
type gpuSlot struct {
	w, g, m, v cuda.Address
	n, lazy    int32
	kernel.AdamWStep
	_ float32
}

// gpuSlots returns those with a gradient on the GPU.
func (o *AdamW) gpuSlots() (slots []*slot, table []gpuSlot) {
	for _, s := range o.slots {
		if s.gpuGrad != nil {
			slots = append(slots, s)
			table = append(table, gpuSlot{w: s.gpu.Address, g: s.gpuGrad.Address, m: s.m.gpu.Address, v: s.v.gpu.Address, n: int32(s.size()), lazy: int32(bit(s.sparse != nil))})
		}
	}
	return slots, table
}

// launchOver runs a kernel on all slots at once, since most are too small to fill a GPU.
func launchOver(table []gpuSlot, name string, arguments ...any) {
	const blocksPerSlot = 256
	buffer := cuda.NewBuffer(cuda.ValuesIn(table))
	defer buffer.Release()
	cuda.Upload(buffer.Address, table)
	cuda.Launch(name, cuda.Grid{X: blocksPerSlot, Y: len(table), Z: 1, Threads: cuda.Threads}, append(arguments, buffer.Address)...)
}

// gpuSquares returns the squared length of the gradients that are on the GPU.
func (o *AdamW) gpuSquares() float32 {
	_, table := o.gpuSlots()
	if len(table) == 0 {
		return 0
	}
	squares, totals := make([]float32, len(table)), cuda.NewBuffer(len(table))
	defer totals.Release()
	cuda.Clear(totals.Address, len(table))
	launchOver(table, "sumSquares", totals.Address)
	cuda.Download(squares, totals.Address)
	return kernel.Sum(squares)
}

func (o *AdamW) gpuUpdate(next func(*slot) kernel.AdamWStep) {
	slots, table := o.gpuSlots()
	if len(table) == 0 {
		return
	}
	for i, s := range slots {
		table[i].AdamWStep = next(s)
	}
	launchOver(table, "adamW")
	for _, s := range slots {
		s.stale, s.m.stale, s.v.stale = true, true, true
		s.ClearGrad()
	}
}
