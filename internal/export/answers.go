package export

import (
	"bytes"
	"fmt"
	"io"
	"strings"

	"thence/document"
	"thence/internal/chronology"
)

// AnswerFormats returns the names of the formats that can show answers, the
// default first.
func AnswerFormats() []string { return []string{"text", "json", "jsonl"} }

// WriteAnswers writes the answers of one entry as a line of JSON.
func WriteAnswers(w io.Writer, entry Entry) error {
	return jsonlWriter{w: w}.add(answersToJSON(entry))
}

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
}

type jsonFinding struct {
	ID         string  `json:"id"`
	Text       string  `json:"text"`
	Start      int     `json:"start"`
	End        int     `json:"end"`
	Confidence float64 `json:"confidence"`
	Summary    string  `json:"summary"`
	Sentence   string  `json:"sentence"`
}

func answersToJSON(entry Entry) any {
	whole, ok := toJSON(entry).(jsonDocument)
	if !ok {
		return toJSON(entry)
	}
	doc, events := entry.Doc, eventsByID(entry.Doc)
	at := newCodePoints(doc.Text).fromByte
	answers := mapped(doc.Answers, func(a document.Answer) jsonAnswer {
		return jsonAnswer{a.Question, a.Kind, a.Text, mapped(a.Events, func(f document.Finding) jsonFinding {
			return jsonFinding{f.ID, f.Text, at(f.Start), at(f.End), rounded(f.Confidence), events[f.ID].Summary, excerpt(doc.Text, f.Sentence, f.Span)}
		})}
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

// answerTextWriter shows each answer over the sentences that hold its events.
type answerTextWriter struct {
	w       io.Writer
	opts    Options
	started bool
}

func (a *answerTextWriter) Write(entry Entry) error {
	if entry.Err != nil {
		return nil
	}
	var buf bytes.Buffer
	finder := newPlaceFinder(entry)
	for i, answer := range entry.Doc.Answers {
		if a.started {
			buf.WriteByte('\n')
		}
		if a.started = true; a.opts.Many && i == 0 {
			fmt.Fprintf(&buf, "== %s\n", entry.name())
		}
		fmt.Fprintf(&buf, "%s\n%s\n", Plain(answer.Question), Plain(answer.Text))
		for _, f := range answer.Events {
			p := finder.find(chronology.Report{Event: document.Event{Span: f.Span}, Sentence: f.Sentence})
			fmt.Fprintf(&buf, "  %s: %s\n", Plain(f.Text), p.sentence)
		}
	}
	_, err := a.w.Write(buf.Bytes())
	return err
}

func (*answerTextWriter) Close() error { return nil }
