package export

import (
	"reflect"

	"thence/document"
)

// A Record is a text that has been read but not analysed, with what came with it.
type Record struct {
	Entry     // Doc has its Text, and perhaps a Date, Events and Warnings
	Pins      []document.Pin
	Questions []string
	Explain   bool
}

type jsonRecord struct {
	ID        jsonID           `json:"id,omitzero" doc:"Comes back as it was."`
	Text      string           `json:"text" example:"Police arrested him on Wednesday."`
	Date      string           `json:"date,omitempty" doc:"The day or moment at which the text was written." example:"2024-09-12"`
	Events    []jsonGivenEvent `json:"events,omitzero" doc:"If given, exactly these spans are the events."`
	Pins      []jsonPin        `json:"pins,omitempty" doc:"Corrections to obey."`
	Questions []string         `json:"questions,omitempty" doc:"What /v1/ask is to answer."`
	Explain   bool             `json:"explain,omitempty" doc:"Give each event its reasons."`
	Warnings  []jsonWarning    `json:"warnings,omitempty" readOnly:"true"`
	Source    *jsonSource      `json:"source,omitempty" readOnly:"true"`
}

type jsonGivenEvent struct {
	Start int `json:"start" doc:"In Unicode code points."`
	End   int `json:"end" doc:"Just past the last code point."`
}

type jsonPin struct {
	From   *jsonPinPlace         `json:"from,omitempty"`
	To     *jsonPinPlace         `json:"to,omitempty"`
	Type   document.RelationType `json:"type,omitempty" enum:"before,starts_before,starts_with,includes,simultaneous"`
	Event  *jsonPinPlace         `json:"event,omitempty"`
	Date   string                `json:"date,omitempty"`
	Add    *jsonPinPlace         `json:"add,omitempty"`
	Remove *jsonPinPlace         `json:"remove,omitempty"`
}

// A jsonPinPlace is written as offsets, and may also be given as a quote.
type jsonPinPlace struct {
	Start      int    `json:"start" required:"false"`
	End        int    `json:"end" required:"false"`
	Quote      string `json:"quote,omitempty" doc:"Whole words, in place of start and end."`
	Occurrence int    `json:"occurrence,omitempty" doc:"Of the quote, counted from 1."`
}

// MarshalRecord spells a record as one line of JSONL input, with no newline.
func MarshalRecord(r Record) ([]byte, error) {
	written, ok := toJSON(r.Entry).(jsonDocument)
	if !ok {
		return marshal(toJSON(r.Entry), "", "")
	}
	out := jsonRecord{
		ID: written.ID, Text: r.Doc.Text, Date: r.Doc.Date, Questions: r.Questions, Explain: r.Explain,
		Warnings: written.Warnings, Source: written.Source,
	}
	if r.Doc.Events != nil {
		out.Events = mapped(written.Events, func(e jsonEvent) jsonGivenEvent { return jsonGivenEvent{e.Start, e.End} })
	}
	at := newCodePoints(r.Doc.Text).fromByte
	place := func(s document.Span) *jsonPinPlace {
		if s == (document.Span{}) {
			return nil
		}
		return &jsonPinPlace{Start: at(s.Start), End: at(s.End)}
	}
	out.Pins = mapped(r.Pins, func(p document.Pin) jsonPin {
		return jsonPin{place(p.From), place(p.To), p.Type, place(p.Event), p.Date, place(p.Add), place(p.Remove)}
	})
	return marshal(out, "", "")
}

// Shapes are the Go types that our JSON is written from, so that a schema can
// be generated from them.
type Shapes struct {
	ID, Record, Failure, Document, Answers reflect.Type
}

// JSONShapes returns the Shapes.
func JSONShapes() Shapes {
	return Shapes{
		ID: reflect.TypeFor[jsonID](), Record: reflect.TypeFor[jsonRecord](), Failure: reflect.TypeFor[jsonFailure](),
		Document: reflect.TypeFor[jsonDocument](), Answers: reflect.TypeFor[jsonAnswers](),
	}
}
