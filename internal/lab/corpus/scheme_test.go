package corpus

import (
	"slices"
	"testing"

	"thence/internal/model/relation"
)

func TestEveryLabelGetsAnInverse(t *testing.T) {
	s := SchemeOf(&Set{
		Scheme:   relation.SchemeOwn,
		Labels:   []relation.Label{"long before", "just before", "later", "during", "unclear"},
		Meanings: []string{"before", "before", "after", "is_included", "vague"},
	})
	if want := []string{"inverse of just before", "inverse of during"}; !slices.Equal(s.Labels[5:], want) {
		t.Errorf("the added labels are %q, want %q", s.Labels[5:], want)
	}
	if got, want := s.Inverses(), []int{2, 5, 0, 6, 4, 1, 3}; !slices.Equal(got, want) {
		t.Errorf("the inverses are %v, want %v", got, want)
	}
}

func TestTimeMLTypesGoWithTheirNamesakes(t *testing.T) {
	s := SchemeOf(&Set{
		Scheme:   relation.SchemeOwn,
		Labels:   []relation.Label{"BEGINS", "BEGUN_BY", "DURING", "includes", "IS_INCLUDED"},
		Meanings: []string{"starts_with", "starts_with", "is_included", "includes", "is_included"},
	})
	if got, want := s.Inverses(), []int{1, 0, 5, 4, 3, 2}; !slices.Equal(got, want) || s.Labels[5] != "inverse of DURING" {
		t.Errorf("the inverses of %q are %v, want %v", s.Labels, got, want)
	}
}
