package form

import (
	"slices"
	"testing"

	"thence/internal/nn"
)

func TestOneDoubtfulWordDoesNotCutAPhrase(t *testing.T) {
	for frame, want := range map[float32][]Role{1: {Frame, Subject, Subject, Subject}, 5: {Frame, Subject, Frame, Subject}} {
		if got := likeliestRuns(nn.Constant(4, 2, []float32{9, 0, 0, 9, frame, 0, 0, 9})); !slices.Equal(got, want) {
			t.Errorf("with %v for the frame: got %v, want %v", frame, got, want)
		}
	}
}

func TestEachNameMeansOneThing(t *testing.T) {
	names := slices.Concat(traitNames[:]...)
	if distinct := slices.Compact(slices.Sorted(slices.Values(names))); len(distinct) != len(names) {
		t.Errorf("a name is used twice in %v", names)
	}
	var r Reading
	role, _ := RoleNamed("next")
	if !r.Set("length") || !r.Set("course") || !r.Set("pending") || !r.Set("last") || r.Set("next") ||
		r.Kind != Length || r.Phase != Course || r.Mood != Pending || r.Rank != Last || role != Next {
		t.Errorf("the names are out of step with the constants: %+v, %v", r, role)
	}
}
