package ingest

import (
	"fmt"
	"slices"
	"strings"

	"thence/document"
	"thence/internal/files/ingest/web"
	"thence/internal/files/timeml"
	"thence/internal/read/timex"
)

func readTimeML(data []byte, limits Limits) (Document, error) {
	data, assumed := web.Decode(data)
	if err := limits.checkXMLNesting(data); err != nil {
		return Document{}, err
	}
	f, err := timeml.Parse(data)
	if err != nil {
		return Document{}, err
	}
	doc := Document{ID: f.ID, Text: f.Text, assumedCharset: assumed}
	if !strings.HasPrefix(f.Date, "XXXX") {
		doc.metaDate, _, _ = strings.Cut(f.Date, "TXX") // An unknown hour leaves the day.
	}
	for i, e := range f.Events {
		f.Events[i].Class = eventClass(string(e.Class))
	}
	for i, t := range f.Times {
		f.Times[i].Type = timeType(string(t.Type))
	}
	links := slices.DeleteFunc(f.Links, func(l timeml.Link) bool {
		r, _ := l.Relation()
		if date := f.Values[r.From]; date != "" && r.Type == document.Includes && !l.IsGuess {
			return doc.pinDate(f.Events, r.To, date)
		}
		return l.IsGuess // It is judged again, like any other pair.
	})
	doc.annotate(f.Events, f.Times, links)
	return doc, nil
}

// pinDate reports whether there is an event with that id to take the date.
func (d *Document) pinDate(events []document.Event, id, date string) bool {
	i := slices.IndexFunc(events, func(e document.Event) bool { return e.ID == id && e.Text != "" })
	if _, isDate := timex.Bounds(date); i < 0 || !isDate {
		return false
	}
	d.Pins = append(d.Pins, document.Pin{Event: events[i].Span, Date: date})
	return true
}

// annotate keeps the layers that a file has. One that it lacks is to be found.
func (d *Document) annotate(events []document.Event, times []document.Time, links []timeml.Link) {
	named := map[string]int{}
	for _, e := range events {
		if strings.TrimSpace(e.Text) != "" {
			d.Events = append(d.Events, e)
			named[e.ID]++
		}
	}
	for _, t := range times {
		if strings.TrimSpace(t.Text) != "" {
			d.Times = append(d.Times, t)
			named[t.ID]++
		}
	}
	named[""], named[document.CreationTimeID] = 0, 1

	var unknown, loose []string
	for _, link := range links {
		switch relation, ok := link.Relation(); {
		case slices.Contains([]string{"VAGUE", "NONE", "UNKNOWN"}, strings.ToUpper(link.Type)):
		case !ok:
			unknown = append(unknown, fmt.Sprintf("%s on line %d", link.Type, link.Line))
		case named[link.From] != 1 || named[link.To] != 1:
			loose = append(loose, fmt.Sprintf("line %d", link.Line))
		default:
			d.Relations = append(d.Relations, relation)
		}
	}
	if unknown != nil {
		d.warn("annotations_unused", "links of a type that gives no order were not used: %.200s", strings.Join(unknown, ", "))
	}
	if loose != nil {
		d.warn("annotations_unused", "links that do not join two events or times of the text were not used: %.200s", strings.Join(loose, ", "))
	}
}

func eventClass(name string) document.EventClass {
	switch class := document.EventClass(strings.ToUpper(name)); class {
	case document.Occurrence, document.Reporting, document.Perception, document.Aspectual,
		document.IntensionalAction, document.IntensionalState, document.State:
		return class
	}
	return ""
}

func timeType(name string) document.TimeType {
	switch kind := document.TimeType(strings.ToUpper(name)); kind {
	case document.Date, document.TimeOfDay, document.Duration, document.Set:
		return kind
	}
	return ""
}
