package timex

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strconv"
	"strings"

	"thence/document"
)

// A Style says from what a date such as "3 May" takes its year.
type Style string

// The styles of a text.
const (
	DetectStyle Style = ""
	News        Style = "news"      // from the date of writing
	Narrative   Style = "narrative" // from the dates that the story has given so far
)

// A DateOrder says how to read 03/04/2020.
type DateOrder string

// The orders of day and month.
const (
	DetectOrder DateOrder = ""
	DayFirst    DateOrder = "dmy"
	MonthFirst  DateOrder = "mdy"
)

// Options override what Annotate would work out from the text.
type Options struct {
	Style Style
	Order DateOrder
	Zone  string // of the clocks for which the text names none
	// Values are those that a person has given to some of the times. The others count from them.
	Values map[document.Span]string
}

// Annotate sets doc.Times and appends warnings about them. The sentences give
// tense, and need not be parsed. Proposed holds a tagger's spans, if any, which
// settle what the grammar cannot.
func Annotate(doc *document.Document, sentences []document.Sentence, proposed []document.Time) {
	Options{}.Annotate(doc, sentences, proposed)
}

// Annotate is like the function Annotate, with the overrides in o.
func (o Options) Annotate(doc *document.Document, sentences []document.Sentence, proposed []document.Time) {
	p := newParser(doc.Text)
	found := p.scan(overlapsAny(proposed))
	doc.Warnings = append(doc.Warnings, p.settleOrder(found, o.Order, writtenMoment(doc.Date))...)
	r := &resolver{parser: p, doc: doc, style: o.Style, sentences: sentences, written: writtenMoment(doc.Date), thread: newThread(), values: o.Values}
	r.retell(found)
	if !r.assumeZones(found, o.Zone) {
		r.shareZone(found)
	}
	r.narrative = o.Style == Narrative || o.Style == DetectStyle && r.isNarrative(found)
	r.topical = o.Style == DetectStyle && slices.ContainsFunc(found, r.isTopical)
	r.afternoons = !slices.ContainsFunc(found, showsFullDay)

	doc.Times = nil
	warned := map[bool]bool{}
	for i, out := range r.resolveAll(found) {
		e, span := found[i], p.span(found[i])
		t := document.Time{ID: "t" + strconv.Itoa(i+1), Span: span, Text: doc.Text[span.Start:span.End], Type: e.kind, Value: e.value}
		if e.point != nil {
			t.Type, t.Value = out.kind(), out.String()
			if s := e.point.shift; s != nil && s.vague && s.from == writing {
				t.Type, t.Value, out.undated = document.Date, when(s.sign < 0, pastRef, futureRef), false
			}
			if p.isFiscal(e) && !strings.HasSuffix(t.Value, "_REF") {
				t.Value = "FY" + t.Value
			}
		}
		t.SetValue(t.Value)
		doc.Times = append(doc.Times, t)
		if out.impossible {
			doc.Warnings = append(doc.Warnings, warning("impossible_date", t, "%q is not a day in the calendar, so its day is left open"))
		}
		switch quoted := r.blockOf(e).Quoted; {
		case !out.undated || warned[quoted] || r.isBesideStory(e):
		case quoted:
			warned[quoted] = true
			doc.Warnings = append(doc.Warnings, warning("undated_quote", t,
				"the date of a quoted message is not known, so its relative dates such as %q stay unresolved"))
		default:
			warned[quoted] = true
			doc.Warnings = append(doc.Warnings, warning("no_date", t,
				"the date of writing is not known, so relative dates such as %q stay unresolved"))
		}
	}
}

func warning(code string, t document.Time, format string) document.Warning {
	return document.Warning{Code: code, Span: t.Span, Message: fmt.Sprintf(format, strings.Join(strings.Fields(t.Text), " "))}
}

// resolveAll returns a reading for each expression that is a point.
func (r *resolver) resolveAll(found []expression) []reading {
	readings := make([]reading, len(found))
	for i := 0; i < len(found); {
		r.enterMessage(found[i:])
		if found[i] = r.asFutureOffset(found[i]); found[i].point == nil {
			r.passTime(found[i])
			i++
			continue
		}
		end := i + 1
		for end < len(found) && found[end].joined {
			end++
		}
		for _, out := range r.resolveGroup(found[i:end], found[end:]) {
			readings[i] = out
			if !r.restatesClock(found[:i+1]) && !r.isBesideStory(found[i]) {
				r.note(found[i], out.moment)
			}
			i++
		}
	}
	return readings
}

// overlapsAny returns a test of whether a span overlaps one of times.
func overlapsAny(times []document.Time) func(document.Span) bool {
	times = slices.SortedFunc(slices.Values(times), func(a, b document.Time) int { return cmp.Compare(a.End, b.End) })
	return func(span document.Span) bool {
		i := sort.Search(len(times), func(i int) bool { return times[i].End > span.Start })
		return i < len(times) && times[i].Overlaps(span)
	}
}

// writtenMoment reads a document's date.
func writtenMoment(date string) moment {
	b, ok := Bounds(date)
	if !ok {
		return unknownMoment
	}
	m := moment{t: b.Start, grain: Day}.date()
	if days := b.End.Sub(b.Start).Hours() / 24; days > 1 {
		m.grain = when(days <= 31, Month, Year)
	}
	if strings.Contains(date, ":") {
		_, offset := b.Start.Zone()
		m.clock = clock{hour: b.Start.Hour(), minute: b.Start.Minute(), grain: Minute, zone: zone{minutes: offset / 60, known: b.Zoned}}
	}
	return m
}
