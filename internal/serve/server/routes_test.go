package server

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/danielgtaylor/huma/v2"
	"github.com/google/go-cmp/cmp"

	"thence/document"
	"thence/internal/files/export"
	"thence/internal/files/ingest"
)

func TestWrongRequestsAreToldWhy(t *testing.T) {
	r := newRig(t)
	for _, c := range []struct {
		line, body string
		status     int
		words      string
	}{
		{"POST /v1/timeline", "", 400, "not valid JSON"},
		{"POST /v1/timeline", "He left.", 400, "not valid JSON"},
		{"POST /v1/timeline", textRecord("a") + "\n" + textRecord("b"), 400, "not valid JSON"},
		{"POST /v1/timeline", "[]", 400, "must be a JSON object"},
		{"POST /v1/timeline", "{}", 400, `"detail":"the record has no \"text\""`},
		{"POST /v1/timeline", `{"text": "a", "events": [{"start": 0, "end": 9}]}`, 400, "event 1"},
		{"POST /v1/timeline?format=pdf", textRecord("a"), 400, "choose from"},
		{"POST /v1/timeline?all=maybe", textRecord("a"), 400, "true or false"},
		{"POST /v1/ask", textRecord("a"), 400, `no \"questions\"`},
		{"POST /v1/ask", `{"text": "a", "questions": "When?"}`, 400, "list of strings"},
		{"POST /v1/ask", `{"text": "a", "questions": [" "]}`, 400, "question 1"},
		{"POST /v1/ask?format=csv", `{"text": "a", "questions": ["When?"]}`, 400, "choose from"},
		{"POST /v1/ask/merged", `{"questions": ["When?"]}`, 400, "documents"},
		{"POST /v1/ask/merged", `{"documents": [{"text": "a"}]}`, 400, "no question"},
		{"POST /v1/ask/merged", `{"documents": [{"text": "a"}, 3], "questions": ["When?"]}`, 400, "document 2"},
		{"POST /v1/read?name=a.png", "\x89PNG", 422, "not a valid image"},
		{"POST /v1/read?name=a.csv", "a,b\n1,2\n", 422, "text-column"},
		{"GET /v1/timeline", "", 405, "takes POST"},
		{"POST /healthz", "", 405, "takes GET"},
		{"GET /v2/timeline", "", 404, "/openapi.json"},
	} {
		r.want(r.call(c.line, c.body), c.status, c.words)
	}
	r.want(r.call("POST /v1/timeline", "", "Content-Encoding", "gzip"), http.StatusUnsupportedMediaType, "Content-Encoding")
	r.awaitIdle()
}

func TestResultsAndRecordsAreAskedTogether(t *testing.T) {
	r := newRig(t, func(c *Config) {
		c.AskMerged = func(_ context.Context, docs []*document.Document, questions ...string) (document.MergedAnswers, error) {
			return document.MergedAnswers{Documents: docs, Answers: []document.Answer{{Question: questions[0], Text: docs[0].Text + docs[1].Text}}}, nil
		}
	})
	// The stand-in for the model would fail if it were given the first text again.
	result := strings.Replace(r.call("POST /v1/timeline", textRecord("fine ")).body, "fine ", "fail ", 1)
	r.want(r.call("POST /v1/ask/merged", `{"questions": ["When?"], "documents": [`+result+`, {"text": "b"}]}`), http.StatusOK, `"answer": "fail b"`)
}

func TestARecordMayBeSavedAsWindowsDoes(t *testing.T) {
	r := newRig(t)
	var wide strings.Builder
	for _, c := range `{"text": "café"}` {
		wide.Write([]byte{byte(c), 0})
	}
	for _, body := range []string{"\ufeff{\r\n\"text\": \"café\"\r\n}\r\n", "\xff\xfe" + wide.String(), "{\"text\": \"caf\xe9\"}"} {
		r.want(r.call("POST /v1/timeline", body), http.StatusOK, `"text": "café"`)
	}
}

func TestEveryFormatHasItsTypeAndCannotRunScripts(t *testing.T) {
	r := newRig(t)
	for _, name := range export.Formats() {
		got := r.call("POST /v1/timeline?format="+name, textRecord("a"))
		r.want(got, http.StatusOK, "")
		if plain := name == "text" || name == "brat"; plain != (got.header.Get("Content-Type") == textType) || got.header.Get("Content-Security-Policy") != "sandbox" {
			t.Errorf("%s: got %v", name, got.header)
		}
	}
}

func gzipped(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return packed.String()
}

