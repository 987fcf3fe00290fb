package pipeline

import (
	"cmp"
	"slices"

	"thence/document"
	"thence/internal/solve/chronology"
	"thence/internal/solve/order"
)

// pinLines gives lines to the events that pins name, joins and parts them, and
// sets their parts. It returns the dates and relations, which are for the solver.
func pinLines(ed *editor) (left []order.Correction) {
	events, leads := ed.doc.Events, regroup(ed)
	isDated := map[int]bool{}
	for _, pin := range ed.pins {
		if pin.Date != "" {
			isDated[ed.event(pin.Event)] = true
		}
		for _, place := range []document.Span{pin.Add, pin.Event, pin.From, pin.To} {
			if e := ed.event(place); e >= 0 && events[leads[e]].Worth != document.Key {
				events[leads[e]].Worth = document.Notable
			}
		}
	}
	date := func(e int, pin document.Pin) {
		events[e].Pinned.Date, isDated[e] = pin.Date, true
		left = append(left, order.Correction{Number: pin.Number, From: events[e].ID, Date: pin.Date})
	}
	for _, pin := range ed.pins {
		if pin.Type != "" {
			left = append(left, order.Correction{Number: pin.Number, From: ed.idAt(pin.From), To: ed.idAt(pin.To), Type: pin.Type})
		}
		e := ed.event(pin.Event)
		if e < 0 {
			continue
		}
		if pin.Date != "" {
			if date(e, pin); !isDated[leads[e]] {
				date(leads[e], pin)
			}
		}
		chronology.Reword(&events[leads[e]], pin)
	}
	for e, lead := range leads {
		events[e].Status, events[e].Pinned.Status = events[lead].Status, events[lead].Pinned.Status
	}
	return left
}

// regroup obeys the pins' groups, and returns for each event the one whose line
// tells of it. A happening goes with the group of its line, or else of its first
// pinned mention, and a mention of another group leaves it.
func regroup(ed *editor) (leads []int) {
	events := ed.doc.Events
	leads = leadsOf(events)
	var grouped []int // in the order of the pins
	for _, pin := range ed.pins {
		if e := ed.event(pin.Event); e >= 0 && pin.Group != "" {
			events[e].Pinned.Group, grouped = pin.Group, append(grouped, e)
		}
	}
	if grouped == nil {
		return leads
	}
	heads := map[string]int{}
	for _, e := range grouped {
		group, own := events[e].Pinned.Group, &events[leads[e]]
		if own.Pinned.Group = cmp.Or(own.Pinned.Group, group); own.Pinned.Group != group {
			leads[e] = e
		}
		if _, ok := heads[group]; !ok {
			heads[group] = leads[e]
		}
	}
	first := map[int]string{}
	for e := range events {
		if head, ok := heads[events[leads[e]].Pinned.Group]; ok && head != leads[e] {
			if events[e].Worth == document.Key {
				events[head].Worth = document.Key
			}
			leads[e], events[e].Worth = head, ""
		}
		events[e].SameAs = first[leads[e]]
		first[leads[e]] = cmp.Or(first[leads[e]], events[e].ID)
	}
	return leads
}

// leadsOf returns the mention with a line for each event, or else the event itself.
func leadsOf(events []document.Event) []int {
	happening := func(e int) string { return events[e].First() }
	told := map[string]int{}
	for e, event := range slices.Backward(events) {
		if event.Worth != "" {
			told[happening(e)] = e
		}
	}
	leads := make([]int, len(events))
	for e, event := range events {
		if lead, ok := told[happening(e)]; ok && event.Worth == "" {
			leads[e] = lead
		} else {
			leads[e] = e
		}
	}
	return leads
}
