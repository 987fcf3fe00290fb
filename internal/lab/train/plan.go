package train

import (
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
)

// planEpochs returns the steps of a course that has one source. Each of the
// recipe's epochs takes, in random order, the items that draw then gives.
func planEpochs[T any](r *run, rng *rand.Rand, draw func() []T, tokens func(T) int) ([][]T, error) {
	steps := intoSteps(epochTurns(r, rng, draw, tokens), r.recipe.Training.StepTokens)
	if len(steps) == 0 {
		return nil, errors.New("the recipe's epochs come to less than one example")
	}
	return steps, nil
}

// epochTurns gives each item that is drawn a random place in its epoch.
func epochTurns[T any](r *run, rng *rand.Rand, draw func() []T, tokens func(T) int) (turns []turn[T]) {
	epochs := r.epochs()
	for epoch := range int(math.Ceil(epochs)) {
		for _, item := range draw() {
			if at := float64(epoch) + rng.Float64(); at < epochs {
				turns = append(turns, turn[T]{item, tokens(item), at})
			}
		}
	}
	return turns
}

// epochs returns those of a recipe that has one source.
func (r *run) epochs() float64 { return slices.Collect(maps.Values(r.recipe.Data))[0].Epochs }

// noteData adds to the checksum by which a checkpoint knows the run's data.
func (r *run) noteData(values ...any) {
	r.data = crc32.Update(r.data, crc32.IEEETable, fmt.Appendln(nil, values...))
}
