package server

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"strings"

	"thence/document"
	"thence/internal/ask"
	"thence/internal/files/export"
)

// A mergedRequest is what /v1/ask/merged takes.
type mergedRequest struct {
	Documents []json.RawMessage `json:"documents" doc:"Each is a record or, which is much quicker, what /v1/timeline gave for one."`
	Questions []string          `json:"questions"`
}

// askMerged answers from the merged chronology of several documents.
func (s *Server) askMerged(ctx context.Context, query url.Values, body []byte) (reply, error) {
	var in mergedRequest
	if err := json.Unmarshal(body, &in); err != nil || len(in.Documents) == 0 {
		return reply{}, newProblem(http.StatusBadRequest, `the body must be an object with a list of "documents" and a list of "questions"`)
	}
	if err := ask.Check(in.Questions); err != nil {
		return reply{}, newProblem(http.StatusBadRequest, "%v", err)
	}
	var out bytes.Buffer
	format := strings.ToLower(cmp.Or(query.Get("format"), "json"))
	w, err := export.New(format, &out, export.Options{Answers: true, Merge: true, Ask: func(docs []*document.Document) (document.MergedAnswers, error) {
		return s.config.AskMerged(ctx, docs, in.Questions...)
	}})
	if err != nil {
		return reply{}, newProblem(http.StatusBadRequest, "%v", err)
	}
	for i, raw := range in.Documents {
		entry, err := s.analysed(ctx, raw)
		if err == nil {
			err = cmp.Or(ctx.Err(), entry.Err, w.Write(entry))
		}
		if err != nil {
			status := http.StatusBadRequest
			if p, ok := errors.AsType[*problem](err); ok {
				status = p.Status
			}
			return reply{}, cmp.Or[error](ctx.Err(), newProblem(status, "document %d: %v", i+1, err))
		}
	}
	if err := w.Close(); err != nil {
		return reply{}, cmp.Or[error](ctx.Err(), newProblem(http.StatusUnprocessableEntity, "%v", err))
	}
	return reply{contentType(format), out.Bytes()}, nil
}

// analysed reads a result back, or else analyses a record.
func (s *Server) analysed(ctx context.Context, raw []byte) (export.Entry, error) {
	var head struct{ Timeline json.RawMessage }
	if json.Unmarshal(raw, &head) != nil || head.Timeline == nil {
		return s.analyse(ctx, raw, s.config.Analyse)
	}
	entries, err := export.ReadJSON(bytes.NewReader(raw))
	if err != nil || len(entries) != 1 {
		return export.Entry{}, cmp.Or[error](err, newProblem(http.StatusBadRequest, "it must be one document"))
	}
	return entries[0], nil
}
