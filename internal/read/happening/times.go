package happening

import (
	"sort"
	"strings"

	"thence/document"
	"thence/internal/model/chronicle"
	"thence/internal/nn"
	"thence/internal/read/timex"
)

// A time is a time expression of a passage, or the date of writing.
type time struct {
	document.Time
	words nn.Run
	head  int
	tied  []int // the words that grammar or layout dates by it

	// last is the end of the text that it can date: that of its section, if it is in a heading.
	last     int
	known    bool // it has a place on the calendar
	interval timex.Interval
	// These follow from the interval, and are asked for with every pair.
	edges *[2][chronicle.Edges]Edge
	day   int64 // the start of its first
	units [len(sharedUnits)]timex.Interval
	// previous and next are the nearest known times, or none.
	previous, next int
}

// sharedUnits are those that two times may both lie in, from the finest.
var sharedUnits = [...]timex.Unit{timex.Day, timex.Month, timex.Year}

// addTimes returns the index in doc of the passage's first time. The date of
// writing comes after the last.
func (p *Passage) addTimes(doc *document.Document) (first int) {
	first = sort.Search(len(doc.Times), func(i int) bool { return doc.Times[i].Start >= p.span().Start })
	last := none
	for _, t := range doc.Times[first:] {
		if t.Start >= p.span().End {
			break
		}
		own := time{Time: t, words: p.Words(t.Span), head: p.Head(t.Span), previous: last, next: none, last: sectionEnd(doc, t.Span)}
		for w := own.words.Lo; w < own.words.Hi; w++ {
			p.words[w].time = len(p.times)
		}
		if own.interval, own.known = t.Bounds(); isFurniture(doc.Blocks, t.Span) {
			own.known = false
		} else if own.known {
			if last != none {
				p.times[last].next = len(p.times)
			}
			last = len(p.times)
		}
		p.times = append(p.times, own)
	}
	written := time{Time: document.Time{ID: document.CreationTimeID, Value: doc.Date}, previous: none, next: none}
	written.interval, written.known = timex.Bounds(doc.Date)
	written.interval = timex.Day.Widen(written.interval)
	p.times = append(p.times, written)
	for i := range p.times {
		if t := &p.times[i]; t.known {
			t.edges, t.day = edgesOf(t, i), timex.Day.Widen(t.interval).Start.Unix()
			for n, unit := range sharedUnits {
				t.units[n] = unit.Widen(t.interval.Reading())
			}
		}
	}
	return first
}

// writing is the index of the date of writing, and so the number of other times.
func (p *Passage) writing() int { return len(p.times) - 1 }

// grain is the order of magnitude of the time's length.
func (t *time) grain() int {
	if !t.known {
		return -1 - chronicle.Flag(strings.Contains(t.Value, "X"))
	}
	return chronicle.Bucket(int(t.interval.End.Sub(t.interval.Start).Hours() / 3))
}

// against says whether t lies before, around or after another time, and the
// finest unit of the calendar that holds both.
func (t *time) against(other *time) int {
	if !t.known || !other.known {
		return 0
	}
	a, b := t.interval.Reading(), other.interval.Reading()
	side := 2 + chronicle.Flag(!a.Start.Before(b.End)) - chronicle.Flag(!b.Start.Before(a.End))
	for n, unit := range sharedUnits {
		if t.units[n] == other.units[n] {
			return 4*int(unit) + side
		}
	}
	return side
}

func (p *Passage) against(t, other int) int {
	if other == none {
		return none
	}
	return p.times[t].against(&p.times[other])
}

func (p *Passage) describeTime(f *chronicle.Features, i int) {
	t := &p.times[i]
	f.Add("time", chronicle.Code(t.Type), t.grain())
	f.Add("writing", p.against(i, p.writing()))
	f.Add("previous", p.against(i, t.previous))
	f.Add("next", p.against(i, t.next))
	f.Add("tied", min(len(t.tied), 3))
}

// sectionEnd returns where the section of the heading that holds span ends, or
// else where the text does.
func sectionEnd(doc *document.Document, span document.Span) int {
	if i := blockAt(doc.Blocks, span); i != none && doc.Blocks[i].Kind == document.Heading {
		for _, b := range doc.Blocks[i+1:] {
			if b.Kind == document.Heading && b.Level <= doc.Blocks[i].Level {
				return b.Start
			}
		}
	}
	return len(doc.Text)
}
