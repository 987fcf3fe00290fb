package export

import (
	"fmt"
	"io"
	"strings"

	"thence/internal/schema"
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

// A valueWriter writes JSON values, a line each or as one list.
type valueWriter interface {
	add(value any) error
	Close() error
}

type answerJSONWriter struct{ valueWriter }

func (a answerJSONWriter) Write(entry Entry) error {
	if entry.Err != nil {
		return a.add(entry.value())
	}
	whole, err := shapeOf(*entry.Doc)
	if err != nil {
		return err
	}
	return a.add(schema.Answers{Schema: schema.Version, ID: whole.ID, Answers: append([]schema.Answer{}, whole.Answers...), Warnings: whole.Warnings})
}
