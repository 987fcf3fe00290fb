package timex

import (
	"slices"
	"strings"
	"time"

	"thence/document"
)

// resolveTimeOfDay finds the day of a bare "14:05" or "in the evening".
func (r *resolver) resolveTimeOfDay(e expression, later []expression) reading {
	if day, ok := r.dayNamedAfter(e, later); ok {
		return place(*e.point, day)
	}
	if out, ok := r.entryTime(e); ok {
		return out
	}
	pt := *e.point
	told, written := r.storyTime(e, Day), r.writingTime(e)
	if told.precision() > Day && len(later) > 0 && later[0].point != nil && later[0].point.grain() == Day && r.sentenceOf(later[0]) == r.sentenceOf(e) {
		told = r.resolve(later[0], nil).date()
	}
	if told.precision() > Day && r.thread.sentence != r.sentenceOf(e) {
		told = r.standingDay(e, told)
	}
	if r.returnsToLead(e, told) {
		return place(pt, r.thread.lead)
	}
	stale := told.dated(Day) && written.dated(Day) && told.t.Before(written.t) && r.thread.sentence != r.sentenceOf(e) &&
		r.tenseOf(e) == future && r.saysWill(e)
	if pt.clock.grain != noUnit && written.clock.hour >= 17 && !pt.clock.twelve && pt.clock.hour < 12 && (told.precision() > Day || told.t.Equal(written.t)) &&
		r.tenseOf(e) == future && r.saysWill(e) { // Written in the evening, "I will leave at 7 am" is tomorrow.
		written.t = written.t.AddDate(0, 0, 1)
		return place(pt, written)
	}
	if stale || told.precision() > Day && when(told.known == nothing, !told.timed(), !r.narrative) {
		if pt.clock.hour == 24 && r.tenseOf(e).isPast() { // The midnight that ends the day of writing is yet to come.
			pt.clock.hour = 0
		}
		out := place(pt, written)
		out.undated = written.known == nothing
		return out
	}
	if told.clock.grain != noUnit && pt.clock.grain != noUnit {
		pt.clock = pt.clock.during(pt.dayPart).after(told.clock)
		// A log that runs from 23:50 to 00:10 has crossed midnight.
		if told.clock.reading()-pt.clock.reading() > 12*time.Hour && (r.isStamp(e) || pt.clock.hour < 7) && r.tenseOf(e) != pluperfect {
			told.t = told.t.AddDate(0, 0, 1)
		}
	} else if told.dayPart != "" && pt.dayPart == "" {
		if told.dayPart != "MO" {
			pt.clock = pt.clock.during(told.dayPart)
		}
		if (told.dayPart == "NI" || told.dayPart == "EV") && pt.clock.hour < 6 {
			told.t = told.t.AddDate(0, 0, 1)
		}
	}
	return place(pt, told)
}

// returnsToLead reports whether the clock time e is near the one that a report
// opens with, and comes some way after background that is told of an earlier day.
func (r *resolver) returnsToLead(e expression, told moment) bool {
	const near = 4 * time.Hour
	t, c := &r.thread, e.point.clock.during(e.point.dayPart)
	return t.lead.dated(Day) && c.grain != noUnit && (t.lead.clock.reading()-c.reading()).Abs() < near &&
		told.clock.grain == noUnit && (told.t.Before(t.lead.t) || told.precision() > Day) && t.sentence < r.sentenceOf(e)-1
}

// namesLead reports whether e is the day of what a report opens with: "the day of the accident".
func (r *resolver) namesLead(e expression) bool {
	noun := r.parser.match(e.end, "of the")
	return noun > e.end && r.thread.lead.dated(Day) && len(r.sentences) > 0 &&
		slices.ContainsFunc(r.sentences[r.thread.leadSentence], func(w document.Word) bool { return w.Text == r.parser.token(noun).text })
}

// standingDay returns the day for a clock time that comes after the story has
// wandered off to told, which is no day.
func (r *resolver) standingDay(e expression, told moment) moment {
	switch t := &r.thread; {
	case t.left.known != nothing:
		return t.left
	case t.log.title.known != nothing && r.tenseOf(e) != future && (!r.narrative || told.t.Year() == t.log.title.t.Year()):
		return t.log.title
	case r.isStamp(e) && t.day.known != nothing && !r.narrative:
		return t.day
	}
	return told
}

// after reads c as a time in a story whose clock last showed previous.
func (c clock) after(previous clock) clock {
	switch {
	case c.hour == 24 && previous.hour < 12:
		c.hour = 0
	case c.twelve && previous.meridiem && previous.hour >= 12 && c.hour%12+12 >= previous.hour:
		c = c.during("AF")
		c.meridiem = true
	}
	return c
}

// dayNamedAfter returns the day that follows the clock time e, past a gloss in
// brackets: "at 15:30 local time (1430 UTC) on Tuesday".
func (r *resolver) dayNamedAfter(e expression, later []expression) (moment, bool) {
	p, end := r.parser, e.end
	if p.token(end).text != "(" {
		return moment{}, false
	}
	for end < e.end+titleTokens && p.token(end).text != ")" {
		end++
	}
	end = max(p.match(end+1, ", on|on|,"), end+1)
	for _, day := range later[:min(len(later), maxMembers)] {
		if day.first == end && day.point != nil && day.point.grain() == Day && day.point.clock.grain == noUnit {
			return r.resolve(day, nil).date(), true
		}
	}
	return moment{}, false
}

// restatesClock reports whether the last of found only gives the one before it
// in another zone, which leaves the story's clock alone: "10:39 a.m. (1639 UTC)".
func (r *resolver) restatesClock(found []expression) bool {
	if len(found) < 2 {
		return false
	}
	stated, gloss := found[len(found)-2], found[len(found)-1]
	return stated.point != nil && stated.point.clock.grain != noUnit && gloss.point.clock.grain != noUnit &&
		gloss.first == stated.end+1 && r.parser.follows(gloss.first, "(")
}

// showsFullDay reports whether e is a time on a 24-hour clock, other than a program's stamp.
func showsFullDay(e expression) bool {
	if e.point == nil {
		return false
	}
	c := e.point.clock
	return c.grain == Minute && c.hour > 12 && c.hour < 24 && !c.meridiem
}

// meansAfternoon reports whether c, the clock of e, is after noon though nothing
// says so: "a call at 2:30" is not at night, unless the story is.
func (r *resolver) meansAfternoon(e expression, c clock) bool {
	told := r.thread.main
	atNight := told.dayPart == "NI" || told.dayPart == "MO" || told.clock.grain == Minute && (told.clock.hour < 6 || told.clock.hour > 20)
	if !c.twelve || c.hour > 5 || !r.afternoons || r.isStamp(e) || atNight && e.point.slot() == Day {
		return false
	}
	sentence, _ := r.wordOf(e)
	return !slices.ContainsFunc(sentence, func(w document.Word) bool {
		return list("night|overnight|morning|dawn|woke|awoke|awakened|asleep|bed").has(strings.ToLower(w.Text))
	})
}
