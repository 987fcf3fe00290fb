package timex

import "thence/internal/calendar"

// A dayOrder is what a date in figures shows about the order of day and month.
type dayOrder int

const (
	noOrder        dayOrder = iota
	eitherWay               // 03/04/2020, read month first until the text is weighed
	dottedWay               // 03.04.2020, which is nearly always day first
	dayFirst                // 13/04/2020
	monthFirst              // 04/13/2020
	recentDayFirst          // 03/04/2020 in a text of 3 April
	recentMonthFirst
	spelledDayFirst
	spelledMonthFirst
)

func (pt point) ambiguous() bool { return pt.order == eitherWay || pt.order == dottedWay }

// inOrder reads an ambiguous date in the given order.
func (pt point) inOrder(order DateOrder) point {
	if pt.ambiguous() && order == DayFirst {
		pt.day, pt.month = pt.month, pt.day
	}
	return pt
}

// numericDate reads a date in figures, with the clock that a machine glues on.
func (p *parser) numericDate() (point, bool) {
	if p.peek().kind != digits && months[p.peek().text] == 0 {
		return point{}, false
	}
	pt, ok := longest(p, (*parser).yearFirstDate, (*parser).yearLastDate, (*parser).gluedDate, (*parser).compactDate, (*parser).twoPartDate, (*parser).dottedMonth)
	if !ok || pt.day == 0 {
		return pt, ok
	}
	end := p.at
	if p.infix("t|:|_") {
		if c, ok := longest(p, (*parser).compactClock, (*parser).clockTime); ok && p.at > end+2 || ok && len(p.token(end+1).text) >= 4 {
			pt.clock, pt.support = c.clock, certain
			pt.clock.twelve = false
			if !c.clock.zone.known && p.peek().glued {
				if z, ok := attempt(p, func(p *parser) (zone, bool) { return p.zone(true) }); ok {
					pt.clock.zone = z
				}
			}
			return pt, true
		}
	}
	p.at = end
	if next := p.peek(); len(next.text) == 4 && !next.newLine && pt.support == certain && pt.era == Year { // "3/16/21 1400"
		if c, ok := p.compactClock(); ok && (!p.peek().alphanumeric() || p.peek().newLine) && p.endsClean() && !p.sees("-|/") {
			pt.clock = c.clock
			return pt, true
		}
	}
	p.at = end
	if !p.peek().newLine && pt.order == noOrder && pt.era == Year && p.token(end+1).text == "." && len(p.peek().text) == 2 { // "2024-04-15 14.43"
		if c, _ := p.clockTime(); c.clock.grain != noUnit && calendar.ValidClock(c.clock.hour, c.clock.minute, 0) && p.at > end+2 && (p.peek().newLine || c.support == certain) {
			pt.clock = c.clock
			return pt, true
		}
	}
	p.at = end
	return pt, true
}

func plausibleYear(year int) bool { return year >= 1000 && year <= 2199 }

// yearFirstDate reads 2024-09-12, 2024/9/12, 2024-Sep-12, 2024-09 or 2024-W37.
func (p *parser) yearFirstDate() (point, bool) {
	first := p.at
	year, ok := p.integer(4, 4)
	separator := list(p.peek().text)
	if !ok || !plausibleYear(year) || !p.infix("-|/|.") {
		return point{}, false
	}
	pt := point{year: year, era: Year}
	if p.accept("w") {
		pt.week, ok = p.integer(2, 2)
		return pt, ok && pt.week >= 1 && pt.week <= 53
	}
	padded := len(p.peek().text) == 2
	if pt.month, ok = p.integer(1, 2); !ok {
		pt.month, ok = lookup(p, months)
	}
	if !ok || pt.month == 0 || p.labelled(first) && separator == "." {
		return pt, false
	}
	if p.token(p.at+1).kind != digits || !p.infix(separator) {
		// 2011-12 after "the" or before a noun is two years.
		twoYears := pt.month == year%100+1 || pt.month > year%100 && p.follows(first, "the|of")
		return pt, padded && separator == "-" && pt.month <= 12 && !twoYears && !p.labelled(first) && !p.inCode(first)
	}
	pt.day, ok = p.integer(1, 2)
	runsOn := p.peek().glued && p.sees(separator) && p.token(p.at+1).kind == digits && separator == "."
	nearly := pt.month <= 12 && pt.day <= 39 || pt.month <= 19 && pt.day <= 31
	return pt, ok && pt.day > 0 && !runsOn && (nearly || p.follows(first, "on|dated"))
}

