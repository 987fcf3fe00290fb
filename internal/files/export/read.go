package export

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"thence/document"
)

// ReadJSON reads back what the json and jsonl formats wrote: one document, a
// list of them, or one a line. It refuses a schema newer than Schema.
func ReadJSON(r io.Reader) ([]Entry, error) {
	var entries []Entry
	dec := json.NewDecoder(r)
	for {
		records, err := nextRecords(dec)
		if errors.Is(err, io.EOF) {
			return entries, nil
		}
		if err != nil {
			return nil, fmt.Errorf("document %d: %w", len(entries)+1, err)
		}
		for _, record := range records {
			entry, err := readEntry(record)
			if err != nil {
				return nil, fmt.Errorf("document %d: %w", len(entries)+1, err)
			}
			entries = append(entries, entry)
		}
	}
}

// nextRecords returns the next value, or its documents if it holds several.
func nextRecords(dec *json.Decoder) ([]json.RawMessage, error) {
	var value json.RawMessage
	if err := dec.Decode(&value); err != nil {
		return nil, err
	}
	var merged struct {
		Schema    int               `json:"schema"`
		Documents []json.RawMessage `json:"documents"`
	}
	if bytes.HasPrefix(value, []byte("[")) {
		err := json.Unmarshal(value, &merged.Documents)
		return merged.Documents, err
	}
	if json.Unmarshal(value, &merged) == nil && merged.Schema <= Schema && merged.Documents != nil {
		return merged.Documents, nil
	}
	return []json.RawMessage{value}, nil
}

func readEntry(record []byte) (Entry, error) {
	// The version is read alone, since a newer schema may change any other field.
	var head struct {
		Schema int `json:"schema"`
	}
	if err := json.Unmarshal(record, &head); err != nil {
		return Entry{}, err
	}
	if head.Schema > Schema {
		return Entry{}, fmt.Errorf("schema %d is newer than schema %d, the last that this version of Thence reads", head.Schema, Schema)
	}
	if head.Schema < 1 {
		var failure jsonFailure
		if err := json.Unmarshal(record, &failure); err != nil || failure.Error == "" {
			return Entry{}, errors.New(`no "schema" field: this is not the output of Thence`)
		}
		return Entry{ID: failure.ID.text, NumericID: failure.ID.numeric, Err: errors.New(failure.Error)}, nil
	}
	var doc jsonDocument
	if err := json.Unmarshal(record, &doc); err != nil {
		return Entry{}, err
	}
	return fromJSON(doc)
}

// A spanReader turns code point offsets into spans, and keeps the first fault.
type spanReader struct {
	points codePoints
	length int // of the text, in code points
	err    error
}

func (s *spanReader) span(name string, start, end int) document.Span {
	if s.err == nil && (start < 0 || end < start || end > s.length) {
		s.err = fmt.Errorf("%s: offsets %d to %d are not within the text's %d characters", name, start, end, s.length)
	}
	return document.Span{Start: s.points.toByte(start), End: s.points.toByte(end)}
}

func (s *spanReader) optional(name string, span jsonSpan) document.Span {
	if span.Start == nil || span.End == nil {
		return document.Span{}
	}
	return s.span(name, *span.Start, *span.End)
}

func (s *spanReader) reasons(e jsonEvent) (reasons []document.Reason) {
	for _, r := range e.Reasons {
		reasons = append(reasons, document.Reason{
			Basis: r.Basis, Text: r.Text, Confidence: r.Confidence, Mentions: append([]string(nil), r.Mentions...),
			Span: s.optional("a reason of "+e.ID, r.jsonSpan),
		})
	}
	return reasons
}

func fromJSON(in jsonDocument) (Entry, error) {
	points := newCodePoints(in.Text)
	spans := spanReader{points: points, length: points.fromByte(len(in.Text))}
	doc := &document.Document{ID: in.ID.text, Text: in.Text, Date: orEmpty(in.Date), Timeline: in.Timeline}
	for _, b := range in.Blocks {
		doc.Blocks = append(doc.Blocks, document.Block{
			Kind: b.Kind, Span: spans.span("a block", b.Start, b.End), Level: b.Level, Page: b.Page, Line: b.Line, Date: b.Date, Speaker: b.Speaker,
		})
	}
	doc.Events = mapped(in.Events, func(e jsonEvent) document.Event {
		return document.Event{
			ID: e.ID, Span: spans.span(e.ID, e.Start, e.End), Text: e.Text,
			Summary: e.Summary, Class: e.Class, Status: e.Status,
			Earliest: orEmpty(e.Earliest), Latest: orEmpty(e.Latest),
			EndEarliest: e.EndEarliest, EndLatest: e.EndLatest,
			AttributedTo: e.AttributedTo, SameAs: e.SameAs, Reasons: spans.reasons(e),
		}
	})
	doc.Times = mapped(in.Times, func(t jsonTime) document.Time {
		return document.Time{ID: t.ID, Span: spans.span(t.ID, t.Start, t.End), Text: t.Text, Type: t.Type, Value: t.Value}
	})
	doc.Relations = mapped(in.Relations, func(r jsonRelation) document.Relation {
		return document.Relation{From: r.From, To: r.To, Type: r.Type, Confidence: r.Confidence, Basis: r.Basis}
	})
	doc.Warnings = mapped(in.Warnings, func(w jsonWarning) document.Warning {
		return document.Warning{Code: w.Code, Message: w.Message, Span: spans.optional("warning "+w.Code, w.jsonSpan)}
	})
	entry := Entry{Doc: doc, ID: in.ID.text, NumericID: in.ID.numeric}
	if in.Source != nil {
		entry.Source.File = in.Source.File
		entry.Source.Pages = mapped(in.Source.Pages, func(at int) int { return spans.span("page", at, at).Start })
	}
	if spans.err != nil {
		return Entry{}, spans.err
	}
	return entry, nil
}

func orEmpty(s *string) string {
	if s == nil {
		return ""
	}
	return *s
}
