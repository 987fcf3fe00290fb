// Package schema has the shapes of the JSON that Thence reads and writes. Their
// offsets count Unicode code points. The server's OpenAPI description is
// generated from them.
package schema

import (
	"encoding/json"
	"math"
)

// Version is that of the JSON that we write, and the newest that we read.
const Version = 1

// A Document is a text and everything found in it.
type Document struct {
	Schema     int        `json:"schema"`
	ID         ID         `json:"id"`
	Text       string     `json:"text"`
	Date       *string    `json:"date"`
	DateOrder  string     `json:"date_order,omitempty"`
	Blocks     []Block    `json:"blocks,omitempty"`
	Events     []Event    `json:"events"`
	Times      []Time     `json:"times"`
	Relations  []Relation `json:"relations"`
	Timeline   [][]string `json:"timeline"`
	Chronology []Line     `json:"chronology"`
	Entities   []Entity   `json:"entities,omitempty"`
	Sentences  []Sentence `json:"sentences,omitempty"`
	Answers    []Answer   `json:"answers,omitempty"`
	Warnings   []Warning  `json:"warnings,omitempty"`
	Source     *Source    `json:"source,omitempty"`
}

// A Failure stands in the place of a document that could not be made.
type Failure struct {
	ID    ID     `json:"id"`
	Error string `json:"error"`
}

// An ID is a document's id, which is a string or a number as it was given.
type ID struct {
	Text    string
	Numeric bool
}

// MarshalJSON implements json.Marshaler.
func (id ID) MarshalJSON() ([]byte, error) {
	if id.Numeric {
		return []byte(id.Text), nil
	}
	return Marshal(id.Text, "", "")
}

// UnmarshalJSON implements json.Unmarshaler.
func (id *ID) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, &id.Text) == nil {
		return nil
	}
	id.Numeric = true
	return json.Unmarshal(data, (*json.Number)(&id.Text))
}

// A Block is one piece of a file's layout.
type Block struct {
	Kind    string `json:"kind"`
	Start   int    `json:"start"`
	End     int    `json:"end"`
	Level   int    `json:"level,omitempty"`
	Page    int    `json:"page,omitempty"`
	Line    int    `json:"line,omitempty"`
	Date    string `json:"date,omitempty"`
	Speaker string `json:"speaker,omitempty"`
	Quoted  bool   `json:"quoted,omitempty"`
	To      string `json:"to,omitempty"`
	Subject string `json:"subject,omitempty"`
}

// A Sentence is one or more words.
type Sentence struct {
	Start int    `json:"start"`
	End   int    `json:"end"`
	Words string `json:"words" doc:"The length of each word. Spaces stand for the characters between two, and a comma for none."`
}

// An Entity is a person, a body or a place that the text names.
type Entity struct {
	Name     string    `json:"name"`
	Person   bool      `json:"person,omitempty"`
	Mentions []Mention `json:"mentions"`
}

// A Mention is a name, or a word that stands for one.
type Mention struct {
	Start int `json:"start"`
	End   int `json:"end"`
}

// An Event is a mention of something that happens or holds.
type Event struct {
	ID           string   `json:"id"`
	Text         string   `json:"text"`
	Start        int      `json:"start"`
	End          int      `json:"end"`
	Summary      string   `json:"summary"`
	Class        string   `json:"class"`
	Status       string   `json:"status"`
	Worth        string   `json:"worth,omitempty"`
	Earliest     *string  `json:"earliest"`
	Latest       *string  `json:"latest"`
	EndEarliest  string   `json:"end_earliest,omitempty"`
	EndLatest    string   `json:"end_latest,omitempty"`
	Offset       *Offset  `json:"offset,omitempty"`
	Inferred     bool     `json:"date_inferred,omitempty"`
	AttributedTo string   `json:"attributed_to,omitempty"`
	SameAs       string   `json:"same_as,omitempty"`
	Pinned       Pinned   `json:"pinned,omitzero"`
	Reasons      []Reason `json:"reasons,omitempty"`
}

// Pinned says what pins have set of an event.
type Pinned struct {
	Date         string `json:"date,omitempty"`
	Summary      bool   `json:"summary,omitempty"`
	Status       bool   `json:"status,omitempty"`
	Worth        bool   `json:"worth,omitempty"`
	AttributedTo bool   `json:"attributed_to,omitempty"`
	Group        string `json:"group,omitempty"`
	Added        bool   `json:"added,omitempty"`
}

// An Offset places an event's start against that of another.
type Offset struct {
	Label    string `json:"label,omitempty"`
	Origin   string `json:"origin"`
	From     string `json:"from,omitempty"`
	Earliest int64  `json:"earliest"`
	Latest   int64  `json:"latest"`
	Unit     string `json:"unit"`
}

// A Reason says why an event is where it is.
type Reason struct {
	Basis      string   `json:"basis"`
	Text       string   `json:"text"`
	Confidence float64  `json:"confidence"`
	Mentions   []string `json:"mentions"`
	Span
}

// A Span is a range of the text that may be left out.
type Span struct {
	Start *int `json:"start,omitempty"`
	End   *int `json:"end,omitempty"`
}

// A Time is a time expression.
type Time struct {
	ID    string `json:"id"`
	Text  string `json:"text"`
	Start int    `json:"start"`
	End   int    `json:"end"`
	Type  string `json:"type"`
	Value string `json:"value"`
}

// A Relation orders two events or times.
type Relation struct {
	From       string  `json:"from"`
	To         string  `json:"to"`
	Type       string  `json:"type"`
	Confidence float64 `json:"confidence"`
	Basis      string  `json:"basis"`
}

// A Line is one line of a chronology.
type Line struct {
	When         string     `json:"when"`
	Summary      string     `json:"summary"`
	Status       string     `json:"status"`
	Worth        string     `json:"worth"`
	Earliest     *string    `json:"earliest"`
	Latest       *string    `json:"latest"`
	Until        string     `json:"until,omitempty"`
	Offset       *Offset    `json:"offset,omitempty"`
	Inferred     bool       `json:"date_inferred,omitempty"`
	Guessed      bool       `json:"order_guessed,omitempty"`
	AttributedTo string     `json:"attributed_to,omitempty"`
	Sources      []Place    `json:"sources"`
	Conflicts    []Conflict `json:"conflicts,omitempty"`
}

// A Conflict is a point on which the sources of a merged line disagree.
type Conflict struct {
	Kind     string    `json:"kind" enum:"date,order"`
	Accounts []Account `json:"accounts"`
}

// An Account is one side of a Conflict.
type Account struct {
	Says    string `json:"says"`
	Sources []int  `json:"sources" doc:"Indexes in the line's sources."`
}

// A Place is where a document tells of a line's event.
type Place struct {
	Document  string `json:"document"`
	Event     string `json:"event"`
	Start     int    `json:"start"`
	End       int    `json:"end"`
	Line      int    `json:"line,omitempty"`
	Page      int    `json:"page,omitempty"`
	Heading   string `json:"heading,omitempty"`
	Paragraph int    `json:"paragraph,omitempty"`
	Sentence  string `json:"sentence"`
	Author    string `json:"author,omitempty"`
	Date      string `json:"date,omitempty"`
}

// A Warning says why part of a result may be wrong or missing.
type Warning struct {
	Code    string `json:"code"`
	Message string `json:"message"`
	Span
}

// A Source says where a document's text came from.
type Source struct {
	File  string `json:"file,omitempty"`
	Pages []int  `json:"pages,omitempty"`
}

// Rounded drops the digits of a confidence that carry only noise.
func Rounded(confidence float64) float64 {
	return math.Round(confidence*1000) / 1000
}
