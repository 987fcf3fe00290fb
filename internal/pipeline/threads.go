package pipeline

import (
	"cmp"
	"context"
	"io"
	"runtime"
	"sync/atomic"

	"thence/internal/nn"
	"thence/internal/nn/parallel"
	"thence/internal/progress"
)

// shareKey holds, in a context, how many threads its text may take.
type shareKey struct{}

// InGroups shares the processors among n texts. It calls work for the texts
// [lo, hi), few enough to read at once, and returns the first error. Progress
// goes to log, which may be nil.
func InGroups(ctx context.Context, n int, log io.Writer, label string, work func(ctx context.Context, lo, hi int) error) error {
	const mostTexts = 16
	bar := progress.New(log, label, int64(n))
	defer bar.Close()
	threads, errs := runtime.GOMAXPROCS(0), make([]error, n)
	share := context.WithValue(ctx, shareKey{}, max(1, threads/max(1, n)))
	var done atomic.Int64
	parallel.Ranges(threads, n, max(1, min(mostTexts, n/(2*threads))), func(lo, hi int) {
		errs[lo] = work(share, lo, hi)
		bar.Set(done.Add(int64(hi-lo)), "")
	})
	return cmp.Or(errs...)
}

// inParallel gives each of n pieces of work a tape, and shares the processors
// among them.
func inParallel(ctx context.Context, n int, work func(t *nn.Tape, i int)) error {
	threads, ok := ctx.Value(shareKey{}).(int)
	if !ok {
		threads = runtime.GOMAXPROCS(0)
	}
	parallel.For(threads, n, func(i int) {
		if ctx.Err() == nil {
			t := nn.NewTape(nn.Mode{Threads: max(1, threads/n)})
			defer t.Release()
			work(t, i)
		}
	})
	return ctx.Err()
}
