// Package document holds what Thence finds in a text: events, times, the
// relations between them, one timeline and its lines. Names follow TimeML.
//
// The package is the data and its JSON. Package thence makes documents.
package document

// A Span is the half-open range [Start, End) of bytes in a document's text.
type Span struct {
	Start, End int
}

// Overlaps reports whether s and other share a byte.
func (s Span) Overlaps(other Span) bool {
	return s.Start < other.End && other.Start < s.End
}

// Cover returns the smallest span that holds both s and other.
func (s Span) Cover(other Span) Span {
	return Span{min(s.Start, other.Start), max(s.End, other.End)}
}

// CreationTimeID is the id by which relations name a document's Date.
const CreationTimeID = "t0"

// A Document is a text and everything found in it. Each stage of the analysis
// adds one layer, in the order of the fields.
type Document struct {
	ID        string
	NumericID bool   // JSON spells ID as the number that it was
	File      string // that the text came from, if any

	Text  string
	Pages []int // the byte at which each page starts, if there are pages
	// Date is when the text was written, as an ISO 8601 date or date-time.
	// It is empty if unknown.
	Date string
	// DateOrder is "dmy" or "mdy" if one was given for dates such as 03/04/2020.
	DateOrder string

	Blocks    []Block    // the layout, if it is known
	Sentences []Sentence // the words, and their trees, which JSON leaves out

	Entities []Entity // the people, bodies and places that are named
	Events   []Event  // in text order
	Times    []Time   // in text order

	// Relations never contradict each other or the values of Times.
	// What follows by transitivity is left out.
	Relations []Relation
	// Links are the fewer relations that TimeML's guidelines ask for, which speak
	// of whole intervals. They include likely guesses, and never contradict each
	// other or the values of Times.
	Links []Relation
	// Timeline lists the id of every event once, in groups ordered by start.
	// It agrees with Relations and the dates, and guesses where they are silent.
	Timeline [][]string

	// Lines are the chronology, with a line for each event that has a Worth: the
	// real ones in order, then those that did not happen, then the hypothetical.
	Lines []Line

	// Answers has one answer for each question, if any were asked.
	Answers []Answer

	Warnings []Warning
}

// EventsByID returns the document's events by their ids.
func (d *Document) EventsByID() map[string]Event {
	events := make(map[string]Event, len(d.Events))
	for _, e := range d.Events {
		events[e.ID] = e
	}
	return events
}

// A Warning says why part of a result may be wrong or missing.
type Warning struct {
	Code    string // stable and fit for programs, such as "no_date"
	Message string
	Span    Span // zero if the warning is about the whole text
}
