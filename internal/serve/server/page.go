package server

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"slices"
	"sync"

	"thence/document"
	"thence/internal/files/export"
	"thence/internal/files/ingest"
	"thence/internal/page"
	"thence/internal/schema"
)

// mountPage adds the page. It loads without the token, and then asks for it.
func (s *Server) mountPage() {
	app := sync.OnceValue(func() page.Page { return page.App(pageFormats()) })
	s.mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", contentType("html"))
		w.Header().Set("Content-Security-Policy", app().Policy+"; frame-ancestors 'none'")
		_, _ = io.WriteString(w, app().HTML) // The client may have left.
	})
	// These routes change with the page, so the API's description leaves them out.
	mount := func(path string, lanes queueing, do job) {
		s.mux.HandleFunc("POST "+path, s.withToken(func(w http.ResponseWriter, r *http.Request) {
			if err := s.work(w, r, lanes, do); err != nil {
				s.refuse(w, r, err)
			}
		}))
	}
	mount("/page/solve", s.bySize(), s.solveForPage)
	mount("/page/render", always(s.page), s.renderForPage)
}

// solveForPage is /v1/timeline for a record that /v1/read gave, and that is
// likely to come again with other pins.
func (s *Server) solveForPage(ctx context.Context, _ url.Values, body []byte) (reply, error) {
	var solved *document.Document
	answer, err := s.write(ctx, url.Values{"format": {"jsonl"}}, body, export.Options{}, func(ctx context.Context, doc ingest.Document) (_ *document.Document, err error) {
		var record struct{ Warnings []schema.Warning } // Only the reading of the file knew these.
		if json.Unmarshal(body, &record) == nil {
			for _, w := range record.Warnings {
				if !slices.ContainsFunc(doc.Warnings, func(own document.Warning) bool { return own.Message == w.Message }) {
					doc.Warnings = append(doc.Warnings, document.Warning{Code: w.Code, Message: w.Message})
				}
			}
		}
		doc.File, doc.Explain = doc.ID, true
		solved, err = s.config.Correct(ctx, doc)
		return solved, err
	})
	if err == nil {
		s.solutions.keep(answer.body, solved)
	}
	return answer, err
}

// pageFormats lists the formats as the page's type Format spells them.
func pageFormats() []byte {
	var list []map[string]any
	for _, name := range export.Formats() {
		f, _ := export.Lookup(name)
		list = append(list, map[string]any{"name": f.Name, "ext": f.Ext, "joins": f.Many || f.Merges, "standoff": f.Standoff})
	}
	data, _ := json.Marshal(list) // It has only strings and booleans.
	return data
}

// renderForPage takes what /page/solve gave for some documents, and spells it
// in a format, or with none as the page's view. So the page need not have a
// document analysed again to export it, or when another one is corrected.
// The body's first line lists the keys of the lines to keep, or is null for all.
func (s *Server) renderForPage(ctx context.Context, query url.Values, body []byte) (reply, error) {
	var keys []string
	chosen, solved, _ := bytes.Cut(body, []byte("\n"))
	entries, err := s.solutions.read(solved)
	if err = cmp.Or(json.Unmarshal(chosen, &keys), err); err != nil {
		return reply{}, newProblem(http.StatusBadRequest, "%v", err)
	}
	filter, err := filterOf(query)
	if err != nil {
		return reply{}, err
	}
	if keys != nil {
		filter.Only = export.LinesWithKeys(keys)
	}
	var out bytes.Buffer
	opts := export.Options{Filter: filter, Many: len(entries) > 1, Name: query.Get("name"), Memo: &s.merged, NoReasons: !query.Has("explain")}
	w, kind := export.NewPageView(&out, opts), jsonType
	if name := query.Get("format"); name != "" {
		format, _ := export.Lookup(name) // New refuses an unknown one.
		opts.Merge, kind = opts.Many && format.Merges, contentType(format.Name)
		if w, err = export.New(name, &out, opts); err != nil {
			return reply{}, newProblem(http.StatusBadRequest, "%v", err)
		}
	}
	for _, entry := range entries {
		if err := cmp.Or(ctx.Err(), w.Write(entry)); err != nil {
			return reply{}, err
		}
	}
	err = w.Close()
	return reply{kind, out.Bytes()}, err
}
