package export

import (
	"fmt"
	"io"

	"thence/document"
)

// A jsonLine is one line of a merged chronology.
type jsonLine struct {
	When         string          `json:"when"`
	Summary      string          `json:"summary"`
	Status       document.Status `json:"status"`
	Earliest     *string         `json:"earliest"`
	Latest       *string         `json:"latest"`
	Until        string          `json:"until,omitempty"`
	AttributedTo string          `json:"attributed_to,omitempty"`
	Sources      []jsonPlace     `json:"sources"`
}

type jsonPlace struct {
	Document string `json:"document"`
	Event    string `json:"event"`
	Start    int    `json:"start"`
	End      int    `json:"end"`
	Line     int    `json:"line"`
	Page     int    `json:"page,omitempty"`
}

// mergedJSONWriter writes every document in full, and then their chronology.
type mergedJSONWriter struct {
	documents jsonListWriter
	opts      Options
	merging   collection
}

func newMergedJSON(w io.Writer, opts Options) Writer {
	lead := fmt.Sprintf(`{"schema": %d, "documents": `, Schema)
	return &mergedJSONWriter{documents: jsonListWriter{w: w, lead: lead}, opts: opts}
}

func (m *mergedJSONWriter) Write(entry Entry) error {
	if entry.Err == nil {
		m.merging.add(entry, m.opts)
	}
	return m.documents.Write(entry)
}

func (m *mergedJSONWriter) Close() error {
	data, err := marshal(mapped(m.merging.merged().rows, newJSONLine), "", "  ")
	if err != nil {
		return err
	}
	return m.documents.end(fmt.Sprintf(`, "chronology": %s}`, data))
}

func newJSONLine(r row) jsonLine {
	earliest, latest := r.bounds()
	return jsonLine{
		When: r.When.Label, Summary: r.Summary, Status: r.Status,
		Earliest: nullable(earliest), Latest: nullable(latest), Until: r.Until.Label, AttributedTo: r.AttributedTo,
		Sources: mapped(r.places, func(p place) jsonPlace {
			return jsonPlace{Document: p.document, Event: p.event.ID, Start: p.start, End: p.end, Line: p.line, Page: p.page}
		}),
	}
}
