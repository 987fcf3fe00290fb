package timex

import (
	"time"

	"thence/document"
	"thence/internal/calendar"
)

// A logbook is the day of a list of clock times, which dates in passing leave alone.
type logbook struct {
	day     moment // the last stamp, or the title's date before any
	open    bool   // day holds for the next stamp
	title   moment // the date in the latest title, if it is known
	heading moment // the last stamp in a heading, which a log that is pasted below it leaves alone
	stamped bool   // a stamp has come since that title
	lineEnd int    // the token after the last stamp's line
}

const (
	bullets list = "#|*|=|[|(|-|•|_|>|+"
	// titleTokens is how far a title may run on each side of its date.
	titleTokens = 14
)

// isStamp reports whether e is a clock time that opens a line, as in a log.
func (r *resolver) isStamp(e expression) bool {
	return e.point.clock.grain != noUnit && (r.parser.opensLine(e.first) && !r.parser.follows(e.first, "at|from|to|until|between|and") || r.blockOf(e).Kind == document.Entry && !r.inEntry(e))
}

// inEntry reports whether e lies on the line of a stamp, after it.
func (r *resolver) inEntry(e expression) bool { return e.first < r.thread.log.lineEnd }

// isTitled reports whether e lies in a heading, or in a first line
// that is words and no sentence: "Outage of 4 June".
func (r *resolver) isTitled(e expression) bool {
	p, first, end := r.parser, e.first, e.end
	for first > e.first-titleTokens && !p.token(first).newLine {
		first--
	}
	for end < min(len(p.tokens), e.end+titleTokens) && !p.token(end).newLine {
		end++
	}
	if !p.token(first).newLine || !p.token(end).newLine {
		return false
	}
	wrapped := p.token(end).kind == letters && !p.token(end).capital
	return p.token(first).text == "#" || r.blockOf(e).Kind == document.Heading || first == 0 && e.first > 0 && !wrapped && !p.follows(end, ".") && p.match(first, dateLabels) == first
}

// namesTitleDay reports whether e is a bare weekday, told in the past, that the
// title's date falls on. The text is about that day.
func (r *resolver) namesTitleDay(e expression) bool {
	pt, title := e.point, r.thread.log.title
	return pt.open() && pt.slot() == Week && title.dated(Day) && calendar.Weekday(title.t) == pt.weekday &&
		!r.narrative && title.t.Before(r.written.t) && r.tenseOf(e) == past
}

// noteStamp starts an entry at m.
func (r *resolver) noteStamp(e expression, m moment) {
	p, log := r.parser, &r.thread.log
	log.day, log.open, log.stamped, log.lineEnd = m, true, true, e.end
	entry := r.blockOf(e)
	if entry.Kind == document.Heading {
		log.heading = m
	}
	for log.lineEnd < len(p.tokens) && (!p.token(log.lineEnd).newLine || entry.Kind == document.Entry && p.token(log.lineEnd).Start < entry.End) {
		log.lineEnd++
	}
}

// noteDay lets a day on the story's main line date the stamps that follow. Only
// one that introduces them, or stands on its own, overrules a title.
func (r *resolver) noteDay(e expression, m moment) {
	p, log := r.parser, &r.thread.log
	_, heads := r.headingReach(e)
	switch {
	case r.inEntry(e):
	case r.isTitled(e):
		*log = logbook{day: m, open: true, title: m.date(), heading: unknownMoment}
	case log.stamped, heads, p.token(e.end).text == ":":
		if log.open = false; heads && !r.isStamp(e) || r.opensClause(e) && p.follows(e.first, "on") {
			log.heading = unknownMoment
		}
	}
}

// entryTime places the bare clock time of a stamp, or of the words after one.
func (r *resolver) entryTime(e expression) (reading, bool) {
	pt, day, open := *e.point, r.thread.log.day, r.thread.log.open
	if above := r.thread.log.heading; above.dated(Day) && r.blockOf(e).Kind == document.Heading {
		day, open = above, true
	}
	inside := r.inEntry(e) && (r.thread.sentence != r.sentenceOf(e) || r.thread.local.timed())
	if !open || pt.clock.grain == noUnit || !r.isStamp(e) && !inside {
		return reading{}, false
	}
	if day.clock.grain != noUnit {
		pt.clock = pt.clock.during(pt.dayPart).after(day.clock)
		recalled := inside && r.tenseOf(e).isPast()
		switch ahead := pt.clock.reading() - day.clock.reading(); {
		case ahead < -12*time.Hour && !recalled: // the log has passed midnight
			day.t = day.t.AddDate(0, 0, 1)
		case ahead > 12*time.Hour && recalled:
			day.t = day.t.AddDate(0, 0, -1)
		}
	}
	return place(pt, day), true
}
