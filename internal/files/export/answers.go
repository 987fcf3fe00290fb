package export

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"thence/document"
	"thence/internal/schema"
)

// AnswerFormats returns the names of the formats that can show answers, the
// default first.
func AnswerFormats() []string { return []string{"text", "json", "jsonl"} }

func newAnswers(format string, w io.Writer, opts Options) (Writer, error) {
	switch name := strings.ToLower(format); {
	case opts.Merge && slices.Contains(AnswerFormats(), name):
		if opts.Ask == nil {
			return nil, errors.New("answers cannot be merged once they are given: ask the documents together")
		}
		return &mergedAnswerWriter{w: w, format: name, opts: opts}, nil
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

// mergedAnswerWriter gathers the documents, and then asks them together.
type mergedAnswerWriter struct {
	w      io.Writer
	format string
	opts   Options
	docs   []*document.Document
}

func (m *mergedAnswerWriter) Write(entry Entry) error {
	if entry.Err == nil {
		doc := *entry.Doc
		doc.Sentences = nil // They take most of the memory, and few are needed.
		m.docs = append(m.docs, &doc)
	}
	return nil
}

func (m *mergedAnswerWriter) Close() error {
	if len(m.docs) == 0 {
		return nil
	}
	answers, err := m.opts.Ask(m.docs)
	switch {
	case err != nil:
		return err
	case m.format == "text":
		return (&answerTextWriter{w: m.w, opts: m.opts}).write(answers)
	case m.format == "json":
		return jsonlWriter{w: m.w, indent: "  "}.add(answers)
	}
	return jsonlWriter{w: m.w}.add(answers)
}
