package schema

// A Record is a text to be analysed, with what comes with it.
type Record struct {
	ID        ID           `json:"id,omitzero" doc:"Comes back as it was."`
	Text      string       `json:"text" example:"Police arrested him on Wednesday."`
	Date      string       `json:"date,omitempty" doc:"The day or moment at which the text was written." example:"2024-09-12"`
	Events    []GivenEvent `json:"events,omitzero" doc:"If given, exactly these spans are the events."`
	Blocks    []Block      `json:"blocks,omitempty" doc:"The layout of the text, as /v1/read gives it."`
	Pins      []Pin        `json:"pins,omitempty" doc:"Corrections to obey."`
	Questions []string     `json:"questions,omitempty" doc:"What /v1/ask is to answer."`
	Explain   bool         `json:"explain,omitempty" doc:"Give each event its reasons."`
	Warnings  []Warning    `json:"warnings,omitempty" readOnly:"true"`
	Source    *Source      `json:"source,omitempty" readOnly:"true"`
}

// A GivenEvent is a span that is known to be an event.
type GivenEvent struct {
	Start int `json:"start" doc:"In Unicode code points."`
	End   int `json:"end" doc:"Just past the last code point."`
}

// A Pin is a correction.
type Pin struct {
	Event        *PinPlace `json:"event,omitempty" doc:"The event whose line gets any of the next six. With none, a summary adds a line that no text has."`
	Date         string    `json:"date,omitempty" doc:"Such as 2024-07, 20 August or Thursday."`
	Summary      string    `json:"summary,omitempty"`
	Status       string    `json:"status,omitempty" enum:"happened,ongoing,future,negated,hypothetical"`
	Worth        string    `json:"worth,omitempty" enum:"key,notable,minor"`
	AttributedTo *string   `json:"attributed_to,omitempty" doc:"Who says so, or empty for no one."`
	Group        string    `json:"group,omitempty" doc:"Any name. Events of one group have one line, even across documents, and those of two groups never do."`
	Time         *PinPlace `json:"time,omitempty" doc:"The time expression that gets the value. What counts from it follows."`
	Value        string    `json:"value,omitempty"`
	From         *PinPlace `json:"from,omitempty"`
	To           *PinPlace `json:"to,omitempty"`
	Type         string    `json:"type,omitempty" enum:"before,starts_before,starts_with,includes,simultaneous"`
	Add          *PinPlace `json:"add,omitempty"`
	Remove       *PinPlace `json:"remove,omitempty"`
}

// A PinPlace is written as offsets, and may also be given as a quote.
type PinPlace struct {
	Start      int    `json:"start" required:"false"`
	End        int    `json:"end" required:"false"`
	Quote      string `json:"quote,omitempty" doc:"Whole words, in place of start and end."`
	Occurrence int    `json:"occurrence,omitempty" doc:"Of the quote, counted from 1."`
}
