package anchor

import (
	"slices"
	"strings"

	"thence/document"
)

const (
	// weekReach is the most sentences between two weekdays that are taken to lie close together.
	weekReach = 6
	// maxWeekdays is how many earlier weekdays each is compared with, and how many events of each.
	maxWeekdays = 4
)

// A weekday is a mention of one that has no date.
type weekday struct {
	phrase
	day    int // counted from the Monday before the first of its run
	events []int
}

// readWeekdays orders events by weekdays that no date of writing resolves. A
// Tuesday is taken to be two days before the Thursday just told, not five after.
// That is only likely, so it gives links and no windows.
func (r *reader) readWeekdays() {
	events := make([][]int, len(r.times))
	for e, ties := range r.ties {
		for _, t := range ties {
			if t.Kind == During && t.Confidence >= Implied && len(events[t.Time]) < maxWeekdays && r.isPlainPast(e) {
				events[t.Time] = append(events[t.Time], e)
			}
		}
	}
	var run []weekday
	for t, p := range r.times {
		w := weekday{p, r.dayOfWeek(t), events[t]}
		if w.day == none || w.events == nil {
			if value := r.doc.Times[t].Value; !strings.HasPrefix(value, "XXXX-XX-XXT") && !strings.HasPrefix(value, "PT") {
				run = nil // the story may have moved on
			}
			continue
		}
		if len(run) > 0 {
			last := run[len(run)-1]
			step := ((w.day-last.day)%7+7+2)%7 - 2 // from two days back to four on
			if step == 4 || step < 0 && isInOrder(run) || r.words[w.head].sentence-r.words[last.head].sentence > weekReach {
				run = nil
			}
			w.day = last.day + step
		}
		for _, other := range run[max(0, len(run)-maxWeekdays):] {
			r.linkDays(other, w)
		}
		run = append(run, w)
	}
}

// isInOrder reports whether the story has gone from day to day for so long that
// an earlier weekday may well be next week's.
func isInOrder(run []weekday) bool {
	run = run[max(0, len(run)-3):]
	return len(run) == 3 && run[0].day < run[1].day && run[1].day < run[2].day
}

func (r *reader) linkDays(a, b weekday) {
	words := document.Span{Start: r.words[b.first].Start, End: r.words[b.end-1].End}
	if a.day > b.day {
		a, b = b, a
	}
	if a.day == b.day || b.day-a.day > 3 {
		return
	}
	for _, first := range a.events {
		for _, second := range b.events {
			if first != second {
				r.links = append(r.links, Link{First: first, Second: second, Confidence: Implied, Words: words})
			}
		}
	}
}

// isPlainPast reports whether an event is told in the story's own time. What is
// planned, or looked back on, lies on its own side of that whatever its weekday.
func (r *reader) isPlainPast(event int) bool {
	w := r.events[event]
	return r.doc.Events[event].Status == document.Happened && !r.isPastPerfect(w) && !oneOf(r.words[w].rel, "ccomp", "acl")
}

// dayOfWeek returns 0 for a Monday and 6 for a Sunday, if the time t has no
// date and no word that says which week is meant.
func (r *reader) dayOfWeek(t int) int {
	p, day := r.times[t], none
	if !strings.HasPrefix(r.doc.Times[t].Value, "XXXX-XX-XX") {
		return none
	}
	for _, w := range r.words[p.first:p.end] {
		if oneOf(w.lower, "last", "next", "previous", "preceding", "following", "coming", "week", "one", "a") {
			return none
		}
		day = max(day, slices.Index([]string{"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"}, w.lower))
	}
	return day
}
