package server

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"

	"thence/document"
)

// A problem is an error as RFC 9457 spells it. Its Detail may quote the user's
// text, so it goes to the client and nowhere else.
type problem struct {
	Title  string `json:"title" example:"Bad Request"`
	Status int    `json:"status" example:"400"`
	Detail string `json:"detail" doc:"The cause, for a person to read."`
	Pins   []int  `json:"pins,omitempty" doc:"The numbers, from 1, of the pins that cannot hold."`

	header http.Header
}

const problemType = "application/problem+json"

func newProblem(status int, format string, args ...any) *problem {
	return &problem{Title: http.StatusText(status), Status: status, Detail: fmt.Sprintf(format, args...)}
}

// because returns the problem that err causes, with the pins that are at fault.
func because(status int, err error) *problem {
	p := newProblem(status, "%v", err)
	if cause, ok := errors.AsType[*document.PinError](err); ok {
		p.Pins = cause.Pins
	}
	return p
}

func (p *problem) Error() string { return p.Detail }

// statusClientLeft is nginx's status for a request that no one waits for.
const statusClientLeft = 499

var errInternal = errors.New("internal error: please report it, with the server's log")

func problemFor(err error) *problem {
	switch p, ok := errors.AsType[*problem](err); {
	case ok:
		return p
	case errors.Is(err, errStopping):
		return newProblem(http.StatusServiceUnavailable, "%v", err)
	case errors.Is(err, context.Canceled):
		return &problem{Title: "Client Closed Request", Status: statusClientLeft, Detail: "the client left"}
	}
	return newProblem(http.StatusInternalServerError, "%v", err)
}

// refuse answers with err as a problem.
func (s *Server) refuse(w http.ResponseWriter, r *http.Request, err error) {
	p := problemFor(err)
	body, _ := json.Marshal(p) // It has only strings and numbers.
	maps.Copy(w.Header(), p.header)
	answer := reply{problemType, append(body, '\n')}
	if r.Body == http.NoBody {
		answer.send(w, p.Status)
		return
	}
	// What is left of the body must not be taken for the next request.
	w.Header().Set("Connection", "close")
	// Some clients send no more until they have an answer. Others read nothing
	// until they have sent all, and would see only a broken pipe if we hung up.
	connection := http.NewResponseController(w)
	_ = connection.EnableFullDuplex() // Only a writer that is no connection can refuse.
	answer.send(w, p.Status)
	if connection.Flush() == nil {
		_, _ = io.Copy(io.Discard, r.Body) // The deadline for reading ends it.
	}
}

// noRoute is the pattern that takes what no other does.
const noRoute = "/"

func (s *Server) refuseRoute(w http.ResponseWriter, r *http.Request) {
	p := newProblem(http.StatusNotFound, "there is no such route: /openapi.json lists them")
	for _, method := range []string{http.MethodGet, http.MethodPost} {
		other := r.Clone(r.Context())
		other.Method = method
		if _, pattern := s.mux.Handler(other); pattern != noRoute {
			p = newProblem(http.StatusMethodNotAllowed, "this route takes %s", method)
			p.header = http.Header{"Allow": {method}}
		}
	}
	s.refuse(w, r, p)
}
