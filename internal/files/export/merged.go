package export

import (
	"fmt"
	"io"

	"thence/document"
	"thence/internal/schema"
	"thence/internal/solve/chronology"
)

// mergedJSONWriter writes every document in full, and then their chronology.
type mergedJSONWriter struct {
	documents jsonListWriter
	merger    chronology.Merger
}

func newMergedJSON(w io.Writer, opts Options) Writer {
	lead := fmt.Sprintf(`{"schema": %d, "documents": `, schema.Version)
	return &mergedJSONWriter{documents: jsonListWriter{w: w, lead: lead}, merger: chronology.Merger{Filter: opts.Filter, Model: opts.Model, Memo: opts.Memo}}
}

func (m *mergedJSONWriter) Write(entry Entry) error {
	if entry.Err == nil {
		m.merger.Add(entry.Doc)
	}
	return m.documents.Write(entry)
}

func (m *mergedJSONWriter) Close() error {
	data, err := schema.Marshal(append([]document.Line{}, m.merger.View().Lines...), "", "  ")
	if err != nil {
		return err
	}
	return m.documents.end(fmt.Sprintf(`, "chronology": %s}`, data))
}
