package pipeline

import (
	"fmt"
	"slices"
	"sort"
	"strconv"

	"thence/document"
	"thence/internal/solve/order"
)

// A mention is an event or a time, as the pins edit it.
type mention struct {
	document.Span
	id        string // before the edits; empty if a pin added it
	index     int    // likewise
	removedBy int    // the number of the pin, if any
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
	events, times mentions
}

// applyPins adds and removes mentions as the pins say, and returns the pins
// that are left for the solver.
func (r *Reading) applyPins(doc *document.Document, pins []document.Pin) ([]order.Correction, error) {
	if len(pins) == 0 {
		return nil, nil
	}
	ed := &editor{doc: doc}
	for i, e := range doc.Events {
		ed.events = append(ed.events, mention{Span: e.Span, id: e.ID, index: i})
	}
	for i, t := range doc.Times {
		ed.times = append(ed.times, mention{Span: t.Span, id: t.ID, index: i})
	}
	// Removals come last, so that the order of the pins does not matter.
	for _, step := range []func(int, document.Pin) error{ed.add, ed.provide, ed.remove, ed.checkKept} {
		for i, pin := range pins {
			if err := step(i+1, pin); err != nil {
				return nil, fmt.Errorf("pin %d: %w", i+1, err)
			}
		}
	}
	ed.rewrite()
	r.completeEvents(doc)

	var corrections []order.Correction
	for i, pin := range pins {
		c := order.Correction{Number: i + 1, Type: pin.Type, Date: pin.Date}
		switch {
		case pin.Date != "":
			c.From = ed.at(pin.Event)[0].id
		case pin.Type != "":
			c.From, c.To = ed.at(pin.From)[0].id, ed.at(pin.To)[0].id
		default:
			continue
		}
		corrections = append(corrections, c)
	}
	return corrections, nil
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
func (ed *editor) add(_ int, pin document.Pin) error {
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

// provide adds the events that a relation or a date needs.
func (ed *editor) provide(_ int, pin document.Pin) error {
	if pin.Date != "" && len(ed.events.over(pin.Event)) == 0 {
		if len(ed.times.over(pin.Event)) > 0 {
			return fmt.Errorf("%s is a time, and only an event can be given a date", ed.quote(pin.Event))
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

func (ed *editor) remove(number int, pin document.Pin) error {
	found := ed.at(pin.Remove)
	for i := range found {
		found[i].removedBy = number
	}
	return nil
}

// checkKept fails unless each place of a pin names one mention, which stays.
func (ed *editor) checkKept(_ int, pin document.Pin) error {
	if found := ed.events.over(pin.Add); pin.Add != (document.Span{}) && (len(found) == 0 || found[0].Span != pin.Add) {
		return fmt.Errorf("%s overlaps what a later pin adds", ed.quote(pin.Add))
	}
	for _, place := range []document.Span{pin.From, pin.To, pin.Event, pin.Add} {
		switch found := ed.at(place); {
		case len(found) > 1:
			return ed.ambiguity(place, found)
		case len(found) == 1 && found[0].removedBy > 0:
			return fmt.Errorf("it needs %s, which pin %d removes", ed.quote(place), found[0].removedBy)
		}
	}
	return nil
}

// rewrite puts the edited mentions in the document, and numbers them anew.
// Given relations follow their mentions, or go with them.
func (ed *editor) rewrite() {
	doc, isRemoved := ed.doc, func(m mention) bool { return m.removedBy > 0 }
	ed.events, ed.times = slices.DeleteFunc(ed.events, isRemoved), slices.DeleteFunc(ed.times, isRemoved)
	ids := map[string]string{document.CreationTimeID: document.CreationTimeID}
	events, times := make([]document.Event, len(ed.events)), make([]document.Time, len(ed.times))
	for i, m := range ed.events {
		events[i] = document.Event{ID: "e" + strconv.Itoa(i+1), Span: m.Span}
		if m.id != "" {
			events[i].Class, ids[m.id] = doc.Events[m.index].Class, events[i].ID
		}
		ed.events[i].id = events[i].ID
	}
	for i, m := range ed.times {
		times[i] = doc.Times[m.index]
		times[i].ID = "t" + strconv.Itoa(i+1)
		ids[m.id], ed.times[i].id = times[i].ID, times[i].ID
	}
	var relations []document.Relation
	for _, r := range doc.Relations {
		if r.From, r.To = ids[r.From], ids[r.To]; r.From != "" && r.To != "" {
			relations = append(relations, r)
		}
	}
	doc.Events, doc.Times, doc.Relations = events, times, relations
}
