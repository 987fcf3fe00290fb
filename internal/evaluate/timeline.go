package evaluate

import (
	"bytes"
	"context"
	"errors"

	"thence/document"
	"thence/internal/corpus"
	"thence/internal/export"
	"thence/internal/model"
	"thence/internal/pipeline"
	"thence/internal/score"
	"thence/internal/timeml"
)

// orderOf scores the timeline that a user would get, given the spans of the events.
func orderOf(ctx context.Context, m *model.Model, gold *corpus.Document) (score.Counts, error) {
	doc := &document.Document{Text: gold.Text, Date: gold.Date, Events: make([]document.Event, len(gold.Events))}
	for i, e := range gold.Events {
		doc.Events[i].Span = e.Span
	}
	if err := pipeline.Analyze(ctx, m, doc, pipeline.Options{}); err != nil {
		return score.Counts{}, err
	}
	goldID := map[string]string{}
	for i, e := range doc.Events {
		goldID[e.ID] = gold.Events[i].ID
	}
	for _, group := range doc.Timeline {
		for i, id := range group {
			group[i] = goldID[id]
		}
	}
	return score.Order(gold.Links, doc.Timeline), nil
}

// awarenessOf scores the relations that a user would get from the raw text.
func awarenessOf(ctx context.Context, m *model.Model, gold *corpus.Document) (score.Tally, error) {
	doc := &document.Document{Text: gold.Text, Date: gold.Date}
	if err := pipeline.Analyze(ctx, m, doc, pipeline.Options{}); err != nil {
		return score.Tally{}, err
	}
	links, err := writtenLinks(doc)
	if err != nil {
		return score.Tally{}, err
	}
	marks := &document.Document{Events: gold.Events, Times: gold.Times}
	return score.Awareness(gold.TLINKs, score.Align(marks, doc, links)), nil
}

// writtenLinks returns the TLINKs that another scorer would find in our TimeML.
func writtenLinks(doc *document.Document) ([]timeml.Link, error) {
	var written bytes.Buffer
	w, err := export.New("timeml", &written, export.Options{})
	if err != nil {
		return nil, err
	}
	if err := errors.Join(w.Write(export.Entry{Doc: doc}), w.Close()); err != nil {
		return nil, err
	}
	file, err := timeml.Parse(written.Bytes())
	if err != nil {
		return nil, err
	}
	return file.Links, nil
}
