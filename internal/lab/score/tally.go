package score

import (
	"math/rand/v2"
	"slices"
)

// A Tally is Counts for any measure, also one in which a prediction may be
// right without answering to exactly one gold item.
type Tally struct {
	Correct   int `json:"correct"` // of the predictions
	Predicted int `json:"predicted"`
	Found     int `json:"found"` // of the gold items
	Gold      int `json:"gold"`
}

// Tally returns c as a Tally.
func (c Counts) Tally() Tally { return Tally{c.Correct, c.Predicted, c.Correct, c.Gold} }

// Precision is the share of predictions that are correct.
func (t Tally) Precision() float64 { return percent(t.Correct, t.Predicted) }

// Recall is the share of gold items that were found.
func (t Tally) Recall() float64 { return percent(t.Found, t.Gold) }

// F1 is the harmonic mean of precision and recall.
func (t Tally) F1() float64 {
	return percent(2*t.Correct*t.Found, t.Correct*t.Gold+t.Found*t.Predicted)
}

// Sum adds up tallies.
func Sum(tallies []Tally) (sum Tally) {
	for _, t := range tallies {
		sum = Tally{sum.Correct + t.Correct, sum.Predicted + t.Predicted, sum.Found + t.Found, sum.Gold + t.Gold}
	}
	return sum
}

// Resamples is how many times an interval draws the documents anew.
const Resamples = 2000

// An Interval is the ends of a 95% percentile bootstrap interval. Whole
// documents are drawn, since the errors within one are not independent. The
// draws are seeded, so the same tallies always give the same interval.
type Interval [2]float64

// Bootstrap returns the interval of the F1 of all documents, given the tally
// of each, or nil if fewer than two have anything to count.
func Bootstrap(documents []Tally) *Interval {
	return BootstrapDifference(documents, make([]Tally, len(documents)))
}

// BootstrapDifference is Bootstrap for the F1 of a less that of b. The two are
// tallies of the same documents, and each draw serves both.
func BootstrapDifference(a, b []Tally) *Interval {
	var counted []int
	for i := range a {
		if a[i] != (Tally{}) || b[i] != (Tally{}) {
			counted = append(counted, i)
		}
	}
	if len(counted) < 2 {
		return nil
	}
	random := rand.New(rand.NewPCG(1, 1))
	drawnA, drawnB := make([]Tally, len(counted)), make([]Tally, len(counted))
	differences := make([]float64, Resamples)
	for draw := range differences {
		for i := range counted {
			document := counted[random.IntN(len(counted))]
			drawnA[i], drawnB[i] = a[document], b[document]
		}
		differences[draw] = Sum(drawnA).F1() - Sum(drawnB).F1()
	}
	slices.Sort(differences)
	const tail = Resamples / 40
	return &Interval{differences[tail], differences[Resamples-1-tail]}
}
