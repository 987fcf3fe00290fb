package thence

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"thence/document"
	"thence/internal/segment"
)

// givenEvents checks spans, and returns them as events in text order.
func givenEvents(text string, spans []document.Span, classes []document.EventClass) ([]document.Event, error) {
	if classes != nil && len(classes) != len(spans) {
		return nil, fmt.Errorf("%d classes are given for %d events", len(classes), len(spans))
	}
	events := make([]document.Event, len(spans))
	for i, s := range spans {
		if err := checkSpan(text, s); err != nil {
			return nil, fmt.Errorf("event %d: %w", i+1, err)
		}
		events[i].Span = s
		if classes != nil {
			events[i].Class = classes[i]
		}
	}
	slices.SortStableFunc(events, func(a, b document.Event) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	return slices.CompactFunc(events, func(a, b document.Event) bool { return a.Span == b.Span }), nil
}

// givenTimes checks times, and returns a copy in text order.
func givenTimes(text string, times []document.Time) ([]document.Time, error) {
	for i, t := range times {
		if err := checkSpan(text, t.Span); err != nil {
			return nil, fmt.Errorf("time %d: %w", i+1, err)
		}
	}
	times = slices.Clone(times)
	slices.SortStableFunc(times, func(a, b document.Time) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	return times, nil
}

func checkSpan(text string, s document.Span) error {
	switch {
	case s.Start < 0 || s.End <= s.Start || s.End > len(text):
		return fmt.Errorf("bytes %d to %d are not a part of the text, which has %d", s.Start, s.End, len(text))
	case !utf8.ValidString(text[s.Start:s.End]):
		return fmt.Errorf("bytes %d to %d cut a character in two", s.Start, s.End)
	case len(segment.Split(text[s.Start:s.End])) == 0:
		return errors.New("it holds no word")
	}
	return nil
}
