// Package parallel spreads independent pieces of work over threads.
package parallel

import (
	"runtime"
	"sync/atomic"
	"time"
)

// For calls work(0) to work(n-1) on at most the given number of threads, and
// returns when all are done. Threads take the next piece as they become free,
// so one that the system holds up delays little. If work panics, so does For,
// whichever thread it happened on, so that the caller can recover.
func For(threads, n int, work func(i int)) {
	if min(threads, n) <= 1 {
		for i := range n {
			work(i)
		}
		return
	}
	j := &job{work: work, pieces: int64(n), finished: make(chan struct{})}
	for range min(threads, n) - 1 {
		if claimIdleHelper() {
			handOver <- j
		} else {
			go help(j)
		}
	}
	j.run()
	if !spinUntil(func() bool { return j.done.Load() == j.pieces }) {
		<-j.finished
	}
	if fault := j.fault.Load(); fault != nil {
		panic(*fault)
	}
}

// Ranges is For over consecutive ranges [lo, hi) of [0, n), each of the given
// size but the last. The ranges do not depend on the number of threads.
func Ranges(threads, n, size int, work func(lo, hi int)) {
	For(threads, (n+size-1)/size, func(i int) { work(i*size, min(n, (i+1)*size)) })
}

// Split is Ranges for the hottest loops. A closure that may cross threads
// always costs an allocation; on one thread, a task passed by value costs none.
func Split[T any](threads, n, size int, task T, work func(task T, lo, hi int)) {
	if threads > 1 && n > size {
		shared := task
		Ranges(threads, n, size, func(lo, hi int) { work(shared, lo, hi) })
		return
	}
	for lo := 0; lo < n; lo += size {
		work(task, lo, min(n, lo+size))
	}
}

type job struct {
	work       func(i int)
	pieces     int64
	next, done atomic.Int64
	finished   chan struct{}
	fault      atomic.Pointer[any]
}

func (j *job) run() {
	for i := j.next.Add(1) - 1; i < j.pieces; i = j.next.Add(1) - 1 {
		j.do(int(i))
	}
}

func (j *job) do(piece int) {
	defer func() {
		if cause := recover(); cause != nil {
			j.fault.CompareAndSwap(nil, new(cause))
		}
		if j.done.Add(1) == j.pieces {
			close(j.finished)
		}
	}()
	j.work(piece)
}

// A network is thousands of short jobs in a row, and waking a thread takes
// longer than many of them. So a helper stays awake this long for the next one.
const linger = 500 * time.Microsecond

var (
	idleHelpers atomic.Int64
	handOver    = make(chan *job, 1024) // one job for each idle helper claimed
)

func claimIdleHelper() bool {
	for {
		n := idleHelpers.Load()
		if n == 0 || idleHelpers.CompareAndSwap(n, n-1) {
			return n > 0
		}
	}
}

func help(j *job) {
	for {
		j.run()
		idleHelpers.Add(1)
		handedOver := spinUntil(func() bool {
			select {
			case j = <-handOver:
				return true
			default:
				return false
			}
		})
		if !handedOver {
			if claimIdleHelper() {
				return
			}
			j = <-handOver // claimed at the last moment
		}
	}
}

// spinUntil reports whether ready became true within the lingering time.
func spinUntil(ready func() bool) bool {
	for start := time.Now(); !ready(); runtime.Gosched() {
		if time.Since(start) > linger {
			return false
		}
	}
	return true
}
