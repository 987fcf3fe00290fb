package anchor

import (
	"slices"

	"thence/document"
)

// unmarkedLevel is that of a line which only looks like a heading. Any real one ends its section.
const unmarkedLevel = 99

// A section is what a heading, with or without a date, stands over.
type section struct {
	stamp
	level int
}

// readLayout dates the events that a stamp or a heading covers.
func (r *reader) readLayout(stamps []stamp) {
	var open []section
	var line stamp
	var last document.Block
	for s, own := range stamps {
		block := r.blockOf(r.sentences[s])
		isNew := block.Span != last.Span
		if r.opensLine(s) && (isNew || block.Kind != document.Entry) {
			line = stamp{}
		}
		if block.Kind == document.Message || block.Quoted != last.Quoted {
			open = nil
		}
		switch last = block; {
		case block.Kind == document.Message || block.Kind == document.Furniture:
		case own.heading || block.Kind == document.Heading && isNew:
			level := unmarkedLevel
			if block.Kind == document.Heading {
				level = block.Level
			}
			open = append(slices.DeleteFunc(open, func(outer section) bool { return outer.level >= level }), section{own, level})
			r.applyStamp(s, own, Implied)
		case own.times != nil:
			line = own
			if e := r.firstVerb(s); e != none {
				r.stampEvent(e, own, Stated)
			}
			r.applyStamp(s, own, Stated)
		case line.times != nil:
			r.applyStamp(s, line, Implied)
		case block.Kind != document.Footnote && block.Kind != document.Heading:
			r.applySection(s, open)
		}
	}
}

// applySection dates sentence s by the innermost heading that has a date.
func (r *reader) applySection(s int, open []section) {
	for i, from := range slices.Backward(open) {
		switch {
		case from.times == nil:
			continue
		case s >= from.end:
		case r.dateBySubject(s, from.stamp):
		case from.level <= 1 && i < len(open)-1: // A title's date says little of "Lessons learnt".
			r.applyStamp(s, from.stamp, Hinted)
		default:
			r.applyStamp(s, from.stamp, Implied)
		}
		return
	}
}

// dateBySubject lets "the Concordat of 1801 ended it" overrule the heading "1789":
// a thing does nothing before its own date. It reports whether s is such a sentence.
func (r *reader) dateBySubject(s int, heading stamp) bool {
	above, known := r.doc.Times[heading.times[0]].Bounds()
	if heading.kind == Begins {
		above, known = r.doc.Times[heading.until].Bounds()
	}
	if !known || len(r.mains[s]) == 0 {
		return false
	}
	e := r.mains[s][0]
	subject := r.subjectOf(r.events[e])
	if subject == none || !r.undated(e) || r.words[r.events[e]].Tag != "VBD" {
		return false
	}
	date := r.child(subject, func(w word) bool { return w.time != none })
	if date == none {
		return false
	}
	t := r.words[date].time
	own, known := r.doc.Times[t].Bounds()
	if !known || own.Start.Before(above.End) {
		return false
	}
	r.ties[e] = nil
	r.tie(e, t, During, Stated)
	return true
}
