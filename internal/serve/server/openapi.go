package server

import (
	"net/http"
	"reflect"
	"strconv"

	"github.com/danielgtaylor/huma/v2"

	"thence/internal/schema"
)

const schemaPrefix = "#/components/schemas/"

// newDescription returns an OpenAPI description with no routes yet. A route is
// described as it is mounted, and its schemas come from the types that write it.
func newDescription(config Config) *huma.OpenAPI {
	schemas := huma.NewMapRegistry(schemaPrefix, huma.DefaultSchemaNamer)
	schemas.RegisterTypeAlias(reflect.TypeFor[schema.ID](), reflect.TypeFor[recordID]())
	return &huma.OpenAPI{
		OpenAPI: "3.1.0",
		Info: &huma.Info{
			Title: "Thence", Version: config.Version,
			Description: "Reads English text and says what happened, when, and in what order.",
		},
		Components: &huma.Components{
			Schemas:         schemas,
			SecuritySchemes: map[string]*huma.SecurityScheme{"token": {Type: "http", Scheme: "bearer"}},
		},
		OnAddOperation: []huma.AddOpFunc{correctSchemas},
	}
}

// correctSchemas undoes what huma assumes and is not true of our JSON. Objects
// may gain fields, and lists are never null.
func correctSchemas(api *huma.OpenAPI, _ *huma.Operation) {
	for _, shape := range api.Components.Schemas.Map() {
		shape.AdditionalProperties = nil
		for _, list := range shape.Properties {
			for ; list.Type == huma.TypeArray; list = list.Items {
				list.Nullable = false
			}
		}
	}
}

type recordID struct{}

func (recordID) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{OneOf: []*huma.Schema{{Type: huma.TypeString}, {Type: huma.TypeNumber}}}
}

// mountPublic adds a route that needs no token, and describes it.
func (s *Server) mountPublic(op *huma.Operation, handler http.HandlerFunc) {
	s.describeRefusal(op, http.StatusForbidden, "The Host or the Origin is not the server's own.")
	s.description.AddOperation(op)
	s.mux.HandleFunc(op.Method+" "+op.Path, handler)
}

// mount adds a route that needs the token, if there is one.
func (s *Server) mount(op *huma.Operation, handler http.HandlerFunc) {
	if s.config.Token != "" {
		op.Security = []map[string][]string{{"token": {}}}
		s.describeRefusal(op, http.StatusUnauthorized, "The token is missing or wrong.")
	}
	s.mountPublic(op, s.withToken(handler))
}

// describeRefusals lists what any request for work may meet.
func (s *Server) describeRefusals(op *huma.Operation) {
	for status, when := range map[int]string{
		http.StatusBadRequest:            "The request cannot be read.",
		http.StatusRequestTimeout:        "The body came too slowly.",
		http.StatusRequestEntityTooLarge: "The body, or the text in it, is over a limit.",
		http.StatusUnsupportedMediaType:  "The body has a Content-Encoding.",
		http.StatusUnprocessableEntity:   "The request was read, but cannot be done.",
		http.StatusTooManyRequests:       "The queue is full.",
		http.StatusInternalServerError:   "A fault in Thence.",
		http.StatusServiceUnavailable:    "The server is stopping.",
		http.StatusGatewayTimeout:        "The work was not done by the deadline.",
	} {
		s.describeRefusal(op, status, when)
	}
	op.Responses[strconv.Itoa(http.StatusTooManyRequests)].Headers = map[string]*huma.Param{
		"Retry-After": {Description: "Seconds to wait.", Schema: &huma.Schema{Type: huma.TypeInteger}},
	}
}

func (s *Server) describeRefusal(op *huma.Operation, status int, when string) {
	if op.Responses == nil {
		op.Responses = map[string]*huma.Response{}
	}
	op.Responses[strconv.Itoa(status)] = &huma.Response{
		Description: when, Content: map[string]*huma.MediaType{problemType: {Schema: s.schemaOf(reflect.TypeFor[problem]())}},
	}
}

func (s *Server) schemaOf(t reflect.Type) *huma.Schema {
	return s.description.Components.Schemas.Schema(t, true, "")
}

func (s *Server) jsonOf(t reflect.Type) map[string]*huma.MediaType {
	return map[string]*huma.MediaType{jsonType: {Schema: s.schemaOf(t)}}
}

// formats describes an answer that may come in any of the named formats.
func (s *Server) formats(asJSON reflect.Type, names []string) map[string]*huma.MediaType {
	content := s.jsonOf(asJSON)
	for _, name := range names {
		if kind := contentType(name); kind != jsonType {
			content[kind] = &huma.MediaType{}
		}
	}
	return content
}

func (s *Server) recordBody() *huma.RequestBody {
	return &huma.RequestBody{Required: true, Content: s.jsonOf(reflect.TypeFor[schema.Record]())}
}

func (s *Server) recordList() map[string]*huma.MediaType {
	item := &huma.Schema{OneOf: []*huma.Schema{s.schemaOf(reflect.TypeFor[schema.Record]()), s.schemaOf(reflect.TypeFor[schema.Failure]())}}
	return map[string]*huma.MediaType{jsonType: {Schema: &huma.Schema{
		Type: huma.TypeObject, Required: []string{"records"},
		Properties: map[string]*huma.Schema{"records": {Type: huma.TypeArray, Items: item}},
	}}}
}

func success(description string, content map[string]*huma.MediaType) map[string]*huma.Response {
	return map[string]*huma.Response{"200": {Description: description, Content: content}}
}

func parameter(name, kind, description string) *huma.Param {
	return &huma.Param{Name: name, In: "query", Description: description, Schema: &huma.Schema{Type: kind}}
}

// choice describes a parameter that takes one of the given names.
func choice(name, description, usual string, names []string) *huma.Param {
	p := parameter(name, huma.TypeString, description)
	p.Schema.Default = usual
	for _, n := range names {
		p.Schema.Enum = append(p.Schema.Enum, n)
	}
	return p
}