func TestRead(t *testing.T) {
	r := newRig(t)
	for _, c := range []struct{ query, body, want string }{
		{"", "He left.\r\n", `[{"id": "upload", "text": "He left.\n", "source": {"file": "upload"}}]`},
		{`name=C:%5Cnotes%5Ca.txt.gz`, gzipped("é\fb"), `[{"id": "a.txt.gz", "text": "é\fb", "source": {"file": "a.txt.gz", "pages": [0, 2]}}]`},
		{"name=a.json", "[]", `[]`},
		{
			"name=a.csv&text-column=what&date-column=day&id-column=key", "key,what,day\nk,He left.,12 Sep 2024\n",
			`[{"id": "k", "text": "He left.", "date": "2024-09-12", "source": {"file": "a.csv"}}]`,
		},
		{
			"name=a.jsonl",
			`{"id": 7, "text": "🔥 He left.", "events": [{"start": 5, "end": 9}], "pins": [{"event": {"quote": "left"}, "date": "2024"}], "questions": ["When?"], "explain": true}
			{"txet": "a"}
			{"text": "a", "events": []}`,
			`[{"id": 7, "text": "🔥 He left.", "events": [{"start": 5, "end": 9}], "pins": [{"event": {"start": 5, "end": 9}, "date": "2024"}], "questions": ["When?"], "explain": true, "source": {"file": "a.jsonl"}},
			{"id": "a.jsonl:2", "error": "a.jsonl:2: the record has no \"text\""},
			{"id": "a.jsonl:3", "text": "a", "events": [], "source": {"file": "a.jsonl"}}]`,
		},
	} {
		answer := r.call("POST /v1/read?"+c.query, c.body)
		r.want(answer, http.StatusOK, "")
		if diff := cmp.Diff(r.decoded(`{"records": `+c.want+`}`), r.decoded(answer.body)); diff != "" {
			t.Errorf("%s: %s", c.query, diff)
		}
	}
	for _, name := range []string{"fire.docx", "fire.eml", "fire.html"} {
		data, err := os.ReadFile("../../files/ingest/testdata/" + name)
		r.must(err)
		r.want(r.call("POST /v1/read?name="+name, string(data)), http.StatusOK, "Police arrested a")
	}
	const timeML = `<TimeML><TEXT>He left on <TIMEX3 tid="t1" type="DATE" value="2020">Monday</TIMEX3>.</TEXT></TimeML>`
	r.want(r.call("POST /v1/read?name=a.tml", timeML), http.StatusOK, "annotations_unused")
	r.want(r.call("POST /v1/read?name=a.jsonl.gz", gzipped(strings.Repeat(textRecord("a")+"\n", 100_000))), http.StatusRequestEntityTooLarge, "--max-file-size")
}

func TestReadOpensNoFileOfTheServers(t *testing.T) {
	r, dir := newRig(t), t.TempDir()
	r.must(os.WriteFile(filepath.Join(dir, "private.txt"), []byte("private words"), 0o600))
	t.Chdir(dir)
	for _, name := range []string{"private.ann", "private.ANN.gz", filepath.Join(dir, "private.ann")} {
		r.want(r.call("POST /v1/read?name="+url.QueryEscape(name), ""), http.StatusUnprocessableEntity, "send the .txt file")
	}
}

func (r *rig) decoded(text string) (value any) {
	r.t.Helper()
	r.must(json.Unmarshal([]byte(text), &value))
	return value
}

func TestAnswersHaveNoFieldThatTheDescriptionLacks(t *testing.T) {
	span := document.Span{Start: 3, End: 7}
	full := func(context.Context, ingest.Document) (*document.Document, error) {
		return &document.Document{
			Text:      "He left today.",
			Events:    []document.Event{{ID: "e1", Span: span, EndLatest: "2024-09-12", Reasons: []document.Reason{{Span: span}}}},
			Times:     []document.Time{{ID: "t1", Span: document.Span{Start: 8, End: 13}}},
			Relations: []document.Relation{{From: "t1", To: "e1"}}, Timeline: [][]string{{"e1"}},
			Answers:  []document.Answer{{Events: []document.Finding{{ID: "e1", Span: span, Sentence: document.Span{End: 14}}}}},
			Warnings: []document.Warning{{Span: span}},
		}, nil
	}
	r := newRig(t, func(c *Config) {
		c.Analyse = full
		c.Ask = func(ctx context.Context, doc ingest.Document, _ []string) (*document.Document, error) {
			return full(ctx, doc)
		}
	})
	served := r.call("GET /openapi.json", "").body
	schemas := r.description.Components.Schemas
	for _, schema := range schemas.Map() {
		schema.AdditionalProperties = false
	}
	const record = `{"id": 1, "text": "He left.", "date": "2024-09-12", "events": [{"start": 3, "end": 7}], "pins": [{"add": {"quote": "He"}}], "questions": ["When?"]}`
	check := func(what string, content *huma.MediaType, text string) {
		var found huma.ValidateResult
		huma.Validate(schemas, content.Schema, huma.NewPathBuffer(nil, 0), huma.ModeReadFromServer, r.decoded(text), &found)
		for _, err := range found.Errors {
			t.Errorf("%s: %v", what, err)
		}
	}
	for _, path := range []string{"/v1/timeline", "/v1/ask", "/v1/read"} {
		if !strings.Contains(served, `"`+path+`"`) {
			t.Fatalf("%s is not described", path)
		}
		responses := r.description.Paths[path].Post.Responses
		check(path, responses["200"].Content[jsonType], r.call("POST "+path, record).body)
		check(path, responses["413"].Content[problemType], r.call("POST "+path, padded("", 200_001)).body)
	}
	check("the record", r.description.Paths["/v1/ask"].Post.RequestBody.Content[jsonType], record)
}
