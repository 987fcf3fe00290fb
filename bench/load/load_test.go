package main

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"
)

func TestOnlyTheRightBytesOrA429Pass(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch body, _ := io.ReadAll(r.Body); string(body) {
		case "busy":
			w.Header().Set("Retry-After", "1")
			w.WriteHeader(http.StatusTooManyRequests)
		case "busy, with no time to come back":
			w.WriteHeader(http.StatusTooManyRequests)
		case "":
			_, _ = io.WriteString(w, "process_resident_memory_bytes 1.5e+08\n")
		default:
			_, _ = w.Write(body)
		}
	}))
	defer server.Close()
	var samples []sample
	for _, record := range []string{"right", "busy", "wrong", "busy, with no time to come back"} {
		samples = append(samples, sample{record: []byte(record), want: []byte("right")})
	}
	c := newClient(server.URL)

	good := c.measure(t.Context(), "good", c.atRate(samples[:2], 400, 10*time.Millisecond))
	bad := c.measure(t.Context(), "bad", c.atRate(samples, 400, 10*time.Millisecond))
	var table strings.Builder
	printTable(&table, []tally{good, bad})
	for _, want := range []string{"| good | 4 | 2 | 2 | 0 |", "| bad | 4 | 1 | 1 | 2 |", "| 150 MB |"} {
		if !strings.Contains(table.String(), want) {
			t.Errorf("no %q in\n%s", want, &table)
		}
	}
	if verdict([]tally{good}) != nil || verdict([]tally{good, bad}) == nil {
		t.Errorf("got the verdicts %v and %v", verdict([]tally{good}), verdict([]tally{good, bad}))
	}
}
