package server

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"thence/document"
	"thence/internal/files/ingest"
)

// A rig is a server on loopback with a stand-in for the model. A text that starts
// with "hold" stays at work until the test releases it or its context ends.
type rig struct {
	*Server
	t       *testing.T
	addr    string
	log     syncBuffer
	held    chan struct{} // gets a value as each such text starts
	release chan struct{} // takes a value for each that is to finish
	stop    func() error  // asks the server to stop, and waits
}

func newRig(t *testing.T, adjust ...func(*Config)) *rig {
	t.Helper()
	return newIdleRig(t, adjust...).serve()
}

func newIdleRig(t *testing.T, adjust ...func(*Config)) *rig {
	r := &rig{t: t, held: make(chan struct{}, 100), release: make(chan struct{})}
	config := Config{
		Analyse: r.analyse, Version: "test",
		Ask: func(ctx context.Context, doc ingest.Document, _ []string) (*document.Document, error) {
			return r.analyse(ctx, doc)
		},
		Input:   ingest.Options{Limits: ingest.Limits{Text: 100_000, File: 200_000, Nesting: 100, Events: 100}},
		Log:     slog.New(slog.NewTextHandler(&r.log, &slog.HandlerOptions{Level: slog.LevelDebug})),
		Workers: 2, Queue: 3, MaxBody: 200_000, Timeout: time.Minute,
	}
	for _, change := range adjust {
		change(&config)
	}
	r.Server = New(config)
	return r
}

func (r *rig) serve() *rig {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	r.must(err)
	r.addr = listener.Addr().String()
	ctx, cancel := context.WithCancel(context.Background())
	stopped := make(chan error, 1)
	go func() { stopped <- r.Serve(ctx, listener) }()
	r.stop = sync.OnceValue(func() error { cancel(); return <-stopped })
	r.t.Cleanup(func() { r.must(r.stop()) })
	return r
}

func (r *rig) analyse(ctx context.Context, doc ingest.Document) (*document.Document, error) {
	switch verb, _, _ := strings.Cut(doc.Text, " "); verb {
	case "fail":
		return nil, fmt.Errorf("cannot do %q", doc.Text)
	case "panic":
		panic(doc.Text)
	case "hold":
		r.held <- struct{}{}
		select {
		case <-r.release:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	return &document.Document{ID: doc.ID, NumericID: doc.NumericID, File: doc.File, Warnings: doc.Warnings, Text: doc.Text, Date: doc.Date}, nil
}

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

// A result is a whole response, or has only err.
type result struct {
	status int
	header http.Header
	body   string
	err    error
}

func resultOf(response *http.Response, err error) result {
	if err != nil {
		return result{err: err}
	}
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(response.Body)
	return result{response.StatusCode, response.Header, string(body), err}
}

// call sends a request such as "GET /healthz", with headers as names and values.
func (r *rig) call(line, body string, headers ...string) result {
	method, path, _ := strings.Cut(line, " ")
	request, err := http.NewRequest(method, "http://"+r.addr+path, strings.NewReader(body))
	if err != nil {
		return result{err: err}
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	client := http.Client{Transport: &http.Transport{DisableKeepAlives: true}, Timeout: time.Minute}
	return resultOf(client.Do(request))
}

func textRecord(text string) string {
	data, _ := json.Marshal(map[string]string{"text": text})
	return string(data)
}

func (r *rig) post(text string) result { return r.call("POST /v1/timeline", textRecord(text)) }

// postLater sends n requests at once, and returns where their results will come.
func (r *rig) postLater(n int, text string) <-chan result {
	results := make(chan result, n)
	for range n {
		go func() { results <- r.post(text) }()
	}
	return results
}

// begin sends the head of a request for a timeline, and the start of its body.
func (r *rig) begin(header, body string) *net.TCPConn {
	r.t.Helper()
	conn, err := net.Dial("tcp", r.addr)
	r.must(err)
	r.t.Cleanup(func() { _ = conn.Close() })
	r.must(conn.SetDeadline(time.Now().Add(30 * time.Second)))
	_, err = fmt.Fprintf(conn, "POST /v1/timeline HTTP/1.1\r\nHost: localhost\r\n%s\r\n\r\n%s", header, body)
	r.must(err)
	return conn.(*net.TCPConn)
}

func lengthOf(size int) string { return fmt.Sprint("Content-Length: ", size) }

func answerOn(conn net.Conn) result { return resultOf(http.ReadResponse(bufio.NewReader(conn), nil)) }

// want checks a result's status, that its body has the given words, and that a
// refusal is a problem.
func (r *rig) want(got result, status int, words string) {
	r.t.Helper()
	if got.err != nil || got.status != status || !strings.Contains(got.body, words) {
		r.t.Fatalf("got %d %.300s (%v), want %d with %q", got.status, got.body, got.err, status, words)
	}
	var p problem
	if status >= 400 && (got.header.Get("Content-Type") != problemType || json.Unmarshal([]byte(got.body), &p) != nil || p.Status != status || p.Title == "") {
		r.t.Fatalf("%s is not a problem: %s", got.header.Get("Content-Type"), got.body)
	}
}

// await waits for a state that is sure to come. How long it takes is not tested.
func (r *rig) await(state string, reached func() bool) {
	r.t.Helper()
	for start := time.Now(); !reached(); time.Sleep(time.Millisecond) {
		if time.Since(start) > 30*time.Second {
			r.t.Fatalf("never: %s", state)
		}
	}
}

func (r *rig) awaitLane(l *lane, working, waiting int64) {
	r.t.Helper()
	r.await(fmt.Sprintf("%d working and %d waiting in lane %s", working, waiting, l.name), func() bool {
		return l.working.Load() == working && l.places.used.Load() == working+waiting
	})
}

func (r *rig) awaitIdle() {
	r.t.Helper()
	for _, l := range []*lane{r.short, r.long, r.files, r.page} {
		r.awaitLane(l, 0, 0)
		r.await("no bytes held in lane "+l.name, func() bool { return l.bytes.used.Load() == 0 })
	}
}

type syncBuffer struct {
	lock   sync.Mutex
	buffer bytes.Buffer
}

func (b *syncBuffer) Write(p []byte) (int, error) {
	b.lock.Lock()
	defer b.lock.Unlock()
	return b.buffer.Write(p)
}

func (b *syncBuffer) String() string {
	b.lock.Lock()
	defer b.lock.Unlock()
	return b.buffer.String()
}
