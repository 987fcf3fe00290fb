package ingest

import (
	"fmt"
	"strings"
	"testing"
)

const pinnedText = "É firemen saw the fire, a new\nfire."

func locate(list string) (string, error) {
	pins, err := ParsePins([]byte(list))
	if err != nil {
		return "", err
	}
	located, err := LocatePins(pins, pinnedText)
	return fmt.Sprint(located), err
}

func TestPlacesOfPins(t *testing.T) {
	for place, want := range map[string]string{
		`{"quote": "fire"}`:                    "{19 23}",
		`{"quote": "fire", "occurrence": 2}`:   "{31 35}",
		`{"quote": "new fire"}`:                "{27 35}",
		`{"start": 10, "end": 13}`:             "{11 14}",
		`{"quote": "fire", "occurrence": 3}`:   `pin 1: the quote "fire" has no occurrence 3: the text has 2`,
		`{"quote": "fire", "occurrence": 0}`:   "counts from 1",
		`{"quote": "men"}`:                     `pin 1: the quote "men" is not in the text`,
		`{"start": 10, "end": 99}`:             "not within the text",
		`{"start": 0, "end": 1, "quote": "E"}`: `the offsets cover "É"`,
		`{"start": 1}`:                         `a place needs a "quote"`,
		`"fire"`:                               "pin 1 must be an object",
		`{"quote": "saw"}, "date": "2020"`:     "pin 1 needs exactly one of",
		`{"quote": "saw"}}, {"type": "before"`: "pin 2 needs exactly one of",
	} {
		got, err := locate(`[{"add": ` + place + `}]`)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", place, got, want)
		}
	}
}

func FuzzPins(f *testing.F) {
	f.Add(`[{"from": {"quote": "saw"}, "to": {"start": 0, "end": 1}, "type": "before"}, {"event": {"quote": "a new", "occurrence": 1}, "date": 2020}]`)
	f.Fuzz(func(t *testing.T, list string) {
		pins, _ := ParsePins([]byte(list))
		located, _ := LocatePins(pins, pinnedText)
		for _, p := range located {
			if end := max(p.From.End, p.To.End, p.Event.End, p.Time.End, p.Add.End, p.Remove.End); end < 1 && p.Summary == "" || end > len(pinnedText) {
				t.Fatalf("%+v is not in the text", p)
			}
		}
	})
}
