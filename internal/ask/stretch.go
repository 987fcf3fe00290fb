package ask

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"sort"
	"strings"
	"time"

	"thence/document"
	"thence/internal/english/segment"
	"thence/internal/read/timex"
)

// A stretch is a date or a time of day as a landmark.
type stretch struct {
	text      *Text
	name      string
	isWhole   bool               // the name leaves nothing open
	values    map[string]bool    // of the intervals, of which "March" may name several
	intervals []timex.Interval   // in order, once enclosed
	tied      map[*event]float64 // to times of the text that are within it but have no bounds
	// firstRank and lastRank enclose the events that are known to start within it.
	firstRank, lastRank int
	inclusive           bool
	side                side
}

// newStretch reads a question's date as the text would have it: "Wednesday" is
// the text's own Wednesday, and "March" every March that it tells of.
func (t *Text) newStretch(l limit, asked document.Time) *stretch {
	s := &stretch{text: t, name: l.object.String(), values: map[string]bool{}, tied: map[*event]float64{}, inclusive: l.inclusive, side: l.side}
	open := map[string]bool{}
	s.add(asked.Value)
	s.isWhole = len(s.values) > 0
	for _, at := range t.doc.Times {
		isSame := strings.EqualFold(at.Text, asked.Text)
		b, isBounded := at.Bounds()
		switch {
		case s.isWhole:
		case !isBounded:
			open[at.ID] = isSame || isWithin(at.Value, asked.Value)
		case isSame:
			s.add(at.Value)
		default:
			s.addHolding(asked.Value, b)
		}
	}
	if !s.isWhole && len(s.values) == 0 { // Pins and offsets give dates that the text does not spell.
		for _, e := range t.events {
			if e.isDated() {
				s.addHolding(asked.Value, e.window)
			}
		}
	}
	for _, r := range t.doc.Relations {
		if e := t.byID[r.To]; open[r.From] && e != nil && r.Type == document.Includes {
			s.tied[e] = r.Confidence
		}
	}
	if !s.isPlaced() {
		s.addAround(asked)
	}
	if !s.isPlaced() {
		dated := &document.Document{Text: "It happened " + l.link.String() + " " + s.name + ".", Date: t.doc.Date}
		timex.Options{Order: t.opts.DateOrder, Style: timex.News}.Annotate(dated, segment.Split(dated.Text), nil)
		for _, at := range dated.Times {
			s.add(at.Value)
		}
	}
	return s.enclose()
}

// addHolding adds the reading of an open value that holds part, if one does.
func (s *stretch) addHolding(value string, part timex.Interval) {
	value = fill(value, part.Start)
	if b, ok := timex.Bounds(value); ok && !part.Start.Before(b.Start) && !part.End.After(b.End) {
		s.add(value)
	}
}

// addAround puts a time of day on the days that the text has such times for, and
// a date in the text's year if it has only one.
func (s *stretch) addAround(asked document.Time) {
	isClock := asked.Type == document.TimeOfDay
	for _, at := range s.text.doc.Times {
		if b, ok := at.Bounds(); ok && (b.Clock || !isClock) {
			s.add(fill(asked.Value, b.Start))
		}
	}
	if !isClock && len(s.values) > 1 {
		s.values, s.intervals = map[string]bool{}, nil
	}
}

// offsetFrom returns the stretch of "two days after x" or "within two days of x", if x has a date that fine.
func (t *Text) offsetFrom(x *event, l limit) *stretch {
	period, ok := timex.ParseDuration(l.offset)
	w := x.window
	switch {
	case !x.isDated():
		return nil
	case l.offset == sameDay && w.End.Sub(w.Start) <= 24*time.Hour:
		w.Start = time.Date(w.Start.Year(), w.Start.Month(), w.Start.Day(), 0, 0, 0, 0, w.Start.Location())
		w.End = w.Start.AddDate(0, 0, 1)
	case !ok || w.End.After(period.AddTo(w.Start, 1)):
		return nil
	case l.side == during || l.inclusive:
		w.Start, w.End = period.AddTo(w.Start, choose(l.side == after, 0, -1)), period.AddTo(w.End, choose(l.side == before, 0, 1))
	default:
		w.Start, w.End = period.AddTo(w.Start, int(l.side)), period.AddTo(w.End, int(l.side))
	}
	s := &stretch{text: t, name: x.named(), intervals: []timex.Interval{w}}
	return s.enclose()
}

