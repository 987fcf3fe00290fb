package ingest

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"thence/document"
	"thence/internal/ansi"
	"thence/internal/schema"
)

// A record keeps its fields raw, so that a fault in one can be named and the
// id still read.
type record struct {
	Schema, ID, Text, Date, Events, Pins, Explain, Questions, Blocks, Source json.RawMessage
}

func present(field json.RawMessage) bool { return field != nil && string(field) != "null" }

// scalar returns a string's value or a number's digits.
func scalar(field json.RawMessage, name string) (string, error) {
	if !present(field) {
		return "", nil
	}
	var s string
	if json.Unmarshal(field, &s) == nil {
		return s, nil
	}
	var n json.Number
	if json.Unmarshal(field, &n) == nil {
		return n.String(), nil
	}
	return "", fmt.Errorf("%q must be a string or a number", name)
}

func (o *Options) parseRecord(data []byte) (doc Document, err error) {
	if !utf8.Valid(data) {
		data = []byte(doc.decode(data, ""))
	}
	var rec record
	if json.Unmarshal(data, &rec) != nil {
		err = json.Unmarshal(withoutNaN(data), &rec)
	}
	if err != nil {
		if _, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			return doc, errors.New(`a record must be a JSON object, such as {"text": "..."}`)
		}
		return doc, jsonError(err)
	}
	if doc.ID, err = scalar(rec.ID, "id"); err != nil {
		return doc, err
	}
	doc.NumericID = present(rec.ID) && rec.ID[0] != '"'
	// Our own output is a record too, and a newer one may mean something else by any field.
	version, _ := strconv.Atoi(string(rec.Schema))
	switch {
	case version > schema.Version:
		return doc, fmt.Errorf("the record has schema %d, and this Thence reads up to schema %d: upgrade Thence", version, schema.Version)
	case !present(rec.Text):
		return doc, errors.New(`the record has no "text"`)
	case json.Unmarshal(rec.Text, &doc.Text) != nil:
		return doc, errors.New(`"text" must be a string`)
	}
	doc.takeLayout(rec.Blocks, rec.Source)
	doc.questions = rec.Questions
	if present(rec.Pins) {
		if doc.ownPins, err = ParsePins(rec.Pins); err != nil {
			return doc, err
		}
	}
	if present(rec.Explain) && json.Unmarshal(rec.Explain, &doc.Explain) != nil {
		return doc, errors.New(`"explain" must be true or false`)
	}
	date, err := scalar(rec.Date, "date")
	if err != nil {
		return doc, err
	}
	if doc.Date, err = o.recordDate(date); err != nil {
		return doc, err
	}
	if present(rec.Events) {
		doc.Events, err = givenEvents(rec.Events, doc.Text, o.Limits)
	}
	shown := ansi.Blank(doc.Text)
	if i := slices.IndexFunc(doc.Events, func(e document.Event) bool { return !isWholeWords(shown, e.Span) }); i >= 0 {
		doc.warn("event_offsets", "the given event %.40q is not whole words; offsets count Unicode code points", doc.Events[i].Text)
	}
	return doc, err
}

var stringOrNaN = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"(?:\\.|[^"\\])*"|NaN|-?Infinity`) })

// withoutNaN puts null for the NaN that Python writes for a missing value.
func withoutNaN(data []byte) []byte {
	return stringOrNaN().ReplaceAllFunc(data, func(match []byte) []byte {
		if match[0] == '"' {
			return match
		}
		return []byte("null")
	})
}

func isWholeWords(text string, span document.Span) bool {
	cutsWord := func(at int) bool {
		before, _ := utf8.DecodeLastRuneInString(text[:at])
		after, _ := utf8.DecodeRuneInString(text[at:])
		return unicode.IsLetter(before) && unicode.IsLetter(after)
	}
	words := text[span.Start:span.End]
	return words == strings.TrimSpace(words) && !cutsWord(span.Start) && !cutsWord(span.End)
}

func givenEvents(field json.RawMessage, text string, limits Limits) ([]document.Event, error) {
	var given []struct {
		Start, End json.Number
		Text       *string
		Pinned     schema.Pinned
	}
	if json.Unmarshal(field, &given) != nil {
		return nil, errors.New(`"events" must be a list such as [{"start": 7, "end": 15}]`)
	}
	if len(given) > limits.Events {
		return nil, limits.eventsError()
	}
	// Tables of numbers often write 7 as 7.0.
	whole := func(n json.Number) (int, error) { return strconv.Atoi(strings.TrimSuffix(n.String(), ".0")) }
	offsets := newOffsets(text)
	events := make([]document.Event, len(given))
	for i, g := range given {
		if g.Pinned.Added { // Our own output has those last that no text has.
			return events[:i], nil
		}
		start, startErr := whole(g.Start)
		end, endErr := whole(g.End)
		if startErr != nil || endErr != nil {
			return nil, fmt.Errorf(`event %d needs whole numbers as "start" and "end"`, i+1)
		}
		span, err := offsets.span(start, end)
		if err != nil {
			return nil, fmt.Errorf("event %d: %w", i+1, err)
		}
		events[i] = document.Event{Span: span, Text: text[span.Start:span.End]}
		if g.Text != nil && *g.Text != events[i].Text {
			return nil, fmt.Errorf("event %d: %w", i+1, mismatch(events[i].Text, *g.Text))
		}
	}
	return events, nil
}
