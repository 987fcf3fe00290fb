package mcp

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"thence/document"
)

// correctInput is described with the shape of pins, but passes them on as they came.
type correctInput[Pins any] struct {
	Document string `json:"document" minLength:"1" doc:"Such as d1."`
	Pins     Pins   `json:"pins" nullable:"false"`
	Replace  bool   `json:"replace,omitempty" doc:"Drop the document's earlier pins. With no pins, this undoes them all."`
}

func (s *session) correct(ctx context.Context, in correctInput[[]json.RawMessage]) (string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	entries, err := s.entries(in.Document)
	if err != nil {
		return "", err
	}
	e, pins := entries[0], in.Pins
	if !in.Replace {
		pins = slices.Concat(e.pins, pins)
	}
	doc, err := s.analyse(ctx, e.input, pins)
	if err != nil {
		return "", fmt.Errorf("nothing was changed: %w\nPins are counted in this list: %s", err, spell(pins))
	}
	gone, come := onlyIn(e.doc, doc, entries), onlyIn(doc, e.doc, entries)
	e.doc, e.pins = doc, pins
	return fmt.Sprintf("The pins hold.%s%s\nAll pins of %s, which last until this server stops, and which \"thence timeline --pins\" reads from a file:\n%s",
		some("Lines before", gone), some("Lines now", come), e.name(), spell(pins)), nil
}

// onlyIn returns the lines of one version of a document that another lacks.
func onlyIn(doc, other *document.Document, entries []*entry) (lines []string) {
	shared := map[string]bool{}
	for _, l := range other.Lines {
		shared[cited(l, entries)] = true
	}
	for _, l := range doc.Lines {
		if line := cited(l, entries); !shared[line] {
			lines = append(lines, line)
		}
	}
	return lines
}

func spell(pins []json.RawMessage) string {
	spelled, _ := json.Marshal(append([]json.RawMessage{}, pins...)) // Each was read as JSON.
	return string(spelled)
}