func (s *stretch) add(value string) {
	named, _ := timex.Bounds(value)
	if b, ok := s.text.network.bounds(named); ok && !s.values[value] {
		s.values[value], s.intervals = true, append(s.intervals, b)
	}
}

func (s *stretch) enclose() *stretch {
	slices.SortFunc(s.intervals, func(a, b timex.Interval) int { return a.Start.Compare(b.Start) })
	s.firstRank, s.lastRank = len(s.text.events), -1
	for _, e := range s.text.events {
		if e.isReal() && s.holds(e) > 0 {
			s.firstRank, s.lastRank = min(s.firstRank, e.rank), e.rank
		}
	}
	return s
}

func (s *stretch) isPlaced() bool { return len(s.intervals) > 0 || len(s.tied) > 0 }

func (s *stretch) String() string {
	if n := len(s.values); n == 0 || n > 3 || s.isWhole {
		return s.name
	}
	return s.name + " (" + strings.Join(slices.Sorted(maps.Keys(s.values)), ", ") + ")"
}

// holds says how surely e starts within the stretch.
func (s *stretch) holds(e *event) float64 {
	next := sort.Search(len(s.intervals), func(i int) bool { return s.intervals[i].Start.After(e.window.Start) })
	if e.isDated() && next > 0 && !e.window.End.After(s.intervals[next-1].End) {
		return boundConfidence
	}
	return s.tied[e]
}

func (s *stretch) place(e *event) placing {
	p := s.placeStart(e)
	if p.side == during && s.inclusive {
		p.side, p.starts = s.side, p.overlap
	}
	if p.side == before && e.Status == document.Ongoing {
		p.lasts = guess
	}
	return p
}

func (s *stretch) placeStart(e *event) placing {
	if confidence := s.holds(e); confidence > 0 {
		return placing{overlap: confidence}
	}
	switch w, n := e.window, len(s.intervals); {
	case n > 0 && !w.End.IsZero() && !w.End.After(s.intervals[0].Start):
		return placing{side: before, starts: boundConfidence}
	case n > 0 && !w.Start.IsZero() && !w.Start.Before(s.intervals[n-1].End):
		return placing{side: after, starts: boundConfidence}
	case s.lastRank < 0:
	case e.rank < s.firstRank:
		return placing{side: before, starts: guess}
	case e.rank > s.lastRank:
		return placing{side: after, starts: guess}
	case len(s.intervals) == 1:
		return placing{overlap: guess}
	}
	return placing{}
}

// isWithin reports whether a value with open digits names a part of another.
func isWithin(part, whole string) bool {
	return strings.ContainsAny(whole, "0123456789") && strings.HasPrefix(part, whole)
}

var openStart = regexp.MustCompile(`^XXXX(-XX-XXT|-WXX-|-XX-\d|-\d|-[A-V]|-WI)`)

// fill takes the leading digits that a value leaves open from a time.
func fill(value string, from time.Time) string {
	m := openStart.FindStringSubmatch(value)
	switch {
	case m == nil:
		return ""
	case m[1] == "-XX-XXT":
		return from.Format(time.DateOnly) + value[len(time.DateOnly):]
	case m[1] == "-WXX-":
		year, week := from.ISOWeek()
		return fmt.Sprintf("%04d-W%02d", year, week) + value[len("XXXX-WXX"):]
	case strings.HasPrefix(m[1], "-XX"):
		return from.Format("2006-01") + value[len("XXXX-XX"):]
	}
	return from.Format("2006") + value[len("XXXX"):]
}
