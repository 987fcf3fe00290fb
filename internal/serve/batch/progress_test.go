package batch

import (
	"slices"
	"testing"
)

func TestProgressAddsUpTheDocumentsInHand(t *testing.T) {
	var told []int64
	progress := tally{watch: func(done, _ int64) { told = append(told, done) }}
	first, second := progress.begin(100), progress.begin(1100)
	second(0.5)
	first(0.25)
	first(1)
	first(1)
	second(1)
	if want := []int64{500, 525, 600, 1100}; !slices.Equal(told, want) {
		t.Errorf("got %v, want %v", told, want)
	}
}
