package ingest

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"unicode"

	"thence/document"
)

// maxPins bounds the searches of one text for quotes.
const maxPins = 2000

// A Pin is a correction as JSON spells it, not yet found in a text.
type Pin struct {
	From, To, Event, Add, Remove *place
	Type                         document.RelationType
	Date                         json.RawMessage // a year may be a number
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
	if len(list) > maxPins {
		return nil, fmt.Errorf("there are %d pins, over the limit of %d", len(list), maxPins)
	}
	pins := make([]Pin, len(list))
	for i, raw := range list {
		if json.Unmarshal(raw, &pins[i]) != nil {
			return nil, fmt.Errorf(`pin %d must be an object with places such as {"quote": "said", "occurrence": 1} or {"start": 7, "end": 15}`, i+1)
		}
		if !pins[i].isComplete() {
			return nil, fmt.Errorf(`pin %d needs exactly one of: "from", "to" and "type"; "event" and "date"; "add"; "remove"`, i+1)
		}
	}
	return pins, nil
}

func (p Pin) isComplete() bool {
	switch [...]bool{p.From != nil, p.To != nil, p.Type != "", p.Event != nil, present(p.Date), p.Add != nil, p.Remove != nil} {
	case [7]bool{0: true, true, true}, [7]bool{3: true, true}, [7]bool{5: true}, [7]bool{6: true}:
		return true
	}
	return false
}

// LocatePins finds the places of the pins in text.
func LocatePins(pins []Pin, text string) (located []document.Pin, err error) {
	if len(pins) == 0 {
		return nil, nil
	}
	offsets := newOffsets(text)
	for i, p := range pins {
		find := func(at *place) (span document.Span) {
			if at != nil && err == nil {
				span, err = at.find(text, offsets)
			}
			return span
		}
		pin := document.Pin{From: find(p.From), To: find(p.To), Type: p.Type, Event: find(p.Event), Add: find(p.Add), Remove: find(p.Remove)}
		if err == nil {
			pin.Date, err = scalar(p.Date, "date")
		}
		if err == nil && p.Event != nil && pin.Date == "" {
			err = errors.New(`its "date" is empty`)
		}
		if err != nil {
			return nil, fmt.Errorf("pin %d: %w", i+1, err)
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
