package timex

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"thence/document"
)

// A Setting supplies what a typed date such as "20 August" or "Thursday" leaves open.
type Setting struct {
	Near    document.When // where the event or the time lies so far
	Written string        // the date of writing, if it is known
	Future  bool          // the event is still to come
	Order   DateOrder
}

// Parse reads a date that a person types, as a correction or a limit. It may say no
// more than a text would, if the setting has the rest. The result is a TIMEX3 value.
func (s Setting) Parse(typed string) (iso string, err error) {
	if iso, err = parsePeriod(typed, s.Order); err == nil {
		return iso, nil
	}
	p := newParser("on " + strings.TrimSpace(typed))
	p.at++
	e, ok := p.modifiedPoint()
	if !ok || p.at < len(p.tokens) || e.point.centuryless || e.point.ambiguous() && s.Order == DetectOrder || strings.Trim(typed, "0123456789 ") == "" {
		return "", err
	}
	var out reading
	if pt := e.point.inOrder(s.Order); pt.open() {
		out = s.complete(pt)
	} else {
		e.first, e.end = 1, p.at
		written := writtenMoment(s.Written)
		r := &resolver{parser: p, doc: &document.Document{}, written: written, thread: newThread()}
		out = r.resolve(e, nil)
	}
	if _, known := Bounds(out.String()); out.impossible {
		return "", fmt.Errorf("date %q is not in the calendar", typed)
	} else if !known {
		return "", fmt.Errorf("nothing says which %q is meant: write the whole date, as in 2024-09-12", typed)
	}
	return out.String(), nil
}

// complete takes the nearest such date to the one so far. If that is too vague
// to tell, it goes from the date of writing.
func (s Setting) complete(pt point) reading {
	const day = 24 * time.Hour
	written, side := writtenMoment(s.Written), when(s.Future, 1, -1)
	widest := map[Unit]time.Duration{Day: day, Week: 7 * day, Month: 31 * day}[pt.slot()]
	length := s.Near.End.Sub(s.Near.Start)
	if !s.Near.IsBounded() || length > cmp.Or(widest, longYear) {
		return choose(pt, written, leaning{side: side})
	}
	out := choose(pt, moment{t: s.Near.Start.Add(length / 2), grain: Day}.date(), leaning{})
	if written.dated(Day) && !out.contains(written) && out.t.Compare(written.t) == -side && s.Near.Start.Compare(written.t) != -side {
		return choose(pt, written, leaning{side: side})
	}
	return out
}

// ParseLength reads a duration that a person types, such as "3 weeks" or "P3W".
func ParseLength(typed string) (value string, ok bool) {
	if _, ok := ParseDuration(typed); ok {
		return typed, true
	}
	doc := document.Document{Text: "for " + strings.TrimSpace(typed)}
	if Annotate(&doc, nil, nil); len(doc.Times) != 1 || doc.Times[0].Type != document.Duration || doc.Times[0].End != len(doc.Text) {
		return "", false
	}
	_, ok = ParseDuration(doc.Times[0].Value)
	return doc.Times[0].Value, ok
}

// corrected returns the value that a person has given to e, if any.
func (r *resolver) corrected(e expression) (reading, bool) {
	if len(r.values) == 0 {
		return reading{}, false
	}
	value, ok := r.values[r.parser.span(e)]
	return reading{moment: writtenMoment(value)}, ok
}
