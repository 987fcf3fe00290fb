package ingest

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"unicode"

	"thence/document"
)

// maxPins bounds the searches of one text for quotes.
const maxPins = 2000

// A Pin is a correction as JSON spells it, not yet found in a text.
type Pin struct {
	// Document names the one that it corrects. If it is empty, any will do.
	Document string

	From, To, Event, Time, Add, Remove *place
	Type                               document.RelationType
	Date, Value                        json.RawMessage // a year may be a number
	Summary, Group                     string
	Status                             document.Status
	Worth                              document.Worth
	AttributedTo                       *string `json:"attributed_to"`

	number int
	used   *atomic.Bool
}

// HasPlace is false for a pin that adds a line that no text has.
func (p Pin) HasPlace() bool {
	return cmp.Or(p.From, p.To, p.Event, p.Time, p.Add, p.Remove) != nil
}

// IsUsed reports whether a document that it corrects has been read.
func (p Pin) IsUsed() bool { return p.used.Load() }

// pinsFor returns those of the options' pins that correct a document. A pin may
// name it by its id, by its path within the folder, or by the end of its path.
func (in Input) pinsFor(id string) (pins []Pin) {
	id = filepath.ToSlash(id)
	for _, p := range in.opts.Pins {
		name := strings.TrimPrefix(filepath.ToSlash(p.Document), "./")
		if name == "" || name == id || in.Line == 0 && name == filepath.ToSlash(in.Name) || strings.Contains(name, "/") && strings.HasSuffix(id, "/"+name) {
			p.used.Store(true)
			pins = append(pins, p)
		}
	}
	return pins
}

// A place is offsets in code points, or else an occurrence of a quote.
type place struct {
	Start, End, Occurrence *int
	Quote                  string
}

// ReadPins reads a file that holds a JSON list of pins. An error starts with path.
func ReadPins(path string, limits Limits) ([]Pin, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, placed(path, err)
	}
	defer func() { _ = file.Close() }() // It was only read.
	data, err := (&cappedReader{file, limits.File, limits.fileError()}).readAll()
	if err != nil {
		return nil, placed(path, err)
	}
	pins, err := ParsePins([]byte(decodeText(data)))
	if err != nil {
		return nil, placed(path, err)
	}
	return pins, nil
}

// ParsePins reads a JSON list of pins.
func ParsePins(data []byte) ([]Pin, error) {
	var list []json.RawMessage
	if err := json.Unmarshal(data, &list); err != nil {
		if _, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			return nil, errors.New(`pins must be a list, such as [{"remove": {"quote": "said"}}]`)
		}
		return nil, jsonError(err)
	}
	pins := make([]Pin, len(list))
	for i, raw := range list {
		pins[i] = Pin{number: i + 1, used: new(atomic.Bool)}
		if json.Unmarshal(raw, &pins[i]) != nil {
			return nil, fmt.Errorf(`pin %d must be an object with places such as {"quote": "said", "occurrence": 1} or {"start": 7, "end": 15}`, i+1)
		}
		if !pins[i].isComplete() {
			return nil, fmt.Errorf(`pin %d needs exactly one of: "event" with any of "date", "summary", "status", "worth", "attributed_to" and "group"; `+
				`a "summary" with no place; "time" and "value"; "from", "to" and "type"; "add"; "remove"`, i+1)
		}
	}
	return pins, nil
}

func (p Pin) isComplete() bool {
	hasParts := present(p.Date) || p.Summary != "" || p.Status != "" || p.Worth != "" || p.AttributedTo != nil || p.Group != ""
	switch [...]bool{p.From != nil, p.To != nil, p.Type != "", p.Event != nil || p.Summary != "", hasParts, p.Time != nil, present(p.Value), p.Add != nil, p.Remove != nil} {
	case [9]bool{0: true, true, true}, [9]bool{3: true, true}, [9]bool{5: true, true}, [9]bool{7: true}, [9]bool{8: true}:
		return true
	}
	return false
}

// LocatePins finds the places of the pins in text.
func LocatePins(pins []Pin, text string) (located []document.Pin, err error) {
	if len(pins) == 0 {
		return nil, nil
	}
	if len(pins) > maxPins {
		return nil, fmt.Errorf("there are %d pins, over the limit of %d for one document", len(pins), maxPins)
	}
	offsets := newOffsets(text)
	find := func(at *place) (span document.Span) {
		if at != nil && err == nil {
			span, err = at.find(text, offsets)
		}
		return span
	}
	typed := func(field json.RawMessage, name string) (value string) {
		if present(field) && err == nil {
			if value, err = scalar(field, name); err == nil && value == "" {
				err = fmt.Errorf("its %q is empty", name)
			}
		}
		return value
	}
	for i, p := range pins {
		pin := document.Pin{
			From: find(p.From), To: find(p.To), Type: p.Type, Add: find(p.Add), Remove: find(p.Remove), Time: find(p.Time), Value: typed(p.Value, "value"),
			Event: find(p.Event), Date: typed(p.Date, "date"), Summary: p.Summary, Status: p.Status, Worth: p.Worth, AttributedTo: p.AttributedTo, Group: p.Group,
			Number: p.number,
		}
		if err != nil {
			return nil, pin.Refuse(i, err)
		}
		located = append(located, pin)
	}
	return located, nil
}

func (p place) find(text string, offsets offsets) (document.Span, error) {
	words, wanted := strings.Fields(p.Quote), *cmp.Or(p.Occurrence, new(1))
	switch {
	case p.Start != nil && p.End != nil:
		span, err := offsets.span(*p.Start, *p.End)
		if found := text[span.Start:span.End]; err == nil && p.Quote != "" && found != p.Quote {
			err = mismatch(found, p.Quote)
		}
		return span, err
	case len(words) == 0:
		return document.Span{}, errors.New(`a place needs a "quote", or a "start" and an "end"`)
	case wanted < 1:
		return document.Span{}, errors.New(`"occurrence" counts from 1`)
	}
	count := 0
	for at := 0; ; at++ {
		i := strings.Index(text[at:], words[0])
		if i < 0 {
			break
		}
		at += i
		if span, ok := matchWords(text, at, words); ok {
			if count++; count == wanted {
				return span, nil
			}
		}
	}
	if count == 0 {
		return document.Span{}, fmt.Errorf("the quote %.40q is not in the text (it must be whole words, in the same case)", p.Quote)
	}
	return document.Span{}, fmt.Errorf("the quote %.40q has no occurrence %d: the text has %d", p.Quote, wanted, count)
}

// matchWords matches whole words at start. Any space may part them, since a
// line may break within a quote.
func matchWords(text string, start int, words []string) (document.Span, bool) {
	rest := text[start:]
	for i, word := range words {
		trimmed := strings.TrimLeftFunc(rest, unicode.IsSpace)
		if i > 0 && len(trimmed) == len(rest) || !strings.HasPrefix(trimmed, word) {
			return document.Span{}, false
		}
		rest = trimmed[len(word):]
	}
	span := document.Span{Start: start, End: len(text) - len(rest)}
	return span, isWholeWords(text, span)
}
