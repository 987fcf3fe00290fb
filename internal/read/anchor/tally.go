package anchor

import (
	"strings"

	"thence/internal/read/timex"
)

// A tally is a count as it was written, with what has been found out about it.
type tally struct {
	timex.Count
	phrase
	preposition string
	landmark    int // the word that names its origin, or none
	origin      Origin
	follows     bool
	said        string // its label, if its origin has no name
	isBare      bool   // it is a day's number that names no origin
}

// periods returns how far from its origin a count may lead.
func (t tally) periods() (earliest, latest timex.Period) {
	d := t.Distance
	switch {
	case t.Kind == timex.Age: // One is 12 until the day before one is 13.
		if d.Most++; d.Least != float64(int(d.Least)) {
			d.Most -= 0.5
		}
		earliest, latest = d.Periods()
		earliest.Finest, latest.Finest = min(d.Unit, timex.Day), min(d.Unit, timex.Day)
		latest.Days -= countIf(d.Unit >= timex.Day)
		return earliest, latest
	case t.FromOne:
		d.Least, d.Most = d.Least-1, d.Most-1
	}
	if t.isLimit() {
		d.Least = 0
	}
	return d.Periods()
}

func (t tally) isLimit() bool { return t.preposition == "by" || t.preposition == "within" }

func (t tally) label() string {
	name, limit := t.origin.Name, ""
	if t.isLimit() {
		limit = t.preposition + " "
	}
	switch {
	case t.said != "":
		return limit + t.said
	case t.Kind == timex.Elapsed:
		return t.String() + " of " + name
	case t.Kind == timex.Age && t.Unit == timex.Year && !t.Rough:
		return "age " + t.Number()
	case t.Kind == timex.Age:
		return "age " + t.String()
	case t.Kind == timex.Numbered && (t.FromOne && name == timex.Admission || t.isBare):
		return limit + "day " + t.Number()
	case name == "":
		return ""
	case t.Kind == timex.Numbered && t.FromOne:
		return limit + "day " + t.Number() + " of " + strings.Replace(name, timex.Birth, "life", 1)
	case t.Kind == timex.Numbered:
		return limit + "day " + t.Number() + " after " + name
	case t.Most == 0:
		return "day of " + name
	case t.Back:
		return t.String() + " before " + name
	}
	return limit + t.String() + " after " + name
}
