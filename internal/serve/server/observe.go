package server

import (
	"cmp"
	"fmt"
	"log/slog"
	"net/http"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

// ServeHTTP answers a request, and records it. Logs and metrics get only words
// of our own, such as the route's pattern: anything that a client sent, and any
// error, may hold a user's text.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	start, route := time.Now(), s.routeOf(r)
	out := &response{ResponseWriter: w, timeout: s.transferTimeout}
	defer func() {
		cause := recover()
		begun := out.status != 0
		if cause != nil {
			s.logPanic(route, cause)
			if !begun {
				s.refuse(out, r, errInternal)
			}
		}
		s.record(r, route, out, time.Since(start))
		if cause != nil && begun {
			panic(http.ErrAbortHandler) // Half an answer must not pass for a whole one.
		}
	}()
	out.Header().Set("X-Content-Type-Options", "nosniff")
	out.Header().Set("Cache-Control", "no-store")
	if err := s.checkSite(r); err != nil {
		s.refuse(out, r, err)
		return
	}
	s.mux.ServeHTTP(out, r)
}

// routeOf returns the path of the pattern that r matches, or "other".
func (s *Server) routeOf(r *http.Request) string {
	if r.Method == http.MethodConnect { // For it, a redirect's path can stand as the pattern.
		return "other"
	}
	_, pattern := s.mux.Handler(r)
	_, path, _ := strings.Cut(pattern, " ")
	return cmp.Or(strings.TrimSuffix(path, "{$}"), "other")
}

func (s *Server) logPanic(route string, cause any) {
	kind := fmt.Sprintf("%T", cause)
	if err, ok := cause.(runtime.Error); ok {
		kind = err.Error()
	}
	s.config.Log.Error("panic", "route", route, "cause", kind, "stack", string(debug.Stack()))
}

func (s *Server) record(r *http.Request, route string, out *response, took time.Duration) {
	status := cmp.Or(out.status, http.StatusOK)
	s.metrics.requests.WithLabelValues(route, strconv.Itoa(status)).Inc()
	if status == http.StatusOK {
		s.metrics.seconds.WithLabelValues(route).Observe(took.Seconds())
	}
	level := slog.LevelInfo
	switch {
	case status >= http.StatusInternalServerError:
		level = slog.LevelError
	case status < http.StatusBadRequest && r.Method != http.MethodPost:
		return // Probes, scrapes and the page's files would drown the rest.
	}
	s.config.Log.Log(r.Context(), level, "request", "route", route, "status", status,
		"seconds", took.Round(time.Millisecond).Seconds(), "bytes_in", r.ContentLength, "bytes_out", out.size)
}

// A response notes what was sent, and bounds the time that sending may take.
type response struct {
	http.ResponseWriter
	timeout      time.Duration
	status, size int
}

func (r *response) WriteHeader(status int) {
	r.status = status
	// Only a writer that is no connection can refuse.
	_ = http.NewResponseController(r.ResponseWriter).SetWriteDeadline(time.Now().Add(r.timeout))
	r.ResponseWriter.WriteHeader(status)
}

func (r *response) Write(p []byte) (int, error) {
	if r.status == 0 {
		r.WriteHeader(http.StatusOK)
	}
	n, err := r.ResponseWriter.Write(p)
	r.size += n
	return n, err
}

// Unwrap serves http.ResponseController.
func (r *response) Unwrap() http.ResponseWriter { return r.ResponseWriter }

type metrics struct {
	registry  *prometheus.Registry
	requests  *prometheus.CounterVec
	seconds   *prometheus.HistogramVec
	textBytes prometheus.Counter
}

func newMetrics(lanes ...*lane) *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(registry)
	for _, l := range lanes {
		gauge := func(name, help string, value func() int64) {
			opts := prometheus.GaugeOpts{Name: name, Help: help, ConstLabels: prometheus.Labels{"lane": l.name}}
			add.NewGaugeFunc(opts, func() float64 { return float64(value()) })
		}
		gauge("thence_working_requests", "Requests at work.", l.working.Load)
		gauge("thence_waiting_requests", "Requests in the queue.", func() int64 { return max(0, l.places.used.Load()-l.working.Load()) })
		gauge("thence_held_bytes", "Bytes of bodies coming in and answers going out.", l.bytes.used.Load)
	}
	return &metrics{
		registry: registry,
		requests: add.NewCounterVec(prometheus.CounterOpts{
			Name: "thence_http_requests_total", Help: "Requests answered.",
		}, []string{"route", "code"}),
		seconds: add.NewHistogramVec(prometheus.HistogramOpts{
			Name: "thence_http_request_duration_seconds", Help: "Time to a successful answer, waiting included.",
			Buckets: []float64{.01, .025, .05, .1, .25, .5, 1, 2.5, 5, 10, 30, 60, 120, 300},
		}, []string{"route"}),
		textBytes: add.NewCounter(prometheus.CounterOpts{Name: "thence_analysed_bytes_total", Help: "Bytes of text analysed."}),
	}
}
