package thence

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"thence/document"
)

// checkPins checks all of the pins that does not depend on what the text holds.
func (in Input) checkPins() error {
	for i, pin := range in.Pins {
		places, err := placesOf(pin)
		for _, span := range places {
			if err == nil {
				err = checkSpan(in.Text, span)
			}
		}
		if err != nil {
			return pin.Refuse(i, err)
		}
	}
	return nil
}

func placesOf(p document.Pin) ([]document.Span, error) {
	p.Number = 0
	line := document.Pin{Event: p.Event, Date: p.Date, Summary: p.Summary, Status: p.Status, Worth: p.Worth, AttributedTo: p.AttributedTo, Group: p.Group}
	switch {
	case p == document.Pin{Event: p.Event}:
	case p == document.Pin{Add: p.Add}, p == document.Pin{Remove: p.Remove}:
		return p.Places(), nil
	case p == document.Pin{Time: p.Time, Value: p.Value} && p.Value != "":
		return []document.Span{p.Time}, nil
	case p == line && (p.Event != document.Span{} || p.Summary != ""):
		return p.Places(), checkParts(p)
	case p == document.Pin{From: p.From, To: p.To, Type: p.Type}:
		return []document.Span{p.From, p.To}, checkType(p.Type)
	}
	return nil, errors.New("it must be exactly one of a line's parts, a time's value, a relation, an addition and a removal")
}

func checkParts(p document.Pin) error {
	switch {
	case p.Summary != "" && strings.TrimSpace(p.Summary) == "":
		return errors.New("its summary has no words")
	case !slices.Contains([]document.Status{"", document.Happened, document.Ongoing, document.Future, document.Negated, document.Hypothetical}, p.Status):
		return fmt.Errorf("%q is not a status: choose from happened, ongoing, future, negated, hypothetical", p.Status)
	case !slices.Contains([]document.Worth{"", document.Key, document.Notable, document.Minor}, p.Worth):
		return fmt.Errorf("%q is not a worth: choose from key, notable, minor", p.Worth)
	}
	return nil
}
