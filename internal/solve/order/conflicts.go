package order

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"time"

	"thence/document"
	"thence/internal/read/anchor"
	"thence/internal/read/timex"
)

// maxConflicts bounds the warnings of one document.
const maxConflicts = 100

// A critic warns where a text contradicts itself. A false alarm wastes a
// reader's time, so it compares only what the text states outright.
type critic struct {
	*dating
	stated map[int]anchor.Tie // the finest date that the text gives each event
	count  int
}

func (d *dating) warnOfConflicts() {
	c := &critic{dating: d, stated: map[int]anchor.Tie{}}
	width := func(t anchor.Tie) instant { return d.times.times[t.Time].hi.at - d.times.times[t.Time].lo.at }
	for _, t := range d.found.Ties {
		m := d.momentOf(t)
		if t.Time == anchor.Writing || t.Confidence < anchor.Stated || t.Kind != anchor.During && t.Kind != anchor.Begins || !m.known || m.guessed ||
			!isSpelledOut(d.doc.Times[t.Time]) || !anchor.Real(d.doc.Events[t.Event]) || d.groups[t.Event].pinned {
			continue
		}
		if other, ok := c.stated[t.Event]; !ok || width(t) < width(other) {
			c.stated[t.Event] = t
		}
	}
	for _, pair := range d.found.Clashes {
		c.checkClash(pair[0], pair[1])
	}
	orders := map[[2]*group]anchor.Link{}
	for _, l := range d.found.Links {
		if l.Confidence >= anchor.Stated && anchor.Real(d.doc.Events[l.First]) && anchor.Real(d.doc.Events[l.Second]) {
			c.checkLink(l, orders)
		}
	}
	for _, end := range d.found.Ends {
		c.checkEnd(end)
	}
}

// isSpelledOut tells "3 May" from "Tuesday" and "last year", whose values are
// more often misread than miswritten.
func isSpelledOut(t document.Time) bool { return strings.ContainsAny(t.Text, "0123456789") }

func (c *critic) warn(code string, span document.Span, format string, args ...any) {
	if c.count++; c.count <= maxConflicts {
		c.doc.Warnings = append(c.doc.Warnings, document.Warning{Code: code, Span: span, Message: fmt.Sprintf(format, args...)})
	}
}

// dateOf returns the stated date of an event, or of another mention of it.
func (c *critic) dateOf(event int) (window, anchor.Tie, bool) {
	t, ok := c.stated[event]
	for _, mate := range c.groups[event].events[:min(len(c.groups[event].events), maxEnds)] {
		if id := c.doc.Events[event].SameAs; !ok && id != "" && (c.doc.Events[mate].ID == id || c.doc.Events[mate].SameAs == id) {
			t, ok = c.stated[mate]
		}
	}
	if !ok {
		return always, t, false
	}
	return c.times.times[t.Time].window, t, true
}

func (c *critic) words(t anchor.Tie) document.Span {
	return c.doc.Events[t.Event].Cover(c.doc.Times[t.Time].Span)
}

func (c *critic) spell(t anchor.Tie) string {
	return quoted(c.doc.Events[t.Event].Text) + " is dated " + quotedTime(c.doc.Times[t.Time])
}

func (c *critic) checkClash(earlier, again int) {
	first, a, okFirst := c.dateOf(earlier)
	later, b, okLater := c.dateOf(again)
	if okFirst && okLater && first.intersect(later).empty() {
		c.warn("conflicting_dates", c.words(b), "the text seems to give one event two dates: %s, and %s", c.spell(a), c.spell(b))
	}
}

func (c *critic) checkLink(l anchor.Link, orders map[[2]*group]anchor.Link) {
	first, a, okFirst := c.dateOf(l.First)
	second, b, okSecond := c.dateOf(l.Second)
	period, hasGap := timex.ParseDuration(l.Gap)
	x, y := c.groups[l.First], c.groups[l.Second]
	opposite, isOpposed := orders[[2]*group{y, x}]
	switch dated := okFirst && okSecond; {
	case dated && second.precedes(first):
		c.warn("conflicting_order", l.Words, "the text says %s, but %s and %s", quotedSpan(c.doc, l.Words), c.spell(a), c.spell(b))
	case dated && hasGap && c.statedEndOf(l.First) < 0 && misses(shifted(first, period, 1), second, period):
		c.warn("conflicting_dates", l.Words, "the text says %s, but %s and %s", quotedSpan(c.doc, l.Words), c.spell(a), c.spell(b))
	case isOpposed && x != y && l.Ended && opposite.Ended && !x.pinned && !y.pinned:
		c.warn("conflicting_order", l.Words, "the text says both %s and %s", quotedSpan(c.doc, opposite.Words), quotedSpan(c.doc, l.Words))
	}
	orders[[2]*group{x, y}] = l
}

func (c *critic) statedEndOf(event int) int {
	_, i := c.endOf(event, c.firmStart)
	return i
}

// misses reports whether two windows lie further apart than the rounding of a
// period explains: nine days may be "a week".
func misses(a, b window, period timex.Period) bool {
	lengths := map[timex.Unit]instant{timex.Second: 60, timex.Minute: 300, timex.Hour: 3600, timex.Day: day, timex.Week: 7 * day, timex.Month: 31 * day, timex.Year: 366 * day}
	whole := period.AddTo(time.Unix(0, 0).UTC(), 1).Unix()
	slack := max(lengths[period.Finest], whole/5)
	return a.hi.at+slack < b.lo.at || b.hi.at+slack < a.lo.at
}

func (c *critic) checkEnd(end anchor.End) {
	start, t, ok := c.dateOf(end.Event)
	if !ok || end.Kind != anchor.AtTime || end.Confidence < anchor.Stated || !isSpelledOut(c.doc.Times[end.By]) {
		return
	}
	// A clock time that reads earlier is on the next day.
	if m := c.times.times[end.By]; m.known && !m.guessed && !m.lo.clock && m.precedes(start) {
		c.warn("conflicting_dates", end.Words, "the text ends an event before it starts: %s, and lasts until %s", c.spell(t), quotedTime(c.doc.Times[end.By]))
	}
}

var weekdayWord = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\b(mon|tue|wed|thu|fri|sat|sun)(?:day|s|sday|nesday|r|rs|rsday|urday)?\b`)
})

// warnOfWeekdays checks each date that is written with its weekday and its year.
func warnOfWeekdays(doc *document.Document) {
	count := 0
	for _, t := range doc.Times {
		value, _, _ := strings.Cut(t.Value, "T")
		if len(value) != len(time.DateOnly) || len(t.Text) <= len(value) || !strings.Contains(t.Text, value[:4]) {
			continue
		}
		date, err := time.Parse(time.DateOnly, value)
		named := weekdayWord().FindAllStringSubmatch(t.Text, 2)
		// Before 1753 an English text may follow the Julian calendar.
		if err != nil || len(named) != 1 || date.Year() < 1753 || strings.EqualFold(named[0][1], date.Weekday().String()[:3]) {
			continue
		}
		if count++; count <= maxConflicts {
			doc.Warnings = append(doc.Warnings, document.Warning{
				Code: "wrong_weekday", Span: t.Span,
				Message: fmt.Sprintf("the text says %s, but %s is a %s; the date was used, not the weekday", quoted(t.Text), value, date.Weekday()),
			})
		}
	}
}
