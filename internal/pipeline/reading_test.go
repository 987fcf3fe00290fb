package pipeline

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"thence/document"
	"thence/internal/english/segment"
)

func TestReadingManyTextsAtOnceChangesNothing(t *testing.T) {
	texts := []string{"The pump fell in May. We left.", "", "What fell?", "It rained, and the roof of the shop fell in."}
	var alone []*Reading
	var all [][]document.Sentence
	for _, text := range texts {
		r, _ := reading(t, text)
		alone, all = append(alone, r), append(all, segment.Split(text))
	}
	together, err := ReadAll(t.Context(), alone[0].model, all)
	if err != nil {
		t.Fatal(err)
	}
	for i, got := range together {
		if want := alone[i]; !cmp.Equal(got.Sentences, want.Sentences) || !slices.Equal(got.Marks, want.Marks) || !slices.Equal(got.Last.Data, want.Last.Data) {
			t.Errorf("%q is read otherwise among the others", texts[i])
		}
	}
}
