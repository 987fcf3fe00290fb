package score

import (
	"math"
	"slices"
	"testing"
)

func accuracy(right, all int) Tally { return Counts{right, all, all}.Tally() }

func TestTally(t *testing.T) {
	sum := Sum([]Tally{{1, 1, 0, 4}, {2, 3, 2, 4}})
	if sum.Precision() != 75 || sum.Recall() != 25 || sum.F1() != 37.5 {
		t.Errorf("got P %v, R %v, F1 %v; want 75, 25, 37.5", sum.Precision(), sum.Recall(), sum.F1())
	}
}

// Each document is wholly right or wholly wrong, so the interval is that of 100
// tosses of a coin, 40 to 60, and not that of 5,000.
func TestBootstrapDrawsDocuments(t *testing.T) {
	documents := slices.Repeat([]Tally{accuracy(50, 50), accuracy(0, 50)}, 50)
	got := Bootstrap(documents)
	if math.Abs(got[0]-40) > 1 || math.Abs(got[1]-60) > 1 {
		t.Errorf("got %v, want about 40 to 60", *got)
	}
	if got := Bootstrap([]Tally{accuracy(1, 2), {}}); got != nil {
		t.Errorf("one document gave %v", *got)
	}
}

func TestADifferenceIsPairedAndRepeatable(t *testing.T) {
	var better, worse []Tally
	for right := 10; right < 100; right += 7 {
		better, worse = append(better, accuracy(right+2, 100)), append(worse, accuracy(right, 100))
	}
	if got := BootstrapDifference(better, worse); math.Abs(got[0]-2) > 1e-9 || math.Abs(got[1]-2) > 1e-9 {
		t.Errorf("got %v, want 2 in every draw", *got)
	}
	if first, second := *Bootstrap(better), *Bootstrap(better); first != second {
		t.Errorf("got %v, then %v", first, second)
	}
}
