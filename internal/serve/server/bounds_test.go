package server

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"thence/document"
	"thence/internal/files/ingest"
)

func padded(text string, size int) string { return text + strings.Repeat(" ", size-len(text)) }

func TestAFullQueueRefusesAndRecovers(t *testing.T) {
	r := newRig(t)
	results := r.postLater(5, "hold")
	r.awaitLane(r.short, 2, 3)
	refused := r.post("one more")
	r.want(refused, http.StatusTooManyRequests, "busy")
	if got := refused.header.Get("Retry-After"); got != "1" {
		t.Errorf("got Retry-After %q", got)
	}
	r.want(r.call("GET /healthz", ""), http.StatusOK, "ok")
	r.want(r.call("GET /metrics", ""), http.StatusOK, `thence_waiting_requests{lane="short"} 3`)

	close(r.release)
	for range 5 {
		r.want(<-results, http.StatusOK, `"text": "hold"`)
	}
	r.awaitIdle()
	r.want(r.post("one more"), http.StatusOK, "one more")
}

func TestARefusalOfAWholeRequestKeepsTheConnection(t *testing.T) {
	r := newRig(t)
	conn := r.begin(lengthOf(2), "{}")
	r.want(answerOn(conn), http.StatusBadRequest, "text")
	_, err := io.WriteString(conn, "GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
	r.must(err)
	r.want(answerOn(conn), http.StatusOK, "ok")
}

func TestRetryAfterFollowsHowLongWorkTakes(t *testing.T) {
	l := newLane("any", 1, 1, 0, 1)
	l.latest.Store(int64(6500 * time.Millisecond))
	if got := l.busy().header.Get("Retry-After"); got != "7" {
		t.Errorf("got %q", got)
	}
}

func TestLongTextsDoNotStarveShortOnes(t *testing.T) {
	r := newRig(t)
	// Two that fit the limit on text together run at once; the rest wait.
	long := padded("hold", 40_000)
	results := r.postLater(2+longQueue, long)
	r.awaitLane(r.long, 2, longQueue)
	r.want(r.post(long), http.StatusTooManyRequests, "busy")
	many := fmt.Sprintf(`{"text": "short", "questions": [%s"When?"]}`, strings.Repeat(`"When?", `, shortQuestions))
	r.want(r.call("POST /v1/ask", many), http.StatusTooManyRequests, "busy")

	for range 20 {
		r.want(r.post("short"), http.StatusOK, "short")
	}
	r.want(r.call("POST /v1/ask", `{"text": "short", "questions": ["When?"]}`), http.StatusOK, "answers")
	r.want(r.call("POST /v1/read", long), http.StatusOK, "records")
	r.awaitLane(r.long, 2, longQueue)

	close(r.release)
	for range 2 + longQueue {
		r.want(<-results, http.StatusOK, "hold")
	}
	r.awaitIdle()
}

func TestThePageWaitsForNoTextAndNoFile(t *testing.T) {
	r := newRig(t)
	result := r.call("POST /v1/timeline?format=jsonl", textRecord("short")).body
	r.postLater(5, "hold")
	r.postLater(2+longQueue, padded("hold", 40_000))
	r.awaitLane(r.short, 2, 3)
	r.awaitLane(r.long, 2, longQueue)
	r.must(r.files.room.Acquire(t.Context(), r.files.capacity))

	// The result for the longest text is larger than any other request may be.
	largest := answerGrowth * int(r.config.Input.Limits.Text)
	for _, size := range []int{len(result) + 5, 2 * shortBody, largest} {
		r.want(r.call("POST /page/render", padded("null\n"+result, size)), http.StatusOK, "short")
	}
	r.want(r.call("POST /page/render", padded("null\n"+result, largest+1)), http.StatusRequestEntityTooLarge, "--max-body-size")
}

func TestShortTextsDoNotStarveALongOne(t *testing.T) {
	r := newRig(t)
	r.postLater(5, "hold")
	r.awaitLane(r.short, 2, 3)
	r.want(r.post(padded("long", 40_000)), http.StatusOK, "long")
}

func TestTextsAtWorkTogetherStayWithinTheLimitOnOne(t *testing.T) {
	r := newRig(t)
	r.postLater(2, padded("hold", 60_000))
	r.awaitLane(r.long, 1, 1)
	r.release <- struct{}{}
	r.awaitLane(r.long, 1, 0)
}

func TestSizeLimits(t *testing.T) {
	r := newRig(t)
	r.want(r.call("POST /v1/timeline", padded(textRecord("fits"), 200_000)), http.StatusOK, "fits")
	r.want(r.call("POST /v1/timeline", padded(textRecord("over"), 200_001)), http.StatusRequestEntityTooLarge, "--max-body-size")
	r.want(r.post(padded("over", 100_001)), http.StatusRequestEntityTooLarge, "--max-text-size")
	r.want(r.call("POST /v1/read?name=a.txt", padded("over", 100_001)), http.StatusRequestEntityTooLarge, "--max-text-size")

	// The answer reaches a client that sends nothing first, one that sends all
	// before it reads, and one that does not say how much will come.
	const huge = 20_000_000
	for _, sent := range [][2]string{
		{lengthOf(huge), ""},
		{lengthOf(huge) + "\r\nExpect: 100-continue", ""},
		{lengthOf(huge), padded("", huge)},
		{"Transfer-Encoding: chunked", fmt.Sprintf("%x\r\n%s\r\n0\r\n\r\n", huge, padded("", huge))},
	} {
		r.want(answerOn(r.begin(sent[0], sent[1])), http.StatusRequestEntityTooLarge, "200 kB")
	}
	r.awaitIdle()
}

func TestSilentClientsKeepNoOneWaiting(t *testing.T) {
	r := newRig(t)
	for range 20 {
		r.begin(lengthOf(100), "{")
		r.begin(lengthOf(200_000), "{")
	}
	r.want(r.post("short"), http.StatusOK, "short")
	r.want(r.post(padded("long", 90_000)), http.StatusOK, "long")
}

func TestBodiesOnTheirWayInAreBounded(t *testing.T) {
	r := newRig(t)
	const sent = 11 * shortBody // of which the first chunk is free
	var stalled []net.Conn
	for i := range r.long.bytes.limit / (sent - shortBody) {
		stalled = append(stalled, r.begin(lengthOf(200_000), padded("{", sent)))
		r.await("the body is counted", func() bool { return r.long.bytes.used.Load() == (i+1)*(sent-shortBody) })
	}
	r.want(answerOn(r.begin(lengthOf(200_000), padded("{", sent))), http.StatusTooManyRequests, "busy")
	r.want(r.post("short"), http.StatusOK, "short")
	for _, conn := range stalled {
		r.must(conn.Close())
	}
	r.awaitIdle()
}

func TestABodyThatNeverEndsTimesOut(t *testing.T) {
	r := newIdleRig(t)
	r.transferTimeout = time.Second
	conn := r.serve().begin(lengthOf(100), "{")
	if all, err := io.ReadAll(conn); err != nil || !strings.HasPrefix(string(all), "HTTP/1.1 408") || strings.Count(string(all), "HTTP/1.1") != 1 {
		t.Errorf("got %q and %v, want one 408 and the end", all, err)
	}
}

// withHugeAnswers makes an answer larger than the system's buffers.
func withHugeAnswers(c *Config) {
	c.Analyse = func(context.Context, ingest.Document) (*document.Document, error) {
		return &document.Document{Text: strings.Repeat("a", 12_000_000)}, nil
	}
}

func TestAnswersOnTheirWayOutAreBounded(t *testing.T) {
	r := newRig(t, withHugeAnswers)
	body := textRecord("never read")
	conn := r.begin(lengthOf(len(body)), body)
	r.await("the answer is counted", func() bool { return r.short.bytes.used.Load() > r.short.bytes.limit })
	r.awaitLane(r.short, 0, 0)
	r.want(r.post("short"), http.StatusTooManyRequests, "busy")
	r.must(conn.Close())
	r.awaitIdle()
}

func TestAClientThatNeverReadsIsDropped(t *testing.T) {
	r := newIdleRig(t, withHugeAnswers)
	r.transferTimeout = time.Second
	body := textRecord("never read")
	r.serve().begin(lengthOf(len(body)), body)
	r.await("the request is over", func() bool { return strings.Contains(r.log.String(), "msg=request") })
	r.awaitIdle()
}

func TestTheDeadlineEndsWaitingAndWork(t *testing.T) {
	r := newRig(t, func(c *Config) { c.Timeout = 50 * time.Millisecond })
	results := r.postLater(4, "hold")
	for range 4 {
		r.want(<-results, http.StatusGatewayTimeout, "--timeout")
	}
	r.awaitIdle()
}

func TestWorkStopsWhenTheClientLeaves(t *testing.T) {
	r := newRig(t, func(c *Config) { c.Workers = 1 })
	body := textRecord("hold")
	working := r.begin(lengthOf(len(body)), body)
	<-r.held
	waiting := r.begin("Transfer-Encoding: chunked", fmt.Sprintf("%x\r\n%s\r\n0\r\n\r\n", len(body), body))
	r.awaitLane(r.short, 1, 1)

	r.must(waiting.Close())
	r.awaitLane(r.short, 1, 0)
	r.must(working.Close())
	r.awaitIdle()
	if len(r.held) > 0 {
		t.Error("work began for a client that had left")
	}
	r.await("both are logged", func() bool { return strings.Count(r.log.String(), "status=499") == 2 })
}

func TestAPanicFailsOneRequest(t *testing.T) {
	r := newRig(t)
	for range 10 {
		r.want(r.post("panic"), http.StatusInternalServerError, "internal error")
	}
	r.awaitIdle()
	r.want(r.post("fine"), http.StatusOK, "fine")
	if log := r.log.String(); !strings.Contains(log, "(*rig).analyse") {
		t.Errorf("the log does not say where: %s", log)
	}
}

func TestAPanicInMidAnswerCutsItOff(t *testing.T) {
	r := newIdleRig(t)
	r.mux.HandleFunc("GET /half", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, "half")
		panic("and no more")
	})
	if got := r.serve().call("GET /half", ""); got.err == nil {
		t.Errorf("got %d %q as if it were whole", got.status, got.body)
	}
}

