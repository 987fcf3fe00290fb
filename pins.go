package thence

import (
	"errors"
	"fmt"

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
			pin.Date, err = timex.ParsePeriod(pin.Date, timex.DateOrder(in.DateOrder))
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
