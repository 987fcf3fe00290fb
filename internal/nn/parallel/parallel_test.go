package parallel

import (
	"sync/atomic"
	"testing"
	"time"
)

func TestEveryPieceIsDoneOnceBeforeForReturns(t *testing.T) {
	for round := range 300 {
		counts := make([]atomic.Int32, round%40)
		Ranges(round%5, len(counts), 7, func(lo, hi int) {
			For(3, hi-lo, func(i int) {
				if round%50 == 49 {
					time.Sleep(2 * linger) // so that waiting threads fall asleep
				}
				counts[lo+i].Add(1)
			})
		})
		for i := range counts {
			if got := counts[i].Load(); got != 1 {
				t.Fatalf("round %d: piece %d was done %d times", round, i, got)
			}
		}
	}
}

func TestAPanicOnAnyThreadReachesTheCaller(t *testing.T) {
	defer func() {
		if cause := recover(); cause != "fault" {
			t.Errorf("recovered %v", cause)
		}
	}()
	var started atomic.Int32
	For(2, 2, func(int) {
		for started.Add(1); started.Load() < 2; { // so that each thread has one piece
			time.Sleep(time.Millisecond)
		}
		panic("fault")
	})
}
