package timex

import (
	"fmt"
	"time"
)

// A zone is an offset from UTC as it was written.
type zone struct {
	minutes int
	known   bool
	// seasonal marks a North American zone such as "ET", which is an hour
	// later in summer.
	seasonal bool
	place    *time.Location // if the zone is that of a place, with its own rules
}

// on spells the offset that the zone has on the day of m, or "" if unknown.
func (z zone) on(m moment) string {
	minutes := z.minutes
	if z.place != nil {
		if !m.dated(Day) {
			return ""
		}
		_, seconds := time.Date(m.t.Year(), m.t.Month(), m.t.Day(), m.clock.hour, m.clock.minute, 0, 0, z.place).Zone()
		minutes = seconds / 60
	}
	if z.seasonal {
		year := m.t.Year()
		if !m.dated(Day) || year < 2007 { // the rule changed in 2007
			return ""
		}
		if !m.t.Before(nthWeekday(year, 3, 7, 2).Add(2*time.Hour)) && m.t.Before(nthWeekday(year, 11, 7, 1).Add(2*time.Hour)) {
			minutes += 60
		}
	}
	switch {
	case !z.known:
		return ""
	case minutes == 0:
		return "Z"
	case minutes < 0:
		return fmt.Sprintf("-%02d:%02d", -minutes/60, -minutes%60)
	}
	return fmt.Sprintf("+%02d:%02d", minutes/60, minutes%60)
}

var zoneHours = map[string]float64{
	"z": 0, "zulu": 0, "utc": 0, "ut": 0, "gmt": 0, "bst": 1, "cet": 1, "cest": 2, "eet": 2, "eest": 3, "msk": 3, "sast": 2,
	"est": -5, "edt": -4, "cst": -6, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7, "akst": -9, "akdt": -8, "hst": -10,
	"adt": -3, "brt": -3, "pkt": 5, "sgt": 8, "hkt": 8, "awst": 8, "jst": 9, "kst": 9, "acst": 9.5, "acdt": 10.5,
	"aest": 10, "aedt": 11, "nzst": 12, "nzdt": 13,
}

var northAmericanHours = map[string]int{
	"et": -5, "ct": -6, "mt": -7, "pt": -8, "eastern": -5, "central": -6, "mountain": -7, "pacific": -8, "alaska": -9,
}

// zone reads "UTC", "(GMT+2)", "Eastern time" or "-0800". After a clock without
// seconds, a glued "-10:30" is the end of a range and not an offset.
func (p *parser) zone(afterSeconds bool) (zone, bool) {
	if p.peek().newLine {
		return zone{}, false
	}
	if p.sees("+") || p.sees("-") && p.token(p.at+1).glued && (afterSeconds && p.token(p.at+4).text != ":" || !p.peek().glued) {
		z, ok := p.utcOffset(2)
		if end := p.at; ok {
			if _, named := p.namedZone(); !named {
				p.at = end
			}
		}
		return z, ok
	}
	return p.namedZone()
}

func (p *parser) namedZone() (zone, bool) {
	bracketed := p.accept("(")
	z, ok := p.zoneName()
	return z, ok && (!bracketed || p.accept(")"))
}

// isAmbiguousZone reports whether name has several meanings, and the text does not show which.
func (p *parser) isAmbiguousZone(name string) bool {
	switch name {
	case "ist", "ast":
		return true
	case "cst": // RFC 5322 makes it American in a timestamp.
		return !p.habits.american && !p.follows(p.at-3, ":")
	case "bst":
		return p.habits.bangladeshi
	}
	return false
}

func (p *parser) zoneName() (zone, bool) {
	word := p.peek()
	switch {
	case p.accept("local time"), word.capital && p.isAmbiguousZone(word.text) && p.accept(list(word.text)):
		return zone{}, true
	case p.accept("india standard time|indian standard time"):
		return zone{minutes: 330, known: true}, true
	case p.accept("greenwich mean time|coordinated universal time"):
		return zone{known: true}, true
	case p.accept("hawaii standard time|hawaii - aleutian standard time"):
		return zone{minutes: -600, known: true}, true
	case p.accept("central european time"):
		return zone{minutes: 60, known: true}, true
	case p.accept("central european summer time"):
		return zone{minutes: 120, known: true}, true
	}
	if hours, ok := lookup(p, zoneHours); ok {
		if hours == 0 && (p.peek().glued || p.sees("+")) {
			if z, ok := attempt(p, func(p *parser) (zone, bool) { return p.utcOffset(1) }); ok {
				return z, true
			}
		}
		return zone{minutes: int(hours * 60), known: true}, word.capital || len(word.text) > 2
	}
	hours, ok := lookup(p, northAmericanHours)
	if !ok {
		return zone{}, false
	}
	z := zone{minutes: hours * 60, known: true}
	switch {
	case len(word.text) == 2:
		z.seasonal, ok = true, p.source(p.at-1, p.at)[1] < 'a'
	case p.accept("daylight time|daylight saving time"):
		z.minutes += 60
	case !p.accept("standard time"):
		z.seasonal, ok = true, p.accept("time") || word.capital && p.endsPhrase()
	}
	return z, ok
}

// utcOffset reads "+05:30" or "-0800", with at least fewest digits for the hour.
func (p *parser) utcOffset(fewest int) (zone, bool) {
	sign := 1
	if p.sees("-") {
		sign = -1
	}
	if !p.accept("+|-") || !p.peek().glued {
		return zone{}, false
	}
	n, ok := p.integer(4, 4)
	hours, minutes := n/100, n%100
	if !ok {
		if hours, ok = p.integer(fewest, 2); ok && p.token(p.at+1).kind == digits && p.infix(":") {
			minutes, ok = p.integer(2, 2)
		}
	}
	return zone{minutes: sign * (hours*60 + minutes), known: true}, ok && hours <= 14 && minutes%15 == 0 && minutes < 60
}

// shareZone gives the zone of a text's first clock time to those that have none,
// unless anything suggests that the text uses a second zone.
func (r *resolver) shareZone(found []expression) {
	var clocks []*clock
	for _, e := range found {
		if e.point == nil || e.point.clock.grain == noUnit || !e.point.clock.zone.known && r.blockOf(e).Quoted { // Another writer may be elsewhere.
			continue
		}
		c := &e.point.clock
		if !c.zone.known && e.point.era != noUnit && clocks != nil {
			continue // a full timestamp says all that it means
		}
		clocks = append(clocks, c)
		if !clocks[0].zone.known || c.zone.known && c.zone != clocks[0].zone || !c.zone.known && r.isLocal(e) {
			return
		}
	}
	for _, c := range clocks {
		c.zone = clocks[0].zone
	}
}

// isLocal reports whether the clock time e is marked as another place's:
// "9:10 local time", "14:10 UTC (10:10 in Boston)", "9:10 my time".
func (r *resolver) isLocal(e expression) bool {
	for i := e.first; i < e.end+3; i++ {
		if list("local|locally|lt|time|ist|ast|cst|bst").has(r.parser.token(i).text) {
			return true
		}
	}
	return r.inBrackets(e)
}
