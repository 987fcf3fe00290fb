//go:build !race

package model

import (
	"testing"

	"thence/internal/nn"
)

// The race detector makes pools drop their content, so this runs without it.
func TestInt8LayersAllocateNothing(t *testing.T) {
	enc, batch := load(t).Encoder, [][]int32{make([]int32, 30), make([]int32, 7)}
	x, tape := enc.Embed(nn.NewTape(nn.Mode{}), batch), nn.NewTape(nn.Mode{Threads: 1})
	allocations := func(layers int) float64 {
		return testing.AllocsPerRun(50, func() {
			enc.Through(tape, x, batch, 0, layers)
			tape.Release()
		})
	}
	if with, without := allocations(enc.Layers), allocations(0); with != without {
		t.Errorf("the layers make %g allocations", with-without)
	}
}
