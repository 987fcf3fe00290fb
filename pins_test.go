package thence_test

import (
	"strings"
	"testing"

	"thence"
	"thence/document"
)

func TestPins(t *testing.T) {
	model, err := thence.Load("")
	if err != nil {
		t.Fatal(err)
	}
	ate := document.Span{Start: 4, End: 7}
	for want, pin := range map[string]document.Pin{
		"1999-01-01 to 1999-12-31":                   {Event: ate, Date: "1999"},
		"1999-11-01 to 1999-11-30":                   {Event: ate, Date: "November 1999"},
		"1999-02-01 to 1999-02-28":                   {Event: ate, Date: "feb 1999"},
		"1999-03-01 to 1999-03-31":                   {Event: ate, Date: "03/1999"},
		"1999-07-04 to 1999-07-04":                   {Event: ate, Date: "4 July 1999"},
		"1999-07-04T09:14:00 to 1999-07-04T09:14:59": {Event: ate, Date: "1999-07-04T09:14"},
		"pin 1: it must be exactly one of":           {Event: ate, Date: "1999", Add: ate},
		"pin 1: it must be exactly one":              {},
		"pin 1: bytes 0 to 0 are not a part":         {From: ate, Type: document.Before},
		"pin 1: bytes 4 to 99 are not a part":        {Remove: document.Span{Start: 4, End: 99}},
		`pin 1: "P2D" is not a date`:                 {Event: ate, Date: "P2D"},
	} {
		doc, err := model.Analyze(t.Context(), thence.Input{Text: "She ate in 2010.", Pins: []document.Pin{pin}})
		got := ""
		if err != nil {
			got = err.Error()
		} else {
			got = doc.Events[0].Earliest + " to " + doc.Events[0].Latest
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%+v: got %q, want %q", pin, got, want)
		}
	}
}
