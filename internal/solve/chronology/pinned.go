package chronology

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"thence/document"
	"thence/internal/read/timex"
)

// AddedSource is what a line that no text has cites in the place of a document.
const AddedSource = "added by hand"

// Reword gives an event the words, status, worth and source that a pin has.
func Reword(e *document.Event, pin document.Pin) {
	if pin.Summary != "" {
		e.Summary, e.Pinned.Summary = strings.Join(strings.Fields(pin.Summary), " "), true
	}
	if pin.Status != "" {
		e.Status, e.Pinned.Status = pin.Status, true
	}
	if pin.Worth != "" {
		e.Worth, e.Pinned.Worth = pin.Worth, true
	}
	if pin.AttributedTo != nil {
		e.AttributedTo, e.Pinned.AttributedTo = strings.TrimSpace(*pin.AttributedTo), true
	}
}

// Redate gives an event exactly the bounds of its pinned date, if it has one. The
// text may suggest a day, but who pins a month means the line to say that month.
func Redate(e *document.Event) {
	if interval, known := timex.Bounds(e.Pinned.Date); known {
		e.SetStarts(interval.Window())
		e.Inferred = false
	}
}

// Add gives a finished document the event and the line of a pin that has no
// place in the text. Its date must be a TIMEX3 value. Without one, it comes last.
// It has happened unless the pin says otherwise, since doc's date of writing has nothing to do with it.
func Add(doc *document.Document, pin document.Pin) {
	e := document.Event{
		ID: "e" + strconv.Itoa(len(doc.Events)+1), Span: document.Span{Start: len(doc.Text), End: len(doc.Text)},
		Class: document.Occurrence, Status: document.Happened, Worth: document.Key,
		Pinned: document.Pinned{Date: pin.Date, Group: pin.Group, Added: true},
	}
	Redate(&e)
	Reword(&e, pin)
	line, end := newLine(doc, e), len([]rune(doc.Text))
	line.Sources = []document.Source{{Document: AddedSource, Event: e, Characters: document.Span{Start: end, End: end}}}

	isLater := func(w document.When) bool { return line.When.IsBounded() && w.From.After(line.When.Start) }
	at := slices.IndexFunc(doc.Lines, func(l document.Line) bool {
		return section(l) > section(line) || section(l) == section(line) && isLater(l.When)
	})
	events := doc.EventsByID()
	rank := slices.IndexFunc(doc.Timeline, func(group []string) bool {
		return isLater(events[group[0]].Starts.When())
	})
	doc.Events, doc.Lines, doc.Timeline = append(doc.Events, e), insertOrAppend(doc.Lines, at, line), insertOrAppend(doc.Timeline, rank, []string{e.ID})
}

func insertOrAppend[T any](list []T, at int, item T) []T {
	if at < 0 {
		return append(list, item)
	}
	return slices.Insert(list, at, item)
}

// groupOf returns the group that pins have given to a line, if any.
func groupOf(l document.Line) (group string) {
	for _, s := range l.Sources {
		group = cmp.Or(group, s.Event.Pinned.Group)
	}
	return group
}

// obeyPins lets what a pin says of any source of a merged line overrule the others.
func obeyPins(l *document.Line) {
	for _, s := range l.Sources {
		e := s.Event
		if e.Pinned.Summary {
			l.Summary = e.Summary
		}
		if e.Pinned.Status {
			l.Status = e.Status
		}
		if e.Pinned.Worth {
			l.Worth = e.Worth
		}
		if e.Pinned.AttributedTo {
			l.AttributedTo = e.AttributedTo
		}
		if e.Pinned.Date != "" {
			l.SetStarts(e.Starts)
			l.When, l.Inferred = e.Starts.When(), false
		}
	}
}
