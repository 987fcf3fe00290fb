package document

import "cmp"

// An Event is a mention of something that happens or holds.
type Event struct {
	ID string // "e1", "e2", ...
	Span
	Text    string
	Summary string // who did what to whom, in the text's own words
	Class   EventClass
	Status  Status
	// Worth is set on the one mention of a happening that its line tells.
	Worth Worth

	// AttributedTo names who said so, if the text reports it as a claim.
	AttributedTo string
	// SameAs is the id of an earlier mention of the same event, if any.
	SameAs string

	// Starts bounds the event's start, and Ends its end where the text speaks of that.
	Starts, Ends Window
	// Earliest and Latest spell Starts, as full ISO 8601 dates or date-times. Each
	// is empty where nothing bounds it. EndEarliest and EndLatest spell Ends.
	Earliest, Latest       string
	EndEarliest, EndLatest string
	// Offset places its start against another event, where the text counts from one.
	Offset Offset
	// Inferred says that its date comes from the context, and is not stated with it.
	Inferred bool

	Pinned Pinned

	// Reasons say why the event is where it is, if they were asked for.
	Reasons []Reason
}

// First returns the id of the event's first mention, which all its mentions share.
func (e Event) First() string { return cmp.Or(e.SameAs, e.ID) }

// SetStarts sets Starts and its spelling.
func (e *Event) SetStarts(w Window) {
	e.Starts, e.Earliest, e.Latest = w, w.Earliest.ISO(), w.Latest.ISO()
}

// SetEnds sets Ends and its spelling.
func (e *Event) SetEnds(w Window) {
	e.Ends, e.EndEarliest, e.EndLatest = w, w.Earliest.ISO(), w.Latest.ISO()
}

// An EventClass is the class attribute of a TimeML EVENT.
type EventClass string

// The TimeML event classes.
const (
	Occurrence        EventClass = "OCCURRENCE"
	Reporting         EventClass = "REPORTING"
	Perception        EventClass = "PERCEPTION"
	Aspectual         EventClass = "ASPECTUAL"
	IntensionalAction EventClass = "I_ACTION"
	IntensionalState  EventClass = "I_STATE"
	State             EventClass = "STATE"
)

// A Status says whether an event took place, as of the date of writing.
type Status string

// The statuses of an event.
const (
	Happened     Status = "happened"
	Ongoing      Status = "ongoing"
	Future       Status = "future"
	Negated      Status = "negated"
	Hypothetical Status = "hypothetical"
)

// A Worth says how much a chronology needs a happening.
type Worth string

// The worths, from the greatest. An event with none has no line.
const (
	Key     Worth = "key"     // a chronology must have it
	Notable Worth = "notable" // shown by default
	Minor   Worth = "minor"   // shown only when all are asked for
)
