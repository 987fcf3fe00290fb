package page

import (
	"slices"
	"time"

	"thence/internal/timex"
)

// Draw sets the axis and gives each real line its mark.
func (v *View) Draw() {
	var lines []*Line
	for i := range v.Lines {
		if v.Lines[i].Section == "" {
			lines = append(lines, &v.Lines[i])
		}
	}
	clock := clockOf(lines)
	var moments []moment
	for _, l := range lines {
		for _, t := range []time.Time{l.Bounds.Start, l.Bounds.End} {
			if !t.IsZero() {
				moments = append(moments, clock.read(t, l.Bounds.Zoned))
			}
		}
	}
	s := newScale(moments)
	v.Axis = s.axis()
	if len(v.Documents) == 1 {
		v.Axis.Written = written(v.Documents[0].Date, s, clock)
	}
	for _, l := range lines {
		l.Mark = newMark(l, s, clock)
	}
	// Folded lines go second, so that the lines in view are evenly spread.
	spread(slices.DeleteFunc(slices.Clone(lines), func(l *Line) bool { return l.Folded }), false)
	spread(lines, true)
	for _, l := range lines {
		l.Mark.From, l.Mark.To, l.Mark.At = rounded(l.Mark.From), rounded(l.Mark.To), rounded(l.Mark.At)
	}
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

// written places the date of writing, unless it is off the scale or so coarse
// that a line would misstate it.
func written(date string, s scale, c clock) *float64 {
	const widest = 0.05
	bounds, ok := timex.Bounds(date)
	from, hasFrom := s.at(c.read(bounds.Start, bounds.Zoned))
	to, hasTo := s.at(c.read(bounds.End, bounds.Zoned))
	if !ok || !hasFrom || !hasTo || to-from > widest {
		return nil
	}
	return new(rounded((from + to) / 2))
}

// newMark draws what the dates say. An end that they leave open is the axis's.
func newMark(l *Line, s scale, c clock) *Mark {
	m := &Mark{Shape: Between, To: 1}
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
	for i, l := range run {
		m := l.Mark
		if m.Shape != After {
			m.From = min(from, m.To)
		}
		if m.Shape != Before {
			m.To = max(to, m.From)
		}
		m.At = min(max(first+(last-first)*float64(i+1)/float64(len(run)+1), m.From), m.To)
	}
}