// yearLastDate reads 12/28/2019, 28.12.2019 or 28-12-19.
func (p *parser) yearLastDate() (point, bool) {
	first := p.at
	a, ok := p.integer(1, 2)
	separator := list(p.peek().text)
	if !ok || !p.infix("/|-|.") {
		return point{}, false
	}
	b, ok := p.integer(1, 2)
	if !ok || !p.infix(separator) {
		return point{}, false
	}
	pt, ok := p.yearDigits()
	if !ok || !pt.setDayAndMonth(a, b) || p.peek().glued && p.sees(separator) && p.token(p.at+1).kind == digits {
		return pt, false
	}
	if separator == "." && pt.order == eitherWay {
		pt.order = dottedWay
	}
	if !pt.centuryless {
		return pt, separator != "." || !p.follows(first, "version|v|firmware|release|build")
	}
	// With a short year it may as well be a version, a score or a sort code.
	cued := p.follows(first, "on|dated|date|dob|since|until|from|by") || p.token(first).newLine && separator != "." ||
		separator == "-" && (p.habits.slashDates || p.follows(first, dayCues+"|"+looseCues+"|is|was")) && !p.follows(first-1, "record|score|vote|went|finished")
	return pt, calendar.ValidDay(2000, pt.month, pt.day) && !p.labelled(first) && !p.inCode(first) && (separator == "/" || cued)
}

// setDayAndMonth takes two numbers in the only order that can be right, or else month first.
func (pt *point) setDayAndMonth(a, b int) bool {
	pt.month, pt.day = a, b
	switch {
	case a > 12:
		pt.month, pt.day, pt.order = b, a, dayFirst
	case b > 12:
		pt.order = monthFirst
	case a != b:
		pt.order = eitherWay
	}
	return pt.month >= 1 && pt.month <= 12 && pt.day >= 1 && pt.day <= 39
}

// yearDigits reads a year of four digits, or of two.
func (p *parser) yearDigits() (point, bool) {
	if year, ok := p.integer(4, 4); ok {
		return point{year: year, era: Year}, plausibleYear(year)
	}
	year, ok := p.integer(2, 2)
	return point{year: year, era: Year, centuryless: true}, ok
}

// gluedDate reads 27-Aug-2019, 14/Nov/2023, 12SEP24, 27-Aug, Aug/27, Aug-27-2019 or Aug-2019.
func (p *parser) gluedDate() (point, bool) {
	day, dayLeads := p.integer(1, 2)
	isWrapped := p.peek().glued && p.token(p.at+2).text == "-" && p.token(p.at+2).glued // "13- Sep-1998"
	if dayLeads && !p.infix("-|/|.") && (!isWrapped || !p.accept("-")) && !p.peek().glued {
		return point{}, false
	}
	month, ok := lookup(p, months)
	if !ok || dayLeads && (day == 0 || day > 39) {
		return point{}, false
	}
	end := p.at
	if !p.infix("-|/|.") && !p.peek().glued || p.peek().kind != digits {
		p.at = end
		return point{month: month, day: day}, dayLeads
	}
	if !dayLeads && len(p.peek().text) <= 2 {
		if day, _ = p.integer(1, 2); day == 0 || day > 39 || !p.infix("-|/") { // "Aug-27" may as well be in 2027, but not after "on".
			return point{month: month, day: day}, p.follows(end-1, "on") && calendar.ValidDay(2000, month, day)
		}
	}
	pt, ok := p.yearDigits()
	pt.month, pt.day = month, day
	return pt, ok
}

// compactDate reads 20240912, which needs a cue or a clock to be more than a number.
func (p *parser) compactDate() (point, bool) {
	first := p.at
	n, ok := p.integer(8, 8)
	pt := point{year: n / 10000, era: Year, month: n / 100 % 100, day: n % 100}
	pt.support = when(p.follows(first, "on|dated|date|since|until") || looksPast(p.token(first-1).text) && p.endsPhrase() || p.follows(first, ":") && p.follows(first-1, "date"), certain, fragment)
	return pt, ok && pt.year >= 1900 && plausibleYear(pt.year) && calendar.ValidDay(pt.year, pt.month, pt.day)
}

// compactClock reads the 021744Z or 0217 that follows the T of a basic ISO date.
func (p *parser) compactClock() (point, bool) {
	c := clock{grain: Second}
	n, ok := p.integer(6, 6)
	if !ok {
		n, ok = p.integer(4, 4)
		n, c.grain = n*100, Minute
	}
	c.hour, c.minute, c.second = n/10000, n/100%100, n%100
	return point{clock: c}, ok && calendar.ValidClock(c.hour, c.minute, c.second)
}

// labelled reports whether the number at token i names something: "room 2014", "No. 1850".
func (p *parser) labelled(i int) bool {
	if p.token(i).newLine {
		return false
	}
	if p.follows(i, ":") || p.follows(i, ".") && p.follows(i-1, "no|nos|nr|ref|ext|tel|pp|v|apt") {
		i--
	}
	return p.follows(i, labels) || p.follows(i, currencies)
}

// inCode reports whether tokens [first, cursor) are hyphenated to more of a code: "INC-2023-0042".
func (p *parser) inCode(first int) bool {
	before := p.token(first - 2)
	if p.token(first).glued && p.follows(first, "-|/|_|=") && (p.token(first-1).glued || !p.follows(first, "-")) && !list("mid|pre|post|early|late").has(before.text) {
		return true
	}
	next := p.token(p.at + 1)
	return p.peek().glued && p.sees("-|/|_") && next.glued && (next.kind == digits || next.capital && months[next.text] == 0)
}
