package pipeline

import (
	"slices"
	"testing"

	"thence/internal/corpus"
)

func TestEveryLabelGetsAnInverse(t *testing.T) {
	s := SchemeOf(&corpus.Set{
		Scheme:   corpus.SchemeOwn,
		Labels:   []corpus.Label{"long before", "just before", "later", "during", "unclear"},
		Meanings: []string{"before", "before", "after", "is_included", "vague"},
	})
	if want := []string{"inverse of just before", "inverse of during"}; !slices.Equal(s.Labels[5:], want) {
		t.Errorf("the added labels are %q, want %q", s.Labels[5:], want)
	}
	if got, want := Inverses(s), []int{2, 5, 0, 6, 4, 1, 3}; !slices.Equal(got, want) {
		t.Errorf("the inverses are %v, want %v", got, want)
	}
}
