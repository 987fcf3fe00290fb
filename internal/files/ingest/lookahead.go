package ingest

import (
	"context"
	"iter"
)

// LookAhead reports whether inputs has more than one, and gives them all again.
func LookAhead[T any](ctx context.Context, inputs iter.Seq[T]) (all iter.Seq[T], many bool, err error) {
	next, stop := iter.Pull(inputs)
	var first, second T
	var hasFirst, hasSecond bool
	fetched := make(chan struct{})
	go func() { // A read from a terminal or a pipe cannot be interrupted.
		first, hasFirst = next()
		second, hasSecond = next()
		close(fetched)
	}()
	select {
	case <-ctx.Done():
		return nil, false, context.Cause(ctx)
	case <-fetched:
	}
	return func(yield func(T) bool) {
		defer stop()
		if !hasFirst || !yield(first) {
			return
		}
		for input, ok := second, hasSecond; ok && yield(input); {
			input, ok = next()
		}
	}, hasSecond, nil
}
