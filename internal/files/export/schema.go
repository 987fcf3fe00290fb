package export

import (
	"encoding/json"
	"math"

	"thence/document"
)

// Schema is the version of the JSON that we write, and the newest that we read.
const Schema = 1

type jsonDocument struct {
	Schema    int            `json:"schema"`
	ID        jsonID         `json:"id"`
	Text      string         `json:"text"`
	Date      *string        `json:"date"`
	Blocks    []jsonBlock    `json:"blocks,omitempty"`
	Events    []jsonEvent    `json:"events"`
	Times     []jsonTime     `json:"times"`
	Relations []jsonRelation `json:"relations"`
	Timeline  [][]string     `json:"timeline"`
	Warnings  []jsonWarning  `json:"warnings,omitempty"`
	Source    *jsonSource    `json:"source,omitempty"`
}

type jsonFailure struct {
	ID    jsonID `json:"id"`
	Error string `json:"error"`
}

// A jsonID is a document's id, which is a string or a number as it was given.
type jsonID struct {
	text    string
	numeric bool
}

func (id jsonID) MarshalJSON() ([]byte, error) {
	if id.numeric {
		return []byte(id.text), nil
	}
	return marshal(id.text, "", "")
}

func (id *jsonID) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, &id.text) == nil {
		return nil
	}
	id.numeric = true
	return json.Unmarshal(data, (*json.Number)(&id.text))
}

type jsonBlock struct {
	Kind    document.BlockKind `json:"kind"`
	Start   int                `json:"start"`
	End     int                `json:"end"`
	Level   int                `json:"level,omitempty"`
	Page    int                `json:"page,omitempty"`
	Line    int                `json:"line,omitempty"`
	Date    string             `json:"date,omitempty"`
	Speaker string             `json:"speaker,omitempty"`
}

type jsonEvent struct {
	ID           string              `json:"id"`
	Text         string              `json:"text"`
	Start        int                 `json:"start"`
	End          int                 `json:"end"`
	Summary      string              `json:"summary"`
	Class        document.EventClass `json:"class"`
	Status       document.Status     `json:"status"`
	Earliest     *string             `json:"earliest"`
	Latest       *string             `json:"latest"`
	EndEarliest  string              `json:"end_earliest,omitempty"`
	EndLatest    string              `json:"end_latest,omitempty"`
	AttributedTo string              `json:"attributed_to,omitempty"`
	SameAs       string              `json:"same_as,omitempty"`
	Reasons      []jsonReason        `json:"reasons,omitempty"`
}

type jsonReason struct {
	Basis      document.Basis `json:"basis"`
	Text       string         `json:"text"`
	Confidence float64        `json:"confidence"`
	Mentions   []string       `json:"mentions"`
	jsonSpan
}

// A jsonSpan is left out if it is zero.
type jsonSpan struct {
	Start *int `json:"start,omitempty"`
	End   *int `json:"end,omitempty"`
}

func optionalSpan(span document.Span, at func(int) int) jsonSpan {
	if span == (document.Span{}) {
		return jsonSpan{}
	}
	return jsonSpan{new(at(span.Start)), new(at(span.End))}
}

type jsonTime struct {
	ID    string            `json:"id"`
	Text  string            `json:"text"`
	Start int               `json:"start"`
	End   int               `json:"end"`
	Type  document.TimeType `json:"type"`
	Value string            `json:"value"`
}

type jsonRelation struct {
	From       string                `json:"from"`
	To         string                `json:"to"`
	Type       document.RelationType `json:"type"`
	Confidence float64               `json:"confidence"`
	Basis      document.Basis        `json:"basis"`
}

type jsonWarning struct {
	Code    string `json:"code"`
	Message string `json:"message"`
	jsonSpan
}

type jsonSource struct {
	File  string `json:"file,omitempty"`
	Pages []int  `json:"pages,omitempty"`
}

// toJSON returns the value that stands for an entry in JSON.
func toJSON(entry Entry) any {
	id := jsonID{entry.id(), entry.NumericID}
	if entry.Err != nil {
		return jsonFailure{ID: id, Error: entry.Err.Error()}
	}
	doc := entry.Doc
	at := newCodePoints(doc.Text).fromByte
	out := jsonDocument{
		Schema: Schema, ID: id, Text: doc.Text, Date: nullable(doc.Date),
		Timeline: append([][]string{}, doc.Timeline...),
	}
	out.Blocks = mapped(doc.Blocks, func(b document.Block) jsonBlock {
		return jsonBlock{b.Kind, at(b.Start), at(b.End), b.Level, b.Page, b.Line, b.Date, b.Speaker}
	})
	out.Events = mapped(doc.Events, func(e document.Event) jsonEvent {
		return jsonEvent{
			ID: e.ID, Text: e.Text, Start: at(e.Start), End: at(e.End),
			Summary: e.Summary, Class: e.Class, Status: e.Status,
			Earliest: nullable(e.Earliest), Latest: nullable(e.Latest),
			EndEarliest: e.EndEarliest, EndLatest: e.EndLatest,
			AttributedTo: e.AttributedTo, SameAs: e.SameAs,
			Reasons: mapped(e.Reasons, func(r document.Reason) jsonReason {
				return jsonReason{r.Basis, r.Text, rounded(r.Confidence), append([]string{}, r.Mentions...), optionalSpan(r.Span, at)}
			}),
		}
	})
	out.Times = mapped(doc.Times, func(t document.Time) jsonTime {
		return jsonTime{ID: t.ID, Text: t.Text, Start: at(t.Start), End: at(t.End), Type: t.Type, Value: t.Value}
	})
	out.Relations = mapped(doc.Relations, func(r document.Relation) jsonRelation {
		return jsonRelation{From: r.From, To: r.To, Type: r.Type, Confidence: rounded(r.Confidence), Basis: r.Basis}
	})
	out.Warnings = mapped(doc.Warnings, func(w document.Warning) jsonWarning {
		return jsonWarning{w.Code, w.Message, optionalSpan(w.Span, at)}
	})
	if entry.Source.File != "" || len(entry.Source.Pages) > 0 {
		out.Source = &jsonSource{File: entry.Source.File, Pages: mapped(entry.Source.Pages, at)}
	}
	return out
}

// rounded drops the digits of a confidence that carry only noise.
func rounded(confidence float64) float64 {
	return math.Round(confidence*1000) / 1000
}

func nullable(s string) *string {
	if s == "" {
		return nil
	}
	return &s
}

// mapped applies f to each item. The result is never nil, so JSON shows [].
func mapped[From, To any](items []From, f func(From) To) []To {
	out := make([]To, len(items))
	for i, item := range items {
		out[i] = f(item)
	}
	return out
}
