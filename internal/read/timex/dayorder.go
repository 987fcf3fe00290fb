package timex

import (
	"cmp"
	"time"

	"thence/document"
	"thence/internal/calendar"
)

// settleOrder reads every date such as 03/04/2020 in the order that the text's
// other dates show, and warns if that was a guess.
func (p *parser) settleOrder(found []expression, order DateOrder, written moment) []document.Warning {
	var seen [spelledMonthFirst + 1]int
	for _, e := range found {
		if e.point != nil {
			seen[e.point.shownOrder(written)]++
		}
	}
	guessed := order == DetectOrder && (seen[dayFirst] > 0) == (seen[monthFirst] > 0)
	if order == DetectOrder {
		lead := cmp.Or(seen[dayFirst]-seen[monthFirst], seen[dottedWay], seen[recentDayFirst]-seen[recentMonthFirst], seen[spelledDayFirst]-seen[spelledMonthFirst])
		order = when(lead > 0, DayFirst, MonthFirst)
	}
	var warnings []document.Warning
	for _, e := range found {
		pt := e.point
		if pt != nil && pt.shift != nil && pt.shift.base != nil {
			pt = pt.shift.base
		}
		if pt == nil || !pt.ambiguous() {
			continue
		}
		*pt = pt.inOrder(order)
		if guessed && warnings == nil {
			t := document.Time{Span: p.span(e), Text: p.source(e.first, e.end)}
			warnings = append(warnings, warning("date_order", t,
				"the text does not settle the order of day and month, so dates such as %q are read "+when(order == DayFirst, "day", "month")+" first"))
		}
	}
	return warnings
}

// shownOrder returns what pt shows of its writer's order of day and month.
func (pt point) shownOrder(written moment) dayOrder {
	if pt.order == spelledDayFirst && pt.clock.grain == Second {
		return noOrder // Mail programs write so in every country.
	}
	if pt.order != eitherWay || pt.era != Year || !written.dated(Day) {
		return pt.order
	}
	const recent = 24 * time.Hour
	isRecent := func(order DateOrder) bool {
		read := pt.inOrder(order)
		age := written.t.Sub(calendar.Civil(written.t.Year(), read.month, read.day))
		return read.year%100 == written.t.Year()%100 && age >= 0 && age <= recent
	}
	switch {
	case isRecent(MonthFirst):
		return recentMonthFirst
	case isRecent(DayFirst):
		return recentDayFirst
	}
	return pt.order
}
