package pipeline

import (
	"fmt"
	"slices"
	"sort"
	"strconv"

	"thence/document"
)

// A mention is an event or a time, as the pins edit it.
type mention struct {
	document.Span
	id      string // before the edits; empty if a pin added it
	index   int    // in the document
	removed bool
}

// mentions are in text order.
type mentions []mention

// over returns those that overlap span, or only the one that is exactly span.
func (all mentions) over(span document.Span) mentions {
	end := sort.Search(len(all), func(i int) bool { return all[i].Start >= span.End })
	first := end
	for first > 0 && all[first-1].End > span.Start {
		if first--; all[first].Span == span {
			return all[first : first+1]
		}
	}
	return all[first:end]
}

// An editor applies pins to the events and times of a document.
type editor struct {
	doc           *document.Document
	pins          []document.Pin // less those of what is removed
	events, times mentions
	ids           map[string]string // the new id for each old one
}

// editMentions adds and removes mentions as the pins say.
func editMentions(doc *document.Document, pins []document.Pin) (*editor, error) {
	ed := &editor{doc: doc}
	for i, e := range doc.Events {
		ed.events = append(ed.events, mention{Span: e.Span, id: e.ID, index: i})
	}
	for i, t := range doc.Times {
		ed.times = append(ed.times, mention{Span: t.Span, id: t.ID, index: i})
	}
	// Removals come last, so that the order of the pins does not matter.
	for _, step := range []func(document.Pin) error{ed.add, ed.provide, ed.remove, ed.keep} {
		for i, pin := range pins {
			if err := step(pin); err != nil {
				return nil, pin.Refuse(i, err)
			}
		}
	}
	ed.rewrite()
	return ed, nil
}

// event returns the index of the event at a place, or -1, once the edits are made.
func (ed *editor) event(place document.Span) int {
	if found := ed.events.over(place); len(found) > 0 {
		return found[0].index
	}
	return -1
}

// idAt returns the id of the event or the time at a place, likewise.
func (ed *editor) idAt(place document.Span) string {
	if e := ed.event(place); e >= 0 {
		return ed.doc.Events[e].ID
	}
	return ed.doc.Times[ed.times.over(place)[0].index].ID
}

// at returns the events at a place or, if there are none, the times.
func (ed *editor) at(place document.Span) mentions {
	if found := ed.events.over(place); len(found) > 0 {
		return found
	}
	return ed.times.over(place)
}

func (ed *editor) quote(span document.Span) string {
	return fmt.Sprintf("%.40q", ed.doc.Text[span.Start:span.End])
}

func (ed *editor) ambiguity(place document.Span, found mentions) error {
	return fmt.Errorf("%s covers both %s and %s: name just one", ed.quote(place), ed.quote(found[0].Span), ed.quote(found[1].Span))
}

func (ed *editor) insert(span document.Span) {
	i := sort.Search(len(ed.events), func(i int) bool { return ed.events[i].Start >= span.Start })
	ed.events = slices.Insert(ed.events, i, mention{Span: span})
}

// add makes exactly the pin's words an event.
func (ed *editor) add(pin document.Pin) error {
	switch found := ed.events.over(pin.Add); {
	case pin.Add == document.Span{}:
	case len(found) == 0:
		ed.insert(pin.Add)
	case len(found) == 1:
		found[0].Span = pin.Add
	default:
		return ed.ambiguity(pin.Add, found)
	}
	return nil
}

// provide adds the events that a relation or a line needs.
func (ed *editor) provide(pin document.Pin) error {
	if pin.Event != (document.Span{}) && len(ed.events.over(pin.Event)) == 0 {
		if len(ed.times.over(pin.Event)) > 0 {
			return fmt.Errorf("%s is a time, which has no line: correct it with \"time\" and \"value\"", ed.quote(pin.Event))
		}
		ed.insert(pin.Event)
	}
	for _, place := range []document.Span{pin.From, pin.To} {
		if pin.Type != "" && len(ed.at(place)) == 0 {
			ed.insert(place)
		}
	}
	return nil
}

func (ed *editor) remove(pin document.Pin) error {
	found := ed.at(pin.Remove)
	for i := range found {
		found[i].removed = true
	}
	return nil
}

// keep fails unless each place of a pin names one mention, and keeps the pin if those stay.
func (ed *editor) keep(pin document.Pin) error {
	if found := ed.events.over(pin.Add); pin.Add != (document.Span{}) && (len(found) == 0 || found[0].Span != pin.Add) {
		return fmt.Errorf("%s overlaps what a later pin adds", ed.quote(pin.Add))
	}
	for _, place := range []document.Span{pin.From, pin.To, pin.Event, pin.Add} {
		switch found := ed.at(place); {
		case len(found) > 1:
			return ed.ambiguity(place, found)
		case len(found) == 1 && found[0].removed:
			return nil
		}
	}
	ed.pins = append(ed.pins, pin)
	return nil
}

// rewrite puts the edited mentions in the document, and numbers them anew.
// Given relations follow their mentions, or go with them.
func (ed *editor) rewrite() {
	doc, isRemoved := ed.doc, func(m mention) bool { return m.removed }
	ed.events, ed.times = slices.DeleteFunc(ed.events, isRemoved), slices.DeleteFunc(ed.times, isRemoved)
	ids := map[string]string{document.CreationTimeID: document.CreationTimeID}
	events, times := make([]document.Event, len(ed.events)), make([]document.Time, len(ed.times))
	for i, m := range ed.events {
		events[i] = document.Event{ID: "e" + strconv.Itoa(i+1), Span: m.Span}
		if m.id != "" {
			old := doc.Events[m.index]
			events[i].Class, events[i].Worth, ids[m.id] = old.Class, old.Worth, events[i].ID
		}
		ed.events[i].index = i
	}
	for i, m := range ed.times {
		times[i] = doc.Times[m.index]
		times[i].ID = "t" + strconv.Itoa(i+1)
		ids[m.id], ed.times[i].index = times[i].ID, i
	}
	var relations []document.Relation
	for _, r := range doc.Relations {
		if r.From, r.To = ids[r.From], ids[r.To]; r.From != "" && r.To != "" {
			relations = append(relations, r)
		}
	}
	doc.Events, doc.Times, doc.Relations, ed.ids = events, times, relations, ids
}
