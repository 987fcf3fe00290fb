package server

import (
	"encoding/json"
	"net/http"
	"reflect"
	"sync"

	"github.com/danielgtaylor/huma/v2"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"thence/internal/files/export"
	"thence/internal/schema"
)

const (
	jsonType = "application/json"
	textType = "text/plain; charset=utf-8"
)

func (s *Server) mountAPI() {
	s.mountWork(&huma.Operation{
		OperationID: "timeline", Path: "/v1/timeline", Summary: "Say what happened, when, and in what order",
		Parameters: []*huma.Param{
			choice("format", "The answer's format.", "json", export.Formats()),
			parameter("all", huma.TypeBoolean, "Show the minor lines of a chronology too."),
			parameter("key", huma.TypeBoolean, "Show only its key lines."),
		},
		RequestBody: s.recordBody(),
		Responses:   success("What `thence timeline` prints for the record.", s.formats(reflect.TypeFor[schema.Document](), export.Formats())),
	}, s.bySize(), s.timeline)

	s.mountWork(&huma.Operation{
		OperationID: "ask", Path: "/v1/ask", Summary: "Answer a record's questions",
		Parameters:  []*huma.Param{choice("format", "The answer's format.", "json", export.AnswerFormats())},
		RequestBody: s.recordBody(),
		Responses:   success("What `thence ask` prints for the record.", s.formats(reflect.TypeFor[schema.Answers](), export.AnswerFormats())),
	}, s.byQuestions(), s.ask)

	s.mountWork(&huma.Operation{
		OperationID: "ask-merged", Path: "/v1/ask/merged", Summary: "Answer questions across several documents",
		Parameters:  []*huma.Param{choice("format", "The answer's format.", "json", export.AnswerFormats())},
		RequestBody: &huma.RequestBody{Required: true, Content: s.jsonOf(reflect.TypeFor[mergedRequest]())},
		Responses:   success("What `thence ask --merge` prints for them.", s.formats(reflect.TypeFor[schema.MergedAnswers](), export.AnswerFormats())),
	}, s.byQuestions(), s.askMerged)

	s.mountWork(&huma.Operation{
		OperationID: "read", Path: "/v1/read", Summary: "Turn a file into records",
		Parameters: []*huma.Param{
			parameter("name", huma.TypeString, "The file's name. Without a known extension, the contents tell the format."),
			parameter("text-column", huma.TypeString, "The header of a table's text column."),
			parameter("date-column", huma.TypeString, "The header of a table's column of dates of writing."),
			parameter("id-column", huma.TypeString, "The header of a table's id column."),
		},
		RequestBody: &huma.RequestBody{Required: true, Content: map[string]*huma.MediaType{
			"application/octet-stream": {Schema: &huma.Schema{Type: huma.TypeString, Format: "binary"}},
		}},
		Responses: success("A record for each document in the file, or why it could not be read.", s.recordList()),
	}, always(s.files), s.read)

	s.mount(&huma.Operation{
		OperationID: "metrics", Method: http.MethodGet, Path: "/metrics", Summary: "Give metrics to Prometheus",
		Responses: success("The metrics.", map[string]*huma.MediaType{"text/plain": {}}),
	}, promhttp.HandlerFor(s.metrics.registry, promhttp.HandlerOpts{DisableCompression: true}).ServeHTTP)

	s.mountPublic(&huma.Operation{
		OperationID: "health", Method: http.MethodGet, Path: "/healthz", Summary: "Say that the server is up",
		Responses: success("The model is loaded.", map[string]*huma.MediaType{jsonType: {}}),
	}, func(w http.ResponseWriter, _ *http.Request) {
		reply{jsonType, []byte(`{"status": "ok"}` + "\n")}.send(w, http.StatusOK)
	})

	description := sync.OnceValues(func() ([]byte, error) { return json.MarshalIndent(s.description, "", "  ") })
	s.mountPublic(&huma.Operation{
		OperationID: "openapi", Method: http.MethodGet, Path: "/openapi.json", Summary: "Describe the routes",
		Responses: success("This description.", map[string]*huma.MediaType{jsonType: {}}),
	}, func(w http.ResponseWriter, r *http.Request) {
		data, err := description()
		if err != nil {
			s.refuse(w, r, err)
			return
		}
		reply{jsonType, data}.send(w, http.StatusOK)
	})
}
