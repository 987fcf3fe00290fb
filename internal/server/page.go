package server

import (
	"io"
	"net/http"
)

// mountPage adds the page. All routes pass the checks of Host and Origin.
//
// Its files go straight on the mux, and so load without the token. Their
// patterns must be narrower than "GET /", which would hide 404s and 405s.
//
// A route of its own that analyses a record is mounted as /v1/timeline is:
//
//	op := &huma.Operation{OperationID: ..., Path: ..., Summary: ..., RequestBody: s.recordBody(), Responses: success(...)}
//	s.mountWork(op, s.bySize(), func(ctx context.Context, _ url.Values, body []byte) (reply, error) {
//		entry, err := s.analyse(ctx, body, s.config.Analyse)
//		...
//	})
func (s *Server) mountPage() {
	s.mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", textType)
		_, _ = io.WriteString(w, "Thence is running. /openapi.json describes its routes.\n") // The client may have left.
	})
}
