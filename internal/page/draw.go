package page

import (
	"slices"
	"time"

	"thence/document"
)

const (
	// Up to wholeLines share one axis. On one axis for many more, a screenful
	// would stand in one column, so each partLines get their own.
	wholeLines, partLines = 40, 24
	// maxLines bounds a part with its folded lines.
	maxLines = 120
)

// Draw divides the lines into parts, and gives each real line its mark.
func (v *View) Draw() {
	var date document.When
	if len(v.Documents) == 1 {
		date = v.Documents[0].Written
	}
	end := slices.IndexFunc(v.Lines, func(l Line) bool { return l.Section != "" })
	if end < 0 {
		end = len(v.Lines)
	}
	v.Parts = divide(v.Lines, 0, end)
	for i, part := range v.Parts {
		v.Parts[i].Axis = drawPart(v.Lines[part.Start:part.End], date)
	}
	v.Parts = append(v.Parts, divide(v.Lines, end, len(v.Lines))...)
}

// divide shares lines[start:end] out among parts of about one length.
func divide(lines []Line, start, end int) []Part {
	left := 0 // of the lines that are not folded
	for _, l := range lines[start:end] {
		if !l.Folded {
			left++
		}
	}
	parts := []Part{}
	for start < end {
		part, share := Part{Start: start, End: start}, left
		if left > wholeLines || len(parts) > 0 {
			share = left / max(1, (left+partLines/2)/partLines)
		}
		for ; part.End < min(end, start+maxLines) && (share > 0 || lines[part.End].Folded); part.End++ {
			if !lines[part.End].Folded {
				share, left = share-1, left-1
			}
		}
		parts, start = append(parts, part), part.End
	}
	return parts
}

func drawPart(part []Line, date document.When) *Axis {
	lines := make([]*Line, len(part))
	for i := range part {
		lines[i] = &part[i]
	}
	clock := clockOf(lines)
	var moments []moment
	for _, l := range lines {
		for _, when := range []document.When{l.Bounds, l.Until} {
			for _, t := range []time.Time{when.Start, when.End} {
				if !t.IsZero() {
					moments = append(moments, clock.read(t, when.Zoned))
				}
			}
		}
	}
	s := newScale(moments)
	axis := s.axis()
	writing, rule := written(date, s, clock)
	axis.Written = rule
	for _, l := range lines {
		l.Mark = newMark(l, s, clock, writing)
	}
	// Folded lines go second, so that the lines in view are evenly spread.
	spread(slices.DeleteFunc(slices.Clone(lines), func(l *Line) bool { return l.Folded }), false)
	spread(lines, true)
	for _, l := range lines {
		l.Mark.From, l.Mark.To, l.Mark.At = rounded(l.Mark.From), rounded(l.Mark.To), rounded(l.Mark.At)
	}
	return &axis
}

// A clock is the zone that the axis is drawn in.
type clock struct{ offset int }

// clockOf takes the zone of the first line that has one.
func clockOf(lines []*Line) (c clock) {
	for _, l := range lines {
		if l.Bounds.Zoned && !l.Bounds.Start.IsZero() {
			_, c.offset = l.Bounds.Start.Zone()
			break
		}
	}
	return c
}

func (c clock) read(t time.Time, isZoned bool) moment {
	offset := c.offset
	if !isZoned {
		_, offset = t.Zone()
	}
	return t.Unix() + int64(offset)
}

// written returns the range of the date of writing, and where to rule it. It has
// no rule if it is off the scale, or so coarse that one would misstate it.
func written(date document.When, s scale, c clock) (Mark, *float64) {
	const widest = 0.05
	if !date.IsBounded() || len(s) == 0 {
		return Mark{To: 1}, nil
	}
	from, hasFrom := s.at(c.read(date.Start, date.Zoned))
	to, hasTo := s.at(c.read(date.End, date.Zoned))
	if !hasFrom || !hasTo || to-from > widest {
		return Mark{From: min(from, 1-margin), To: max(to, margin)}, nil
	}
	return Mark{From: from, To: to}, new(rounded((from + to) / 2))
}

// newMark draws what the dates say. Where they leave an end open, the past stops
// at the writing and the future starts there.
func newMark(l *Line, s scale, c clock, writing Mark) *Mark {
	m := &Mark{Shape: Between, To: writing.To}
	if l.Status == document.Future {
		m.From, m.To = writing.From, 1
	}
	if !l.Bounds.Start.IsZero() {
		m.Shape = After
		m.From, _ = s.at(c.read(l.Bounds.Start, l.Bounds.Zoned))
	}
	if !l.Bounds.End.IsZero() {
		m.Shape = Before
		m.To, _ = s.at(c.read(l.Bounds.End, l.Bounds.Zoned))
	}
	if l.Bounds.IsBounded() {
		m.Shape, m.At = Within, (m.From+m.To)/2
	}
	if l.Until.IsBounded() {
		first, _ := s.at(c.read(l.Until.Start, l.Until.Zoned))
		last, _ := s.at(c.read(l.Until.End, l.Until.Zoned))
		m.Until = rounded((first + last) / 2)
	}
	return m
}

// spread sets each run of lines that have no closed range in order between the
// lines around it. If onlyFolded, the others stay where they are.
func spread(lines []*Line, onlyFolded bool) {
	isFixed := func(l *Line) bool { return l.Mark.Shape == Within || onlyFolded && !l.Folded }
	previous := Mark{}
	for len(lines) > 0 {
		n := slices.IndexFunc(lines, isFixed)
		if n < 0 {
			spreadRun(lines, previous, Mark{To: 1, At: 1})
			return
		}
		spreadRun(lines[:n], previous, *lines[n].Mark)
		previous, lines = *lines[n].Mark, lines[n+1:]
	}
}

func spreadRun(run []*Line, previous, next Mark) {
	from, to := min(previous.From, next.To), max(previous.From, next.To)
	first, last := previous.At, next.At
	if first > last { // a wide range comes before a date in its first half
		first, last = from, to
	}
	for len(run) > 0 {
		// Lines with the same limits share the room between them.
		own := *run[0].Mark
		n := 1
		for n < len(run) && run[n].Mark.From == own.From && run[n].Mark.To == own.To {
			n++
		}
		own.To = max(own.From, own.To)
		within := func(at float64) float64 { return min(max(at, own.From), own.To) }
		start, end := within(first), within(first+(last-first)*float64(n+1)/float64(len(run)+1))
		for i, l := range run[:n] {
			m := l.Mark
			m.To = own.To
			if m.Shape != After {
				m.From = within(from)
			}
			if m.Shape != Before {
				m.To = within(to)
			}
			m.At = min(max(start+(end-start)*float64(i+1)/float64(n+1), m.From), m.To)
		}
		first, run = run[n-1].Mark.At, run[n:]
	}
}
