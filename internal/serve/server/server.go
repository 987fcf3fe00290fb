// Package server offers Thence over HTTP, with a bound on all that a client can
// make it hold or do.
//
// A request is observed (observe.go) and let in (guard.go). If it asks for work,
// its body is read and it waits in a lane (work.go, lane.go) for its route's
// job (routes.go, jobs.go).
package server

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"golang.org/x/net/netutil"

	"thence/document"
	"thence/internal/files/ingest"
	"thence/internal/solve/chronology"
)

// A Config says what a Server does, for whom, and within what bounds.
type Config struct {
	Analyse   Analyser
	Ask       func(ctx context.Context, doc ingest.Document, questions []string) (*document.Document, error)
	AskMerged func(ctx context.Context, docs []*document.Document, questions ...string) (document.MergedAnswers, error)
	Input     ingest.Options
	Version   string
	Log       *slog.Logger

	// Correct is Analyse for the page, which sends a text again with each new pin.
	Correct Analyser

	Token   string   // if set, clients must send it
	Hosts   []string // the names by which clients may know the server, besides localhost
	Exposed bool     // other machines can reach it, so any IP address may be its host

	Workers int           // requests at work at once, in the lane of short or of long texts
	Queue   int           // short texts that may wait
	MaxBody ingest.Size   // of a request
	Timeout time.Duration // for a request's wait and work together
	Grace   time.Duration // for the requests under way, once the server is to stop
}

// These bound what connections can hold, whether or not they ask for work.
const (
	maxConnections = 2048
	maxHeaderBytes = 32 << 10
	headerTimeout  = 10 * time.Second
	idleTimeout    = 75 * time.Second // longer than proxies keep theirs
)

// A Server answers HTTP requests.
type Server struct {
	config      Config
	mux         *http.ServeMux
	description *huma.OpenAPI
	metrics     *metrics
	merged      chronology.Memo // for the page, which merges a case again after each correction
	solutions   solutions

	short, long, files, page *lane
	// transferTimeout is for receiving a request, and again for sending its answer.
	transferTimeout time.Duration
}

// New returns a server with all its routes.
func New(config Config) *Server {
	s := &Server{config: config, mux: http.NewServeMux(), description: newDescription(config), transferTimeout: time.Minute}
	s.short, s.long, s.files, s.page = newLanes(config)
	s.metrics = newMetrics(s.short, s.long, s.files, s.page)
	s.mountAPI()
	s.mountPage()
	s.mux.HandleFunc(noRoute, s.refuseRoute)
	return s
}

var errStopping = errors.New("the server is stopping")

// Serve answers until ctx ends. Then it takes no new request, and gives those
// under way Config.Grace to finish.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	working, stopWork := context.WithCancelCause(context.WithoutCancel(ctx))
	defer stopWork(errStopping)
	web := &http.Server{
		Handler:           s,
		BaseContext:       func(net.Listener) context.Context { return working },
		ErrorLog:          slog.NewLogLogger(s.config.Log.Handler(), slog.LevelError),
		MaxHeaderBytes:    maxHeaderBytes,
		ReadHeaderTimeout: headerTimeout,
		ReadTimeout:       s.transferTimeout,
		IdleTimeout:       idleTimeout,
	}
	failed := make(chan error, 1)
	go func() { failed <- web.Serve(netutil.LimitListener(listener, maxConnections)) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}

	s.config.Log.Info("stopping", "grace", s.config.Grace)
	overdue := time.AfterFunc(s.config.Grace, func() { stopWork(errStopping) })
	defer overdue.Stop()
	// Work that is cut short gets a moment more, to say so to its client.
	last, cancel := context.WithTimeout(context.WithoutCancel(ctx), s.config.Grace+2*time.Second)
	defer cancel()
	if web.Shutdown(last) != nil {
		return web.Close()
	}
	return nil
}