func TestStoppingFinishesWhatIsUnderWay(t *testing.T) {
	r := newRig(t, func(c *Config) { c.Grace = time.Minute })
	results := r.postLater(4, "hold")
	r.awaitLane(r.short, 2, 2)
	stopped := make(chan error)
	go func() { stopped <- r.stop() }()
	r.await("new requests fail", func() bool { return r.call("GET /healthz", "").err != nil })
	close(r.release)
	for range 4 {
		r.want(<-results, http.StatusOK, "hold")
	}
	r.must(<-stopped)
}

func TestStoppingEndsWorkThatOutlastsTheGrace(t *testing.T) {
	r := newRig(t)
	results := r.postLater(4, "hold")
	r.awaitLane(r.short, 2, 2)
	r.must(r.stop())
	for range 4 {
		r.want(<-results, http.StatusServiceUnavailable, "stopping")
	}
}

func TestEveryRequestOfACrowdGetsItsOwnAnswerOrA429(t *testing.T) {
	r := newRig(t)
	const crowd = 100
	faults := make(chan error)
	for i := range crowd {
		go func() {
			text := padded(fmt.Sprint("text ", i, "."), 10+i%2*shortBody)
			if got := r.post(text); got.status != http.StatusTooManyRequests && !strings.Contains(got.body, `"text": "`+text) {
				faults <- fmt.Errorf("request %d got %d %.100s (%v)", i, got.status, got.body, got.err)
				return
			}
			faults <- nil
		}()
	}
	for range crowd {
		if err := <-faults; err != nil {
			t.Error(err)
		}
	}
	r.awaitIdle()
}
