// Package anchor reads what a text's grammar and layout say about time: which
// date governs an event, and which events a connective puts in order.
//
// Parses have errors, so everything here is evidence with a confidence.
// Package order weighs it.
package anchor

import (
	"thence/document"
	"thence/internal/read/timex"
)

// Confidences of evidence, by how directly the text gives it.
const (
	Stated    = 0.95 // the words are joined in the parse, or by a timestamp
	Implied   = 0.85 // a step away in the parse, or under a heading
	Firm      = 0.8  // from which evidence is reported; below it, evidence only guides the order
	Plausible = 0.75 // one repair away from the parse
	Hinted    = 0.6  // better than nothing as a place on the timeline
)

// A Kind says how the start of an event lies against a time.
type Kind int

// The kinds of tie.
const (
	During    Kind = iota // "on Monday"
	Begins                // "from Monday": it starts then and may go on
	NotBefore             // "has been arrested twice since Monday"
	NotAfter              // "by Monday", "until Monday"
	Before                // "before Monday"
	After                 // "after Monday"
	Opens                 // "all Monday": it starts when Monday does
)

// A Source says what joins an event to a time.
type Source uint8

// The sources of a tie.
const (
	FromGrammar Source = iota
	FromLine           // the time opens the event's line
	FromHeading
	FromModel   // the network reads so from the event's own sentence
	FromContext // the network infers it from another
)

// Writing is the Time of a tie to the date of writing.
const Writing = -1

// A Tie joins an event to a time. Both are indexes into the document.
type Tie struct {
	Event, Time int
	Kind        Kind
	Near        bool       // "shortly before", "just after"
	Grain       timex.Unit // to which the time is widened, if any
	Value       string     // with Writing: when the event's own message or entry was written, if that is meant
	Source      Source
	Confidence  float64
}

// A Link says that the event First starts before the event Second.
type Link struct {
	First, Second int
	Ended         bool   // First is also over by then
	Within        bool   // or is not: "during the war"
	Sudden        bool   // First is soon over, so what lies within it shares its date
	Gap           string // how long before, as a TIMEX3 duration, if the text says
	Confidence    float64
	Words         document.Span // that say so
}

// A Leaning is the log odds that the event First starts before the event Second.
// It sways the order, and is never reported.
type Leaning struct {
	First, Second int
	Odds          float64
}

// Evidence is everything found in one document.
type Evidence struct {
	Ties []Tie
	// Again are the further dates of events that happened more than once.
	Again    []Tie
	Leanings []Leaning
	Links    []Link
	Ends     []End
	// Written holds when the words of an event were written, if not on the document's date.
	Written map[int]string
	Counts  []Count
	// CountPhrases are the words of each count, which a line has whole or not at all.
	CountPhrases []document.Span
	// Clashes are pairs of events that read as one, but for their dates.
	Clashes [][2]int
	// Together are pairs of events that start at once: "the marriage lasted".
	Together [][2]int
	// Counted says of each event whether the text moves it from the date of what surrounds it: "two days later".
	Counted []bool
	Outline Outline
}

// A Referent returns the index of the event that a word such as "blaze" means,
// or -1. It may be nil.
type Referent func(word document.Span) int

// Find returns the evidence in doc, whose parsed sentences are given.
func Find(doc *document.Document, referent Referent) Evidence {
	sentences := doc.Sentences
	if len(sentences) == 0 || len(doc.Events) == 0 {
		return Evidence{}
	}
	r := newReader(doc, sentences, referent)
	r.readConnectives()
	stamps := r.findStamps()
	r.readTimes()
	r.readLengths()
	r.readLayout(stamps)
	r.readWeekdays()

	sortEnds(r.ends)
	found := Evidence{Again: r.again, Links: r.links, Ends: r.ends, Together: r.together, Outline: r.outline()}
	found.Counts, found.CountPhrases = r.readCounts()
	for _, ties := range r.ties {
		found.Ties = append(found.Ties, ties...)
	}
	for e := range r.events {
		found.Counted = append(found.Counted, r.shifts[e] != unshifted)
	}
	return found
}

// Real reports whether the text presents the event as a fact, past or to come.
// Only such events may lend their dates to others.
func Real(e document.Event) bool {
	return e.Status != document.Negated && e.Status != document.Hypothetical
}
