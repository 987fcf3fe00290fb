package document

import (
	"strings"

	"thence/internal/ansi"
)

// A Line is one happening, as a chronology tells it.
type Line struct {
	When When
	// Until is when it ends, if the text says so and When does not.
	Until When
	// Starts has the bounds of When, which Earliest and Latest spell as an Event's do.
	Starts           Window
	Earliest, Latest string
	// Offset is the event's. If there is no date, When has its label and no bounds.
	Offset Offset
	// Inferred says that the date comes from the context, and is not stated with the event.
	Inferred bool
	// Guessed says that the line's place in the order is only a guess: it has
	// no date, and no relation ties it to the line before or after.
	Guessed bool

	Summary      string
	Status       Status
	Worth        Worth
	AttributedTo string

	// Sources are where it is told: one place, or more in a merged chronology.
	Sources []Source
	// Conflicts are what the Sources of a merged line disagree on.
	Conflicts []Conflict
}

// SetStarts sets Starts and its spelling.
func (l *Line) SetStarts(w Window) {
	l.Starts, l.Earliest, l.Latest = w, w.Earliest.ISO(), w.Latest.ISO()
}

// A Conflict is a point on which sources cannot all be right.
type Conflict struct {
	Kind     ConflictKind
	Accounts []Account // two or more
}

// A ConflictKind says what a Conflict is about.
type ConflictKind string

// The kinds of conflict.
const (
	DateConflict  ConflictKind = "date"
	OrderConflict ConflictKind = "order" // against another line
)

// An Account is one side of a Conflict.
type Account struct {
	Says    string // "2024-03-05", or "before “Jones rang the police”"
	Sources []int  // indexes in the line's
}

// IsReal reports whether the event has happened, is happening or is to come.
func (l Line) IsReal() bool { return l.Status != Negated && l.Status != Hypothetical }

// A Source is the place in a document that tells of a line's event.
type Source struct {
	Document string // its ID
	Index    int    // of the document, among those that were merged
	Event    Event
	// Characters is the event's span in Unicode code points, as JSON and CSV count.
	Characters Span
	Place
	Sentence string // on one line, and cut down if it is very long
	// Author and Date say who wrote the sentence and when, in ISO 8601, as far as that is known.
	Author, Date string
}

// QuoteMargin is the margin of the sentences that lines and answers quote.
const QuoteMargin = 400

// Quote returns the words of a sentence on one line. It keeps at most margin
// bytes on each side of where a given part of it starts.
func (d *Document) Quote(sentence, around Span, margin int) string {
	start, end := max(sentence.Start, around.Start-margin), min(sentence.End, around.Start+margin)
	if start >= end {
		return ""
	}
	quote := strings.ToValidUTF8(ansi.Strip(d.Text[start:end]), "")
	if start > sentence.Start {
		quote = "…" + quote
	}
	if end < sentence.End {
		quote += "…"
	}
	return strings.Clone(strings.Join(strings.Fields(quote), " "))
}
