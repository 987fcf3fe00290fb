package server

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"os"
	"strconv"

	"github.com/danielgtaylor/huma/v2"
)

// A job is what a route does with a request when its turn has come. It must
// return soon after ctx ends.
type job func(ctx context.Context, query url.Values, body []byte) (reply, error)

// A reply is a whole answer, so that a slow reader holds no place in a lane.
type reply struct {
	contentType string
	body        []byte
}

func (r reply) send(w http.ResponseWriter, status int) {
	w.Header().Set("Content-Type", r.contentType)
	w.Header().Set("Content-Length", strconv.Itoa(len(r.body)))
	w.WriteHeader(status)
	_, _ = w.Write(r.body) // The client may have left.
}

// A queueing says in which lane a route's requests wait.
type queueing struct {
	long *lane // for a body over shortBody
	// short chooses for any other.
	short func(body []byte) *lane
}

// bySize is the queueing for work that grows with the text.
func (s *Server) bySize() queueing {
	return queueing{s.long, func([]byte) *lane { return s.short }}
}

// byQuestions is like bySize, but counts a text with many questions as long.
func (s *Server) byQuestions() queueing {
	return queueing{s.long, func(body []byte) *lane {
		var record struct{ Questions []json.RawMessage }
		if json.Unmarshal(body, &record) == nil && len(record.Questions) > shortQuestions {
			return s.long
		}
		return s.short
	}}
}

// always is the queueing for work that has a lane to itself.
func always(l *lane) queueing {
	return queueing{l, func([]byte) *lane { return l }}
}

// mountWork adds a POST route that needs the token, and does its job in a lane.
func (s *Server) mountWork(op *huma.Operation, lanes queueing, do job) {
	op.Method = http.MethodPost
	s.describeRefusals(op)
	s.mount(op, func(w http.ResponseWriter, r *http.Request) {
		if err := s.work(w, r, lanes, do); err != nil {
			s.refuse(w, r, err)
		}
	})
}

// work does a job in its turn and sends the answer, or returns why there is none.
func (s *Server) work(w http.ResponseWriter, r *http.Request, lanes queueing, do job) error {
	l := lanes.long
	body, err := s.receive(r, l)
	if err != nil {
		return err
	}
	r.Body = http.NoBody // so that a refusal need not end the connection
	if len(body) <= shortBody {
		l = lanes.short(body)
	}
	if !l.bytes.take(len(body)) {
		return l.busy()
	}
	defer l.bytes.give(len(body))

	late := newProblem(http.StatusGatewayTimeout, "there was no answer within %v (raise the limit with --timeout)", s.config.Timeout)
	ctx, cancel := context.WithTimeoutCause(r.Context(), s.config.Timeout, late)
	defer cancel()
	var answer reply
	err = l.run(ctx, len(body), func() (err error) {
		answer, err = do(ctx, r.URL.Query(), body)
		return err
	})
	if err != nil {
		return cmp.Or(context.Cause(ctx), err)
	}

	// Work that is done is never thrown away: new work is refused until it is sent.
	l.bytes.overdraw(len(answer.body))
	defer l.bytes.give(len(answer.body))
	w.Header().Set("Content-Security-Policy", "sandbox") // It holds a stranger's text.
	answer.send(w, http.StatusOK)
	return nil
}

// receive reads a request's body. It counts against the lane only as it comes,
// so a client that sends slowly, or never, keeps no one waiting. The first chunk
// is free: the number of connections bounds those.
func (s *Server) receive(r *http.Request, l *lane) ([]byte, error) {
	tooLarge := newProblem(http.StatusRequestEntityTooLarge, "the request is over the limit of %v (raise it with --max-body-size)", l.maxBody)
	switch coding := r.Header.Get("Content-Encoding"); {
	case coding != "" && coding != "identity":
		return nil, newProblem(http.StatusUnsupportedMediaType, "send the body with no Content-Encoding")
	case r.ContentLength > int64(l.maxBody):
		return nil, tooLarge
	}
	var chunks [][]byte
	size, held := 0, 0
	defer func() { l.bytes.give(held) }()
	for {
		chunk, err := io.ReadAll(io.LimitReader(r.Body, shortBody))
		chunks, size = append(chunks, chunk), size+len(chunk)
		switch {
		case errors.Is(err, os.ErrDeadlineExceeded):
			return nil, newProblem(http.StatusRequestTimeout, "the request did not all come within %v", s.transferTimeout)
		case err != nil:
			return nil, newProblem(http.StatusBadRequest, "the request's body is cut short")
		case size > int(l.maxBody):
			return nil, tooLarge
		case len(chunk) < shortBody:
			return bytes.Join(chunks, nil), nil
		case len(chunks) > 1 && !l.bytes.take(len(chunk)):
			return nil, l.busy()
		case len(chunks) > 1:
			held += len(chunk)
		}
	}
}
