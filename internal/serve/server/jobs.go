package server

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"thence/document"
	"thence/internal/ask"
	"thence/internal/files/export"
	"thence/internal/files/ingest"
	"thence/internal/solve/chronology"
)

func (s *Server) timeline(ctx context.Context, query url.Values, body []byte) (reply, error) {
	filter, err := filterOf(query)
	if err != nil {
		return reply{}, err
	}
	return s.write(ctx, query, body, export.Options{Filter: filter}, s.config.Analyse)
}

// filterOf reads the parameters that say which lines to show.
func filterOf(query url.Values) (filter chronology.Filter, err error) {
	for name, least := range map[string]document.Worth{"all": document.Minor, "key": document.Key} {
		on, err := strconv.ParseBool(cmp.Or(query.Get(name), strconv.FormatBool(query.Has(name))))
		switch {
		case err != nil:
			return filter, newProblem(http.StatusBadRequest, "%q must be true or false", name)
		case on && filter.Least != "":
			return filter, newProblem(http.StatusBadRequest, `give "all" or "key", not both`)
		case on:
			filter.Least = least
		}
	}
	return filter, nil
}

func (s *Server) ask(ctx context.Context, query url.Values, body []byte) (reply, error) {
	return s.write(ctx, query, body, export.Options{Answers: true}, s.answer)
}

// answer is the analyser that also answers a record's own questions.
func (s *Server) answer(ctx context.Context, doc ingest.Document) (*document.Document, error) {
	questions, err := doc.Questions()
	if err == nil && len(questions) == 0 {
		err = errors.New(`the record has no "questions"`)
	}
	if err = cmp.Or(err, ask.Check(questions)); err != nil {
		return nil, newProblem(http.StatusBadRequest, "%v", err)
	}
	return s.config.Ask(ctx, doc, questions)
}

// write analyses a record, and spells the result in the format that query names.
func (s *Server) write(ctx context.Context, query url.Values, body []byte, opts export.Options, analyse Analyser) (reply, error) {
	var out bytes.Buffer
	format := strings.ToLower(cmp.Or(query.Get("format"), "json"))
	w, err := export.New(format, &out, opts)
	if err != nil {
		return reply{}, newProblem(http.StatusBadRequest, "%v", err)
	}
	known, _ := export.Lookup(format) // New has found it.
	entry, err := s.analyse(ctx, body, func(ctx context.Context, doc ingest.Document) (*document.Document, error) {
		doc.Explain = doc.Explain || known.Explains
		return analyse(ctx, doc)
	})
	if err == nil {
		err = errors.Join(w.Write(entry), w.Close())
	}
	return reply{contentType(format), out.Bytes()}, err
}

// analyse does with the record in body what the command line does with one on
// standard input.
func (s *Server) analyse(ctx context.Context, body []byte, analyse Analyser) (export.Entry, error) {
	read, err := ingest.Record(body, s.config.Input).Read(ctx)
	if err != nil {
		return export.Entry{}, unreadable(http.StatusBadRequest, cmp.Or(errors.Unwrap(err), err)) // less its file and line
	}
	doc, err := analyse(ctx, read)
	if p, ok := errors.AsType[*problem](err); ok {
		return export.Entry{}, p
	}
	if err != nil {
		return export.Entry{}, because(http.StatusUnprocessableEntity, err)
	}
	s.metrics.textBytes.Add(float64(len(read.Text)))
	return export.Entry{Doc: doc}, nil
}

// unreadable gives a fault in the input the given status, unless it is one of size.
func unreadable(status int, err error) *problem {
	if _, ok := errors.AsType[ingest.LimitError](err); ok {
		status = http.StatusRequestEntityTooLarge
	}
	return because(status, err)
}

// read lists the records of a file. One that fails keeps its place, as in JSONL
// output; a file that fails as a whole is a problem.
func (s *Server) read(ctx context.Context, query url.Values, body []byte) (reply, error) {
	name := query.Get("name")
	name = cmp.Or(name[strings.LastIndexAny(name, `/\`)+1:], "upload")
	opts := s.config.Input
	opts.TextColumn, opts.DateColumn, opts.IDColumn = query.Get("text-column"), query.Get("date-column"), query.Get("id-column")
	out, count := []byte(`{"records": [`), 0
	for input := range ingest.Upload(ctx, name, body, opts) {
		doc, err := input.Read(ctx)
		if ctx.Err() != nil {
			return reply{}, ctx.Err()
		}
		if err != nil && input.Line == 0 && count == 0 {
			return reply{}, unreadable(http.StatusUnprocessableEntity, err)
		}
		line, err := export.MarshalRecord(recordOf(doc, err))
		if err != nil {
			return reply{}, err
		}
		if count++; count > 1 {
			out = append(out, ',')
		}
		if out = append(append(out, '\n'), line...); len(out) > int(opts.Limits.File) {
			return reply{}, newProblem(http.StatusRequestEntityTooLarge, "the file's records are over the limit of %v (raise it with --max-file-size)", opts.Limits.File)
		}
	}
	return reply{jsonType, append(out, "\n]}\n"...)}, nil
}

func recordOf(read ingest.Document, err error) export.Record {
	if len(read.Times)+len(read.Relations) > 0 {
		read.Warnings = append(read.Warnings, document.Warning{
			Code: "annotations_unused", Message: "a record holds only the file's events: to have its times and relations obeyed too, use the command line",
		})
	}
	entry := export.Entry{ID: read.ID, NumericID: read.NumericID, Err: err, Doc: &document.Document{
		ID: read.ID, NumericID: read.NumericID, File: read.File, Pages: read.Pages,
		Text: read.Text, Date: read.Date, Blocks: read.Blocks, Events: read.Events, Warnings: read.Warnings,
	}}
	questions, _ := read.Questions() // Like any other field, they may mean something else.
	return export.Record{Entry: entry, Pins: read.Pins, Questions: questions, Explain: read.Explain}
}

func contentType(format string) string {
	return cmp.Or(map[string]string{
		"json": jsonType, "timelinejs": jsonType, "jsonl": "application/jsonl",
		"csv": "text/csv; charset=utf-8", "markdown": "text/markdown; charset=utf-8", "ics": "text/calendar; charset=utf-8",
		"html": "text/html; charset=utf-8", "dot": "text/vnd.graphviz; charset=utf-8",
		"docx":   "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
		"xlsx":   "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
		"timeml": "application/xml", "tieval": "application/xml", "svg": "image/svg+xml",
	}[format], textType)
}

// An Analyser makes the timeline of a record. It is called concurrently.
type Analyser func(context.Context, ingest.Document) (*document.Document, error)
