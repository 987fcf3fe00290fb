package batch

import (
	"context"
	"sync"
)

type progressKey struct{}

// Progress returns what an Analyser should tell how much of its document is
// done, from 0 to 1. It is nil if no one is watching.
func Progress(ctx context.Context) func(done float64) {
	report, _ := ctx.Value(progressKey{}).(func(float64))
	return report
}

// A tally adds up the bytes of input that are done, within documents too.
type tally struct {
	watch func(done, begun int64)

	mu          sync.Mutex
	done, begun int64
}

// begin counts a document that ends at the given byte, and returns what to tell of its progress.
func (t *tally) begin(end int64) func(done float64) {
	t.mu.Lock()
	defer t.mu.Unlock()
	size, counted := max(0, end-t.begun), int64(0)
	t.begun += size
	return func(done float64) {
		t.mu.Lock()
		defer t.mu.Unlock()
		if more := int64(done*float64(size)) - counted; more > 0 {
			counted, t.done = counted+more, t.done+more
			t.watch(t.done, t.begun)
		}
	}
}
