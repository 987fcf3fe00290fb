package evaluate

import (
	"bytes"
	"context"
	"errors"
	"io"

	"thence/document"
	"thence/internal/english/segment"
	"thence/internal/files/export"
	"thence/internal/files/timeml"
	"thence/internal/lab/corpus"
	"thence/internal/lab/score"
	"thence/internal/model"
	"thence/internal/model/relation"
	"thence/internal/pipeline"
	"thence/internal/progress"
	"thence/internal/read/timex"
	"thence/internal/solve/calibration"
)

// orderOf scores the timeline that a user would get, given the spans of the
// events, and tries its links.
func orderOf(ctx context.Context, m *model.Model, gold *corpus.Document) (score.Counts, []calibration.Trial, error) {
	doc := &document.Document{Text: gold.Text, Date: gold.Date, Events: make([]document.Event, len(gold.Events))}
	for i, e := range gold.Events {
		doc.Events[i].Span = e.Span
	}
	if err := pipeline.Analyze(ctx, m, doc, pipeline.Options{}); err != nil {
		return score.Counts{}, nil, err
	}
	goldID, labels := map[string]string{}, map[[2]string]relation.Label{}
	for i, e := range doc.Events {
		goldID[e.ID] = gold.Events[i].ID
	}
	for _, l := range gold.Links {
		labels[[2]string{l.From, l.To}], labels[[2]string{l.To, l.From}] = l.Label, l.Label.Inverse()
	}
	trials := calibration.Trials(doc, segment.Split(doc.Text), func(from, to string) (right, known bool) {
		label, ok := labels[[2]string{goldID[from], goldID[to]}]
		return label == relation.Before, ok && label != relation.Vague
	})
	for _, group := range doc.Timeline {
		for i, id := range group {
			group[i] = goldID[id]
		}
	}
	return score.Order(gold.Links, doc.Timeline), trials, nil
}

// Trials tries the links that a model reports for a set that orders starts.
// Progress goes to log, which may be nil.
func Trials(ctx context.Context, m *model.Model, set *corpus.Set, log io.Writer) (all []calibration.Trial, err error) {
	bar := progress.New(log, set.Name+" "+set.Split, int64(len(set.Documents)))
	defer bar.Close()
	for i, gold := range set.Documents {
		_, trials, err := orderOf(ctx, m, gold)
		if err != nil {
			return nil, err
		}
		all = append(all, trials...)
		bar.Set(int64(i+1), "")
	}
	return all, nil
}

// awarenessOf scores the links that a user would get from the raw text.
func awarenessOf(ctx context.Context, m *model.Model, gold *corpus.Document) (score.Tally, error) {
	_, links, err := annotate(ctx, m, gold)
	return score.Awareness(gold.TLINKs, links), err
}

// queriesOf answers a document's queries from those links and the values of its times.
func queriesOf(ctx context.Context, m *model.Model, gold *corpus.Document) (score.Counts, error) {
	times, links, err := annotate(ctx, m, gold)
	var periods []score.Period
	for _, t := range append(times, document.Time{ID: document.CreationTimeID, Value: gold.Date}) {
		if interval, ok := timex.Bounds(t.Value); ok {
			periods = append(periods, score.Period{ID: t.ID, First: interval.Start.UnixMilli(), Last: interval.End.UnixMilli() - 1})
		}
	}
	return score.Queries(gold.Queries, periods, links), err
}

// annotate returns the times and the written links of a raw text, under the gold ids.
func annotate(ctx context.Context, m *model.Model, gold *corpus.Document) ([]document.Time, []timeml.Link, error) {
	doc := &document.Document{Text: gold.Text, Date: gold.Date}
	if err := pipeline.Analyze(ctx, m, doc, pipeline.Options{}); err != nil {
		return nil, nil, err
	}
	links, err := writtenLinks(doc)
	goldID := score.Align(&document.Document{Events: gold.Events, Times: gold.Times}, doc)
	for i, l := range links {
		links[i].From, links[i].To = goldID(l.From), goldID(l.To)
	}
	for i, t := range doc.Times {
		doc.Times[i].ID = goldID(t.ID)
	}
	return doc.Times, links, err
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
