package timex

import (
	"strings"

	"thence/document"
)

const (
	rangeWords list = "to|until|till|through|thru|-|—"
	listWords  list = ", and|, or|and|or|&|,|/"
	// maxMembers bounds how many bare numbers may share one month: "12, 13 and 14 May".
	maxMembers = 8
)

// appendWithRange appends e, and the bare numbers on either side that borrow
// its words: the 12 of "12 to 15 August", the 45 of "1939-45".
func (p *parser) appendWithRange(found []expression, e expression) []expression {
	floor := 0
	if len(found) > 0 {
		floor = found[len(found)-1].end
	}
	members := []expression{e}
	for len(members) < maxMembers {
		opening, ok := p.openingMember(members[0], floor)
		if !ok {
			break
		}
		members = append([]expression{opening}, members...)
	}
	for p.at = e.end; len(members) < maxMembers; {
		closing, ok := attempt(p, func(p *parser) (expression, bool) { return p.closingMember(members[len(members)-1]) })
		if !ok {
			break
		}
		members = append(members, closing)
	}
	for _, m := range members {
		m.joined = len(found) > 0 && p.joins(found[len(found)-1], m)
		found = append(found, m)
	}
	return found
}

// joins reports whether two points are the ends of a range or members of a list.
func (p *parser) joins(a, b expression) bool {
	if a.point == nil || b.point == nil || a.point.slot() == noUnit || b.point.slot() == noUnit {
		return false
	}
	if a.point.open() && a.point.slot() == Year && b.point.slot() == Week { // "from 14 September to Thursday" may be long
		return false
	}
	if end := p.match(a.end, rangeWords); end > a.end {
		return end == b.first || p.match(end, "the|about|around") == b.first
	}
	end := p.match(a.end, listWords)
	return end > a.end && end == b.first && a.point.grain() == b.point.grain() ||
		end == b.first && p.token(a.end).text == "and" && a.point.timed() && b.point.timed()
}

// openingMember looks back from e, but not before token floor, for the other end of a range.
func (p *parser) openingMember(e expression, floor int) (expression, bool) {
	link := e.first - 1
	if p.follows(e.first, "the") {
		link--
	}
	word := p.token(link).text
	if !rangeWords.has(word) && !listWords.has(word) {
		return expression{}, false
	}
	for first := max(floor, link-3); first < link; first++ {
		p.at = first
		m, ok := p.borrower(e, word)
		if ok && p.at == link && p.startsClean(first) && !p.labelled(first) && (!p.token(first).glued || !p.follows(first, "-|/|.")) {
			m.first, m.end = first, link
			return m, true
		}
	}
	return expression{}, false
}

// borrower reads a number that means something once it has the words of e.
func (p *parser) borrower(e expression, link string) (expression, bool) {
	first := p.at
	ranged := rangeWords.has(link) || link == "and" && p.follows(first, "between")
	if e.point == nil {
		return p.borrowUnit(e, ranged || link == "or")
	}
	pt, lead := *e.point, p.token(e.first)
	numbered := lead.kind == digits || lead.text == "the" && p.token(e.first+1).kind == digits
	switch {
	case pt.clock.grain != noUnit && numbered && (pt.clock.meridiem || pt.dayPart != "") && (pt.day == 0 || p.startsWithClock(e)):
		p.at = first
		own, ok := p.clockTime()
		return expression{point: &point{clock: own.clock.before(pt.clock.during(pt.dayPart))}}, ok && (ranged || link == "or")
	case pt.day > 0 && numbered && (pt.order == spelledDayFirst || pt.order == noOrder && pt.era == noUnit):
		p.accept("the")
		day, ok := p.dayNumber()
		cued := ranged || p.follows(first, "on|of|,|for")
		return expression{point: &point{day: day}}, ok && cued && day <= 31 && (day < pt.day || p.follows(first, "from|between"))
	case pt.slot() == noUnit && pt.era == Year && pt.year < 0:
		n, ok := p.integer(1, 4)
		return expression{point: &point{year: 1 - n, era: Year}}, ok && ranged && 1-n < pt.year
	case pt.slot() == noUnit && pt.era == century && pt.year > 0:
		p.accept("the")
		n, ok := p.ordinal()
		return expression{point: &point{year: (n - 1) * 100, era: century}}, ok && link != ","
	case pt.part != "" && partUnit(pt.part) == quarter:
		p.accept("the")
		n, ok := p.ordinal()
		return expression{point: &point{part: "Q" + string(rune('0'+n))}}, ok && n <= 4 && link != ","
	case pt.part != "" && partUnit(pt.part) == season:
		part, ok := lookup(p, seasons)
		return expression{point: &point{part: part}}, ok && link != ","
	case pt.month > 0 && pt.day == 0:
		month, ok := p.monthName()
		return expression{point: &point{month: month}}, ok && p.token(first).capital && (link != "," || p.follows(first, "in|,"))
	case pt.weekday > 0 && pt.day == 0:
		day, ok := lookup(p, weekdays)
		return expression{point: &point{weekday: day}}, ok && p.token(first).capital
	}
	return expression{}, false
}

