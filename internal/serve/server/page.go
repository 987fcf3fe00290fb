package server

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"sync"

	"thence/internal/files/export"
	"thence/internal/page"
)

// mountPage adds the page. It loads without the token, and then asks for it.
func (s *Server) mountPage() {
	app := sync.OnceValue(func() page.Page { return page.App(pageFormats()) })
	s.mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", contentType("html"))
		w.Header().Set("Content-Security-Policy", app().Policy+"; frame-ancestors 'none'")
		_, _ = io.WriteString(w, app().HTML) // The client may have left.
	})
	// This route changes with the page, so the API's description leaves it out.
	s.mux.HandleFunc("POST /page/render", s.withToken(func(w http.ResponseWriter, r *http.Request) {
		if err := s.work(w, r, always(s.page), renderForPage); err != nil {
			s.refuse(w, r, err)
		}
	}))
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

// renderForPage takes what /v1/timeline gave for some documents, and spells it
// in a format, or with none as the page's view. So the page need not have a
// document analysed again to export it, or when another one is corrected.
func renderForPage(ctx context.Context, query url.Values, body []byte) (reply, error) {
	entries, err := export.ReadJSON(bytes.NewReader(body))
	if err != nil {
		return reply{}, newProblem(http.StatusBadRequest, "%v", err)
	}
	filter, err := filterOf(query)
	if err != nil {
		return reply{}, err
	}
	var out bytes.Buffer
	opts := export.Options{Filter: filter, Many: len(entries) > 1, NoReasons: !query.Has("explain")}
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
