package entry

import (
	"slices"

	"thence/document"
	"thence/internal/read/anchor"
	"thence/internal/read/timex"
)

// dateEntry ties an entry to the clock time in its stamp, if the text has one.
func dateEntry(doc *document.Document, b *document.Block, words document.Span, tie *anchor.Tie) {
	times, first := timesIn(doc, document.Span{Start: b.Start, End: words.Start})
	if i := slices.IndexFunc(times, func(t document.Time) bool { return t.Type == document.TimeOfDay }); i >= 0 {
		tie.Time, tie.Value = first+i, ""
		if _, known := timex.Bounds(times[i].Value); known {
			b.Date = times[i].Value
		}
	}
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
	written, hasBegun := written.Reading().Widened(timex.Day), false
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
