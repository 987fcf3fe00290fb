package thence

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"thence/document"
	"thence/internal/read/timex"
)

// checkedPins returns the pins of in, with their dates in ISO 8601.
func (in Input) checkedPins() ([]document.Pin, error) {
	pins := make([]document.Pin, len(in.Pins))
	for i, pin := range in.Pins {
		places, err := placesOf(pin)
		for _, span := range places {
			if err == nil {
				err = checkSpan(in.Text, span)
			}
		}
		if err == nil && pin.Date != "" {
			pin.Date, err = pinDate(pin.Date, timex.DateOrder(in.DateOrder))
		}
		if err != nil {
			return nil, fmt.Errorf("pin %d: %w", i+1, err)
		}
		pins[i] = pin
	}
	return pins, nil
}

func placesOf(p document.Pin) ([]document.Span, error) {
	switch {
	case p == document.Pin{}:
	case p == document.Pin{Add: p.Add}:
		return []document.Span{p.Add}, nil
	case p == document.Pin{Remove: p.Remove}:
		return []document.Span{p.Remove}, nil
	case p == document.Pin{Event: p.Event, Date: p.Date} && p.Date != "":
		return []document.Span{p.Event}, nil
	case p == document.Pin{From: p.From, To: p.To, Type: p.Type}:
		return []document.Span{p.From, p.To}, checkType(p.Type)
	}
	return nil, errors.New("it must be exactly one of a relation, a date, an addition and a removal")
}

// pinDate also takes a year or a month, which a date of writing may not be.
func pinDate(date string, order timex.DateOrder) (string, error) {
	date = strings.TrimSpace(date)
	year, _, _ := strings.Cut(date, "-")
	if interval, ok := timex.Bounds(date); ok && year == fmt.Sprintf("%04d", interval.Start.Year()) && year != "0000" {
		return date, nil
	}
	for _, layout := range []string{"January 2006", "Jan 2006", "Jan. 2006", "January, 2006", "1/2006"} {
		if month, err := time.Parse(layout, date); err == nil && month.Year() > 0 {
			return month.Format("2006-01"), nil
		}
	}
	return timex.ParseDate(date, order)
}
