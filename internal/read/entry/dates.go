package entry

import (
	"slices"

	"thence/document"
	"thence/internal/read/anchor"
	"thence/internal/read/timex"
)

// asWritten is the log odds of an order that the layout gives.
const asWritten = 8

// Date overrules what has been found to date the events of doc, which Describe has had.
func (lines Lines) Date(doc *document.Document, found *anchor.Evidence) {
	keepToMessages(doc, found)
	var ties []anchor.Tie
	isLead, previous := map[int]bool{}, -1
	sendings := map[string]int{} // the leads of messages, by their dates
	for _, l := range lines {
		b := doc.Blocks[l.block]
		lead, end := eventsIn(doc, l.lead)
		if lead == end {
			continue
		}
		isLead[lead] = true
		tie := anchor.Tie{Event: lead, Time: anchor.Writing, Value: b.Date, Source: anchor.FromLine, Confidence: anchor.Stated}
		if t, ok := l.stamp(doc); ok {
			tie.Time, tie.Value = t, ""
		}
		if tie.Time != anchor.Writing || tie.Value != "" {
			ties = append(ties, tie)
		}
		if b.Kind == document.Message {
			sendings[b.Date] = lead
			continue
		}
		if previous >= 0 { // Entries with one stamp stay as they are written.
			found.Leanings = append(found.Leanings, anchor.Leaning{First: previous, Second: lead, Odds: asWritten})
		}
		previous = lead
	}
	isOverruled := func(t anchor.Tie) bool { return isLead[t.Event] }
	found.Ties = append(slices.DeleteFunc(found.Ties, isOverruled), ties...)
	found.Again = slices.DeleteFunc(found.Again, isOverruled)
	found.Clashes = slices.DeleteFunc(found.Clashes, func(pair [2]int) bool { return isLead[pair[0]] && isLead[pair[1]] })
	tellBeforeSending(doc, found, sendings)
	letLogsRunOn(doc, found)
}

// stamp returns the index of the clock time that opens an entry, if the text has one.
func (l line) stamp(doc *document.Document) (int, bool) {
	times, first := timesIn(doc, document.Span{Start: doc.Blocks[l.block].Start, End: l.words.Start})
	i := slices.IndexFunc(times, func(t document.Time) bool { return t.Type == document.TimeOfDay })
	return first + i, i >= 0
}

// isMail reports whether a block is the head of a message or a part of its body.
func isMail(b document.Block) bool { return b.Kind != document.Entry && (b.Date != "" || b.Quoted) }

// keepToMessages lets nothing date an event but its own message. What was taken
// to be the day of writing becomes the day of that message.
func keepToMessages(doc *document.Document, found *anchor.Evidence) {
	found.Written = map[int]string{}
	isTied := map[int]bool{}
	kept := found.Ties[:0]
	for _, t := range found.Ties {
		own := doc.BlockAt(doc.Events[t.Event].Start)
		source := own
		if t.Time != anchor.Writing {
			source = doc.BlockAt(doc.Times[t.Time].Start)
		}
		isOwn := source.Date == own.Date && source.Quoted == own.Quoted
		switch {
		case !isMail(own) && !isMail(source), own.Kind == document.Entry || source.Kind == document.Entry:
		case !isOwn || source.Kind == document.Furniture, t.Time == anchor.Writing && own.Date == "":
			continue
		case t.Time == anchor.Writing || source.Kind == document.Message:
			t.Time, t.Value, t.Grain, t.Source = anchor.Writing, own.Date, max(t.Grain, timex.Day), anchor.FromContext
			if t.Kind == anchor.Before || t.Kind == anchor.After { // It may be earlier or later on that very day.
				continue
			}
		}
		kept, isTied[t.Event] = append(kept, t), isTied[t.Event] || t.Kind <= anchor.Begins
	}
	found.Ties = kept
	for e, event := range doc.Events {
		b := doc.BlockAt(event.Start)
		if !isMail(b) || b.Date == "" {
			continue
		}
		if found.Written[e] = b.Date; !isTied[e] { // For want of a date, it stands by its message.
			found.Ties = append(found.Ties, anchor.Tie{
				Event: e, Time: anchor.Writing, Value: b.Date, Grain: timex.Day, Source: anchor.FromContext, Confidence: anchor.Hinted,
			})
		}
	}
}

// tellBeforeSending puts what a message reports before the message, and what it plans after.
func tellBeforeSending(doc *document.Document, found *anchor.Evidence, sendings map[string]int) {
	for e, event := range doc.Events {
		switch sending, ok := sendings[found.Written[e]]; {
		case !ok || sending == e || found.Written[e] == "" || !anchor.Real(event):
		case event.Status == document.Future:
			found.Leanings = append(found.Leanings, anchor.Leaning{First: sending, Second: e, Odds: asWritten})
		default:
			found.Leanings = append(found.Leanings, anchor.Leaning{First: e, Second: sending, Odds: asWritten})
		}
	}
}

// letLogsRunOn keeps the entries of a log that goes on past the document's date
// from being taken for plans. A log that only starts after it is a timetable.
func letLogsRunOn(doc *document.Document, found *anchor.Evidence) {
	written, known := timex.Bounds(doc.Date)
	written, hasBegun := timex.Day.Widen(written.Reading()), false
	for _, b := range doc.Blocks {
		stamp, ok := timex.Bounds(b.Date)
		if !known || !ok || b.Kind != document.Entry {
			continue
		}
		if hasBegun = hasBegun || stamp.Reading().Start.Before(written.End); hasBegun && !stamp.Reading().Start.Before(written.Start) {
			for e, end := eventsIn(doc, b.Span); e < end; e++ {
				found.Written[e] = b.Date[:len("2006-01-02")]
			}
		}
	}
}
