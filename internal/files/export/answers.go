package export

import (
	"fmt"
	"io"
	"strings"

	"thence/document"
)

// AnswerFormats returns the names of the formats that can show answers, the
// default first.
func AnswerFormats() []string { return []string{"text", "json", "jsonl"} }

func newAnswers(format string, w io.Writer, opts Options) (Writer, error) {
	switch name := strings.ToLower(format); {
	case name == "text":
		return &answerTextWriter{w: w, opts: opts}, nil
	case name == "jsonl":
		return answerJSONWriter{jsonlWriter{w: w}}, nil
	case name == "json" && opts.Many:
		return answerJSONWriter{&jsonListWriter{w: w}}, nil
	case name == "json":
		return answerJSONWriter{jsonlWriter{w: w, indent: "  "}}, nil
	}
	return nil, fmt.Errorf("format %s cannot show answers: choose from %s", format, strings.Join(AnswerFormats(), ", "))
}

type jsonAnswers struct {
	Schema   int           `json:"schema"`
	ID       jsonID        `json:"id"`
	Answers  []jsonAnswer  `json:"answers"`
	Warnings []jsonWarning `json:"warnings,omitempty"`
}

type jsonAnswer struct {
	Question string              `json:"question"`
	Kind     document.AnswerKind `json:"kind"`
	Answer   string              `json:"answer"`
	Events   []jsonFinding       `json:"events"`
	Omitted  int                 `json:"omitted,omitempty"`
}

type jsonFinding struct {
	ID           string          `json:"id"`
	Text         string          `json:"text"`
	Start        int             `json:"start"`
	End          int             `json:"end"`
	Confidence   float64         `json:"confidence"`
	Summary      string          `json:"summary"`
	Status       document.Status `json:"status,omitempty"`
	AttributedTo string          `json:"attributed_to,omitempty"`
	Sentence     string          `json:"sentence"`
}

func answersToJSON(entry Entry) any {
	whole, ok := toJSON(entry).(jsonDocument)
	if !ok {
		return toJSON(entry)
	}
	doc, events := entry.Doc, eventsByID(entry.Doc)
	at := newCodePoints(doc.Text).fromByte
	answers := mapped(doc.Answers, func(a document.Answer) jsonAnswer {
		findings := mapped(a.Events, func(f document.Finding) jsonFinding {
			e := events[f.ID]
			return jsonFinding{
				ID: f.ID, Text: f.Text, Start: at(f.Start), End: at(f.End), Confidence: rounded(f.Confidence),
				Summary: e.Summary, Status: e.Status, AttributedTo: e.AttributedTo, Sentence: excerpt(doc.Text, f.Sentence, f.Span),
			}
		})
		return jsonAnswer{Question: a.Question, Kind: a.Kind, Answer: a.Text, Events: findings, Omitted: a.Omitted}
	})
	return jsonAnswers{Schema: Schema, ID: whole.ID, Answers: answers, Warnings: whole.Warnings}
}

func eventsByID(doc *document.Document) map[string]document.Event {
	events := make(map[string]document.Event, len(doc.Events))
	for _, e := range doc.Events {
		events[e.ID] = e
	}
	return events
}

// A valueWriter writes JSON values, a line each or as one list.
type valueWriter interface {
	add(value any) error
	Close() error
}

type answerJSONWriter struct{ valueWriter }

func (a answerJSONWriter) Write(entry Entry) error { return a.add(answersToJSON(entry)) }
