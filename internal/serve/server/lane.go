package server

import (
	"context"
	"math"
	"net/http"
	"strconv"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"thence/internal/files/ingest"
)

const (
	// shortBody is the largest request of a short text: about 2,500 words.
	shortBody = 16_000
	// shortQuestions is the most that may be asked about it.
	shortQuestions = 16
	// longQueue is how many long texts may wait. Each may take a minute.
	longQueue = 8
	// answerGrowth is about how many times larger an answer is than its text.
	answerGrowth = 48
)

// A lane runs one kind of work, first come first served. Lanes share nothing but
// the processors, so no amount of one kind can shut out another.
type lane struct {
	name    string
	maxBody ingest.Size

	// Work takes room by its size, since memory grows with the text, and no
	// less than a share, so that only so many run at once.
	room            *semaphore.Weighted
	capacity, share int64

	places  allowance // for requests that wait or work
	bytes   allowance // for bodies coming in and answers going out
	working atomic.Int64
	latest  atomic.Int64 // how long the latest work took
}

func newLanes(c Config) (short, long, files, page *lane) {
	workers, queue, text := int64(c.Workers), int64(c.Queue), c.Input.Limits.Text
	short = newLane("short", workers, shortBody*workers, queue, shortBody)
	short.bytes.limit = answerGrowth * shortBody * (workers + queue)
	long = newLane("long", workers, int64(text), longQueue, c.MaxBody)
	// One file at a time, since its size does not tell what it unpacks to.
	files = newLane("files", 1, 1, queue, c.MaxBody)
	// The page sends answers back, and that for the longest text must fit.
	results := max(c.MaxBody, answerGrowth*text)
	page = newLane("page", workers, int64(results), queue, results)
	return short, long, files, page
}

func newLane(name string, workers, capacity, queue int64, maxBody ingest.Size) *lane {
	share := max(1, capacity/workers)
	l := &lane{name: name, maxBody: maxBody, room: semaphore.NewWeighted(share * workers), capacity: share * workers, share: share}
	l.places.limit, l.bytes.limit = workers+queue, 4*int64(maxBody)
	return l
}

// run does work of the given size in its turn, or refuses at once. The room is
// not free until work has returned, even if ctx ends sooner.
func (l *lane) run(ctx context.Context, size int, work func() error) error {
	if !l.places.take(1) {
		return l.busy()
	}
	defer l.places.give(1)
	weight := min(max(int64(size), l.share), l.capacity)
	if err := l.room.Acquire(ctx, weight); err != nil {
		return err
	}
	defer l.room.Release(weight)
	l.working.Add(1)
	defer l.working.Add(-1)
	defer func(start time.Time) { l.latest.Store(int64(time.Since(start))) }(time.Now())
	return work()
}

// busy asks the client to come back when a place is likely to be free.
func (l *lane) busy() *problem {
	seconds := max(1, int(math.Ceil(time.Duration(l.latest.Load()).Seconds())))
	p := newProblem(http.StatusTooManyRequests, "the server is busy: try again in %d s", seconds)
	p.header = http.Header{"Retry-After": {strconv.Itoa(seconds)}}
	return p
}

// An allowance counts what is in use against a limit.
type allowance struct {
	limit int64
	used  atomic.Int64
}

// take takes n if that much is left.
func (a *allowance) take(n int) bool {
	for {
		used := a.used.Load()
		if used+int64(n) > a.limit {
			return false
		}
		if a.used.CompareAndSwap(used, used+int64(n)) {
			return true
		}
	}
}

// overdraw takes n whatever is left.
func (a *allowance) overdraw(n int) { a.used.Add(int64(n)) }

func (a *allowance) give(n int) { a.used.Add(-int64(n)) }
