package export

import (
	"bytes"
	"cmp"
	"html"
	"strings"

	"thence/document"
	"thence/internal/schema"
)

type jsTimeline struct {
	Title  *jsSlide  `json:"title,omitempty"`
	Events []jsSlide `json:"events"`
}

type jsSlide struct {
	StartDate   *jsDate `json:"start_date,omitempty"`
	DisplayDate string  `json:"display_date,omitempty"`
	Text        jsText  `json:"text"`
	Autolink    bool    `json:"autolink"`
}

// jsText holds HTML.
type jsText struct {
	Headline string `json:"headline"`
	Text     string `json:"text,omitempty"`
}

type jsDate struct {
	Year   int `json:"year"`
	Month  int `json:"month,omitempty"`
	Day    int `json:"day,omitempty"`
	Hour   int `json:"hour,omitempty"`
	Minute int `json:"minute,omitempty"`
	Second int `json:"second,omitempty"`
}

// renderTimelineJS writes Knight Lab's TimelineJS JSON, which needs a date for
// every slide, and so leaves out the events that have none.
func renderTimelineJS(buf *bytes.Buffer, v view, _ Options, _ bool) error {
	v = v.dated()
	timeline := jsTimeline{Events: []jsSlide{}}
	if omissions := strings.Join(v.omissions(), " "); v.title != "" || omissions != "" {
		timeline.Title = &jsSlide{Text: jsText{Headline: html.EscapeString(cmp.Or(v.title, "Timeline")), Text: html.EscapeString(omissions)}}
	}
	for _, r := range v.rows {
		notes := strings.Join(append(r.notes(), r.sources()), " · ")
		text := "<p>" + html.EscapeString(r.places[0].Sentence) + "</p><p>" + html.EscapeString(notes) + "</p>"
		timeline.Events = append(timeline.Events, jsSlide{
			StartDate:   newJSDate(r.When),
			DisplayDate: html.EscapeString(r.When.Label),
			Text:        jsText{Headline: html.EscapeString(r.Summary), Text: text},
		})
	}
	data, err := schema.Marshal(timeline, "", "  ")
	buf.Write(append(data, '\n'))
	return err
}

func newJSDate(w document.When) *jsDate {
	t := w.Start
	switch w.Unit {
	case document.Decade, document.Year:
		return &jsDate{Year: t.Year()}
	case document.Quarter, document.Month:
		return &jsDate{Year: t.Year(), Month: int(t.Month())}
	}
	return &jsDate{t.Year(), int(t.Month()), t.Day(), t.Hour(), t.Minute(), t.Second()}
}