func (p *parser) startsWithClock(e expression) bool {
	p.at = e.first
	pt, ok := p.clockTime()
	return ok && !pt.clock.twelve
}

// before returns c in the half of the day that puts it shortly before end: the 11 of "11 to 2 p.m.".
func (c clock) before(end clock) clock {
	if c.twelve {
		c.hour, c.twelve = c.hour%12+end.hour/12%2*12, false
		if c.hour > end.hour {
			c.hour = (c.hour + 12) % 24
		}
	}
	if !c.zone.known {
		c.zone = end.zone
	}
	return c
}

// borrowUnit reads the "two" of "two to three weeks".
func (p *parser) borrowUnit(e expression, ranged bool) (expression, bool) {
	if len(e.length.terms) != 1 || e.length.framed {
		return expression{}, false
	}
	n, ok := p.cardinal()
	t := e.length.terms[0]
	l := length{terms: []term{{n, t.unit}}}
	return expression{kind: document.Duration, value: l.String()}, ok && ranged && n >= 1 && n < t.amount
}

// closingMember reads, after e, a number that needs the words of e.
func (p *parser) closingMember(e expression) (expression, bool) {
	link := p.at
	if e.kind == document.Set && strings.HasPrefix(e.value, "XXXX-WXX-") && p.accept(listWords) { // "every Monday and Friday"
		first := p.at
		pt, ok := p.simplePoint()
		return expression{first: first, end: p.at, kind: e.kind, value: pt.weekly()}, ok && pt.open() && pt.slot() == Week && p.endsClean()
	}
	if e.point == nil || !p.accept(rangeWords) && !p.accept(listWords) {
		return expression{}, false
	}
	pt, first := *e.point, p.at
	ranged := rangeWords.has(p.token(link).text)
	next := point{}
	ok := false
	switch {
	case pt.era == Year && !pt.centuryless && pt.grain() != Day && p.token(link-1).kind == digits && p.token(first).glued && p.token(link).text != ",":
		next.era = Year
		next.year, ok = p.closingYear(pt.year)
	case pt.era == Year && pt.slot() == noUnit && !pt.centuryless && p.follows(first, "and") && p.follows(e.first, "the"): // "the 2008 and 2012 elections"
		next.era = Year
		next.year, ok = p.integer(4, 4)
		ok = ok && next.year > pt.year && next.year-pt.year < 30 && !p.sees("-|/")
	case pt.era == decade && pt.year > 0: // "the 1970s and 80s"
		n, short := p.integer(2, 2)
		next, ok = point{year: pt.year/100*100 + n, era: decade, centuryless: pt.centuryless}, short && n%10 == 0 && n > pt.year%100 && p.glue("s")
	case pt.day > 0 && pt.era == noUnit && !pt.timed() && pt.order != spelledDayFirst && pt.month > 0:
		next, ok = p.closingDay(pt, ranged)
	case pt.month > 0 && pt.day == 0 && (ranged || p.follows(e.first, "between|in")) && p.peek().capital:
		next, ok = p.simplePoint()
		ok = ok && next.month > 0 && (ranged || next.support != fragment && !looksPast(p.peek().text))
	case pt.weekday > 0 && ranged:
		next, ok = p.simplePoint()
		ok = ok && next.weekday > 0
	case pt.clock.grain != noUnit && ranged:
		next, ok = p.simplePoint()
		ok = ok && next.clock.grain != noUnit && !next.clock.bare
	}
	return expression{first: first, end: p.at, point: &next}, ok && p.endsClean()
}

// closingDay reads the "5, 2020" of "May 3-5, 2020".
func (p *parser) closingDay(opening point, ranged bool) (point, bool) {
	first := p.at
	if _, timed := attempt(p, (*parser).sureClock); timed {
		return point{}, false
	}
	day, ok := p.dayNumber()
	if !ok || day <= opening.day || day > 31 || months[p.peek().text] > 0 || p.token(first).kind != digits || p.sees("of") || p.sees("/") && p.peek().glued {
		return point{}, false
	}
	pt := point{month: opening.month, day: day, order: opening.order}
	end := p.at
	p.accept(",")
	if year, ok := p.plainYear(); ok {
		return merge(pt, year), true
	}
	p.at = end
	return pt, ranged && p.token(first).glued || p.endsPhrase() && !looksPast(p.peek().text) && (!p.follows(first, ",") || p.sees(",|and|or"))
}

func (p *parser) sureClock() (point, bool) {
	pt, ok := p.clockTime()
	return pt, ok && !pt.clock.twelve || ok && pt.clock.minute > 0
}
