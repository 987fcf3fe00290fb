package corpus

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"thence/document"
)

// ownSchema is the newest version of Thence's JSON that an ownRecord can hold.
const ownSchema = 1

// An ownRecord is Thence's JSON for a document, less what is not learned from.
// Package export reads that too, but only as Thence wrote it, and its imports
// would keep the packages beneath it from testing on corpora.
type ownRecord struct {
	Schema    float64
	ID        scalar
	Text      *string
	Date      string
	Error     string
	Events    []ownMark
	Times     []ownMark
	Relations []struct{ From, To, Type scalar }
}

// An ownMark is an event or a time.
type ownMark struct {
	ID                 scalar
	Start, End         json.RawMessage
	Text               *string
	Class, Type, Value string
}

// A scalar is a string, or the digits of a number.
type scalar string

func (s *scalar) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, (*string)(s)) != nil && json.Unmarshal(data, (*json.Number)(s)) != nil {
		return fmt.Errorf("an id or a type must be a string or a number, not %.40s", data)
	}
	*s = scalar(strings.TrimSpace(string(*s)))
	return nil
}

// readOwnJSONL reads one record after another, each on a line or on several.
func readOwnJSONL(path string) ([]ownDocument, error) {
	text, err := readText(path)
	if err != nil {
		return nil, err
	}
	text = strings.ReplaceAll(text, "\n"+byteOrderMark, "\n") // as files that were joined have
	var docs []ownDocument
	decoder := json.NewDecoder(strings.NewReader(text))
	for line, counted := 1, 0; ; {
		start := len(text) - len(strings.TrimLeft(text[decoder.InputOffset():], " \t\n"))
		if start == len(text) {
			break
		}
		line, counted = line+strings.Count(text[counted:start], "\n"), start
		doc := ownDocument{file: path, line: line}
		if err := doc.decode(decoder); err != nil {
			return nil, fmt.Errorf("%s: %w", doc.place(), err)
		}
		docs = append(docs, doc)
	}
	if len(docs) == 0 {
		return nil, fmt.Errorf("%s holds no documents", path)
	}
	return docs, nil
}

func (d *ownDocument) decode(decoder *json.Decoder) error {
	var r ownRecord
	switch err := decoder.Decode(&r); {
	case r.Schema > ownSchema:
		return fmt.Errorf("the record has schema %v, and this Thence reads up to schema %d: upgrade Thence", r.Schema, ownSchema)
	case err != nil:
		return jsonError(err)
	case r.Text == nil && r.Error != "":
		d.failure = r.Error
		return nil
	case r.Text == nil:
		return errors.New(`the record has no "text"`)
	case !isISODate(r.Date):
		return fmt.Errorf("the date %q is not like 2024-09-12 or 2024-09-12T14:30", r.Date)
	}
	d.Document = &Document{
		ID: cmp.Or(string(r.ID), fmt.Sprintf("%s:%d", filepath.Base(d.file), d.line)), Text: *r.Text, Date: r.Date,
		HasEvents: r.Events != nil, HasTimes: r.Times != nil,
	}
	points := newCodePoints(d.Text)
	for i, m := range r.Events {
		span, err := m.span(d.Text, points)
		if err != nil {
			return fmt.Errorf("event %d: %w", i+1, err)
		}
		class := document.EventClass(strings.ToUpper(m.Class))
		d.Events = append(d.Events, document.Event{ID: string(m.ID), Span: span, Text: d.Text[span.Start:span.End], Class: class})
	}
	for i, m := range r.Times {
		span, err := m.span(d.Text, points)
		if err != nil {
			return fmt.Errorf("time %d: %w", i+1, err)
		}
		kind := cmp.Or(document.TimeType(strings.ToUpper(m.Type)), typeOfValue(m.Value))
		d.Times = append(d.Times, document.Time{ID: string(m.ID), Span: span, Text: d.Text[span.Start:span.End], Type: kind, Value: m.Value})
	}
	for _, l := range r.Relations {
		d.links = append(d.links, ownLink{string(l.From), string(l.To), string(l.Type), d.line})
	}
	return d.check()
}

func (m ownMark) span(text string, points codePoints) (document.Span, error) {
	// Tables of numbers often write 7 as 7.0.
	whole := func(n json.RawMessage) (int, error) {
		return strconv.Atoi(strings.TrimSuffix(strings.Trim(string(n), `"`), ".0"))
	}
	start, startErr := whole(m.Start)
	end, endErr := whole(m.End)
	if startErr != nil || endErr != nil {
		return document.Span{}, errors.New(`"start" and "end" must be whole numbers`)
	}
	span, err := points.span(start, end)
	switch covered := text[span.Start:span.End]; {
	case err != nil:
	case m.Text != nil && *m.Text != covered:
		err = fmt.Errorf("the offsets cover %.40q, not %.40q (they count Unicode code points)", covered, *m.Text)
	case strings.TrimSpace(covered) == "":
		err = errors.New("the offsets cover only white space")
	}
	return span, err
}

// isISODate reports whether date is empty, or a date as Thence writes one.
func isISODate(date string) bool {
	layouts := []string{"", "2006", "2006-01", time.DateOnly, "2006-01-02T15:04", "2006-01-02T15:04:05", "2006-01-02T15:04Z07:00", time.RFC3339}
	return slices.ContainsFunc(layouts, func(layout string) bool {
		_, err := time.Parse(layout, date)
		return err == nil
	})
}

// jsonError rewords a decoder's error, which speaks of Go's types.
func jsonError(err error) error {
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if mismatch.Field == "" {
			return fmt.Errorf("want a JSON object, not this %s", mismatch.Value)
		}
		return fmt.Errorf("%q cannot be a JSON %s", strings.ToLower(mismatch.Field), mismatch.Value)
	}
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return errors.New("not valid JSON: it is cut short")
	}
	if _, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("not valid JSON: %w", err)
	}
	return err
}
