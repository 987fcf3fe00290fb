package export

import (
	"thence/document"
	"thence/internal/schema"
)

// A Record is a text that has been read but not analysed, with what came with it.
type Record struct {
	Entry     // Doc has its Text, and perhaps a Date, Events and Warnings
	Pins      []document.Pin
	Questions []string
	Explain   bool
}

// MarshalRecord spells a record as one line of JSONL input, with no newline.
func MarshalRecord(r Record) ([]byte, error) {
	if r.Err != nil {
		return schema.Marshal(r.value(), "", "")
	}
	written, err := shapeOf(*r.Doc)
	if err != nil {
		return nil, err
	}
	out := schema.Record{
		ID: written.ID, Text: r.Doc.Text, Date: r.Doc.Date, Questions: r.Questions, Explain: r.Explain,
		Blocks: written.Blocks, Warnings: written.Warnings, Source: written.Source,
	}
	if r.Doc.Events != nil {
		out.Events = mapped(written.Events, func(e schema.Event) schema.GivenEvent { return schema.GivenEvent{Start: e.Start, End: e.End} })
	}
	at := schema.NewCodePoints(r.Doc.Text).FromByte
	place := func(s document.Span) *schema.PinPlace {
		if s == (document.Span{}) {
			return nil
		}
		return &schema.PinPlace{Start: at(s.Start), End: at(s.End)}
	}
	out.Pins = mapped(r.Pins, func(p document.Pin) schema.Pin {
		return schema.Pin{
			From: place(p.From), To: place(p.To), Type: string(p.Type), Event: place(p.Event), Date: p.Date, Add: place(p.Add), Remove: place(p.Remove),
			Summary: p.Summary, Status: string(p.Status), Worth: string(p.Worth), AttributedTo: p.AttributedTo, Group: p.Group,
			Time: place(p.Time), Value: p.Value,
		}
	})
	return schema.Marshal(out, "", "")
}
