// Package parallel spreads independent pieces of work over threads.
package parallel

import (
	"sync"
	"sync/atomic"
)

// For calls work(0) to work(n-1) on at most the given number of threads, and
// returns when all are done. Threads take the next piece as they become free,
// so one that the system holds up delays little.
func For(threads, n int, work func(i int)) {
	if min(threads, n) <= 1 {
		for i := range n {
			work(i)
		}
		return
	}
	var next atomic.Int64
	var running sync.WaitGroup
	take := func() {
		for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
			work(i)
		}
	}
	for range min(threads, n) - 1 {
		running.Go(take)
	}
	take()
	running.Wait()
}

// Ranges is For over consecutive ranges [lo, hi) of [0, n), each of the given
// size but the last. The ranges do not depend on the number of threads.
func Ranges(threads, n, size int, work func(lo, hi int)) {
	For(threads, (n+size-1)/size, func(i int) { work(i*size, min(n, (i+1)*size)) })
}
