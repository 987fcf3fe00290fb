package model

import (
	"slices"
	"testing"

	"thence/internal/nn"
)

func TestNeighboursAreTrimmedFromTheirFarEnds(t *testing.T) {
	host := Window{sequences: [][]int32{{-1, 50, 51, -2}}, words: []nn.Run{{Lo: 1, Hi: 3}}}
	for _, c := range []struct {
		before, after []int32
		limit         int
		want          []int32
	}{
		{[]int32{1, 2}, []int32{7, 8}, 20, []int32{-1, 1, 2, 50, 51, 7, 8, -2}},
		{[]int32{1, 2, 3}, []int32{7, 8, 9}, 6, []int32{-1, 3, 50, 51, 7, -2}},
		{nil, []int32{7, 8, 9}, 6, []int32{-1, 50, 51, 7, 8, -2}},
		{[]int32{1, 2, 3, 4}, []int32{7}, 8, []int32{-1, 2, 3, 4, 50, 51, 7, -2}},
		{[]int32{1}, []int32{7}, 4, []int32{-1, 50, 51, -2}},
	} {
		w := host.between(c.before, c.after, c.limit)
		if got := w.sequences[0]; !slices.Equal(got, c.want) || !slices.Equal(got[w.words[0].Lo:w.words[0].Hi], []int32{50, 51}) {
			t.Errorf("got %v with the word at %v, want %v", got, w.words, c.want)
		}
	}
}
