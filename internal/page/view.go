package page

import "thence/document"

// A View is all that the page shows of one or more documents. Its types are
// repeated in assets/types.d.ts.
type View struct {
	Title     string     `json:"title"`
	Documents []Document `json:"documents"`
	Lines     []Line     `json:"lines"`
	Parts     []Part     `json:"parts"`
	// People are those of the lines' Names that are no bodies or places.
	People []string `json:"people,omitempty"`
}

// A Part is the lines from Start up to End, which are drawn together.
type Part struct {
	Start int   `json:"start"`
	End   int   `json:"end"`
	Axis  *Axis `json:"axis,omitempty"` // nil for lines that are not real
}

// A Document is a text with its events and times.
type Document struct {
	Name     string        `json:"name"`
	Date     string        `json:"date"`
	Written  document.When `json:"-"`
	Text     string        `json:"text"`
	Mentions []Mention     `json:"mentions"` // in text order
	Warnings []string      `json:"warnings"`
}

// A Mention is an event or a time.
type Mention struct {
	ID string `json:"id"`
	// Start and End count UTF-16 code units, as JavaScript does.
	Start int `json:"start"`
	End   int `json:"end"`
	// Line is the index of an event's line, and -1 for a time.
	Line int `json:"line"`
	// Again says that the line cites another mention of the happening.
	Again   bool     `json:"again,omitempty"`
	Reasons []Reason `json:"reasons,omitempty"`
	// Kind and Value describe a time.
	Kind  string `json:"kind,omitempty"`
	Value string `json:"value,omitempty"`
}

// A Reason is one ground for an event's place.
type Reason struct {
	Basis      string   `json:"basis"`
	Text       string   `json:"text"`
	Confidence float64  `json:"confidence"`
	Mentions   []string `json:"mentions"`
}

// A Line is a row of the timeline.
type Line struct {
	When    string   `json:"when"`
	Summary string   `json:"summary"`
	Notes   []string `json:"notes,omitempty"`
	// Section is the heading of a line that is not real.
	Section string `json:"section,omitempty"`
	// Folded is set if the line is to be shown only when it is asked for.
	Folded  bool     `json:"folded,omitempty"`
	Sources []Source `json:"sources"`

	Status       document.Status `json:"status"`
	Worth        document.Worth  `json:"worth"`
	AttributedTo string          `json:"attributedTo,omitempty"`
	// Names are those that it speaks of, each spelled one way in all the documents.
	Names []string `json:"names,omitempty"`
	// First and Last are the days between which it starts, where they are known.
	First string `json:"first,omitempty"`
	Last  string `json:"last,omitempty"`
	// Time is the id of the time that dates it, if its event has a line for each of several.
	Time   string `json:"time,omitempty"`
	Group  string `json:"group,omitempty"`
	Pinned bool   `json:"pinned,omitempty"`

	// Mark is set by [View.Draw] from the fields below, for the lines that are real.
	Mark   *Mark         `json:"mark,omitempty"`
	Bounds document.When `json:"-"`
	Until  document.When `json:"-"`
}

// A Source is an event that a line tells of.
type Source struct {
	Document int    `json:"document"`
	Event    string `json:"event"`
	Place    string `json:"place"`
	Key      string `json:"key"` // by which the page asks for its line
}

// A Mark says where a line's start lies, in fractions of the axis.
type Mark struct {
	Shape Shape   `json:"shape"`
	From  float64 `json:"from"`
	To    float64 `json:"to"`
	// At is where the line's place in the order puts it.
	At float64 `json:"at"`
	// Until is where the event ends, if the text says so.
	Until float64 `json:"until,omitempty"`
}

// A Shape says which ends of a Mark are known. Neighbours supply the others.
type Shape string

// The shapes of a mark.
const (
	Within  Shape = "within"
	Before  Shape = "before"
	After   Shape = "after"
	Between Shape = "between"
)

// An Axis labels the scale, in fractions of its length.
type Axis struct {
	Ticks []Tick `json:"ticks"`
	// Breaks are where time is left out and the scale changes.
	Breaks []float64 `json:"breaks"`
	// Written is the date of writing, if there is one and it is in range.
	Written *float64 `json:"written,omitempty"`
}

// A Tick is a round date. Context is what its label leaves out, such as the year.
type Tick struct {
	At      float64 `json:"at"`
	Label   string  `json:"label"`
	Context string  `json:"context"`
}
