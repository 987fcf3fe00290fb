package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"os"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
)

type client struct {
	url  string
	http *http.Client
}

// newClient returns a client that can connect to nothing but loopback.
func newClient(url string) *client {
	dialer := &net.Dialer{Control: func(_, address string, _ syscall.RawConn) error {
		if to, err := netip.ParseAddrPort(address); err != nil || !to.Addr().IsLoopback() {
			return errors.New("the server must be on loopback")
		}
		return nil
	}}
	transport := &http.Transport{DialContext: dialer.DialContext, MaxIdleConnsPerHost: 256}
	return &client{strings.TrimSuffix(url, "/"), &http.Client{Transport: transport, Timeout: time.Minute}}
}

func (c *client) do(ctx context.Context, method, path string, body []byte) (*http.Response, []byte, error) {
	request, err := http.NewRequestWithContext(ctx, method, c.url+path, bytes.NewReader(body))
	if err != nil {
		return nil, nil, err
	}
	if token := os.Getenv("THENCE_TOKEN"); token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	response, err := c.http.Do(request)
	if err != nil {
		return nil, nil, err
	}
	answer, err := io.ReadAll(response.Body)
	return response, answer, errors.Join(err, response.Body.Close())
}

// An outcome is a right answer, a refusal or a fault.
type outcome struct {
	took    time.Duration
	refused bool
	fault   error
}

func (c *client) send(ctx context.Context, s sample) outcome {
	start := time.Now()
	response, answer, err := c.do(ctx, http.MethodPost, "/v1/timeline?format=jsonl", s.record)
	result := outcome{took: time.Since(start)}
	switch {
	case err != nil:
		result.fault = err
	case response.StatusCode == http.StatusTooManyRequests && response.Header.Get("Retry-After") != "":
		result.refused = true
	case response.StatusCode != http.StatusOK || !bytes.Equal(answer, s.want):
		result.fault = fmt.Errorf("a wrong answer, with status %d: %.200s", response.StatusCode, answer)
	}
	return result
}

// A load sends requests, and returns when it has noted all their outcomes.
type load func(ctx context.Context, note func(outcome))

// inTurn is the load of clients that each wait for an answer before they go on.
func (c *client) inTurn(samples []sample, clients int, length time.Duration) load {
	return func(ctx context.Context, note func(outcome)) {
		var all sync.WaitGroup
		var sent atomic.Int64
		end := time.Now().Add(length)
		for range clients {
			all.Go(func() {
				for time.Now().Before(end) && ctx.Err() == nil {
					note(c.send(ctx, samples[int(sent.Add(1))%len(samples)]))
				}
			})
		}
		all.Wait()
	}
}

// atRate is a load of so many requests a second, however the server fares.
func (c *client) atRate(samples []sample, rate float64, length time.Duration) load {
	return func(ctx context.Context, note func(outcome)) {
		var all sync.WaitGroup
		start, count := time.Now(), int(rate*length.Seconds())
		for i := 0; i < count && ctx.Err() == nil; i++ {
			time.Sleep(time.Until(start.Add(length / time.Duration(count) * time.Duration(i))))
			all.Go(func() { note(c.send(ctx, samples[i%len(samples)])) })
		}
		all.Wait()
	}
}

var residentMemory = regexp.MustCompile(`(?m)^process_resident_memory_bytes (\S+)$`)

// memory returns the server's resident bytes, or 0 if its system does not tell.
func (c *client) memory(ctx context.Context) float64 {
	_, metrics, _ := c.do(ctx, http.MethodGet, "/metrics", nil)
	match := residentMemory.FindSubmatch(metrics)
	if match == nil {
		return 0
	}
	size, _ := strconv.ParseFloat(string(match[1]), 64)
	return size
}

// measure offers a load, and watches the server's memory meanwhile.
func (c *client) measure(ctx context.Context, name string, offer load) tally {
	t, start := tally{name: name}, time.Now()
	var lock sync.Mutex
	done := make(chan struct{})
	go func() {
		defer close(done)
		offer(ctx, func(o outcome) {
			lock.Lock()
			defer lock.Unlock()
			t.add(o)
		})
		t.length = time.Since(start)
	}()
	for peak := 0.0; ; {
		peak = max(peak, c.memory(ctx))
		select {
		case <-done:
			t.peakMemory = peak
			return t
		case <-time.After(100 * time.Millisecond):
		}
	}
}
