package timex

import "cmp"

// A point is the meaning of a date or time before the context is applied: the
// fields that the words state, and how to find those that they leave out.
type point struct {
	year        int  // astronomical: 0 is 1 BC
	era         Unit // Year, decade or century if year is stated
	centuryless bool // '99
	explicitEra bool // 480 BC

	part         string // a key of yearParts
	month, day   int
	week         int
	weekday, nth int
	holiday      *holiday
	order        dayOrder

	dayPart string // a key of partHours
	clock   clock

	stage int // -1 for "early", 1 for "late"

	shift   *shift   // gives the frame in which the fields lie
	pointer *pointer // picks among frames: "last" in "last Tuesday"
	support support
}

// slot returns the unit within which the stated fields recur: Year for "6 May".
func (pt point) slot() Unit {
	switch {
	case pt.month > 0 || pt.part != "" || pt.week > 0 || pt.holiday != nil:
		return Year
	case pt.day != 0 || pt.nth != 0:
		return Month
	case pt.weekday > 0:
		return Week
	case pt.timed():
		return Day
	}
	return noUnit
}

// grain returns the finest unit of the calendar that the point names.
func (pt point) grain() Unit {
	switch {
	case pt.day != 0 || pt.weekday > 0 || pt.holiday != nil:
		return Day
	case pt.week > 0 || pt.nth != 0:
		return Week
	case pt.month > 0:
		return Month
	case pt.part != "":
		return partUnit(pt.part)
	case pt.shift != nil:
		return pt.shift.unit
	}
	return pt.era
}

func partUnit(part string) Unit {
	switch part[0] {
	case 'Q':
		return quarter
	case 'H':
		return half
	}
	return season
}

func (pt point) timed() bool { return pt.dayPart != "" || pt.clock.grain != noUnit }

// open reports whether the context has to supply the frame.
func (pt point) open() bool { return pt.era == noUnit && pt.shift == nil && pt.pointer == nil }

// timeOfDay spells what follows the date in a value.
func (pt point) timeOfDay() string {
	switch {
	case pt.clock.grain != noUnit:
		return "T" + pt.clock.during(pt.dayPart).String()
	case pt.dayPart != "":
		return "T" + pt.dayPart
	}
	return ""
}

// pointModifiers belong to an expression's extent but leave its value alone.
const pointModifiers list = "the very end of|the end of|end of|the beginning of|the start of|the middle of|the close of|the rest of|the remainder of|" +
	"the early part of|the latter part of|the turn of|early in|late in|earlier in|later in|early on|late on|earlier on|later on|earlier|later|sometime|" + stages

var stageWords = map[string]int{"early": -1, "beginning": -1, "start": -1, "late": 1, "end": 1, "close": 1, "latter": 1}

// modifiedPoint reads a date or time with any modifier: "the end of last year".
func (p *parser) modifiedPoint() (expression, bool) {
	first := p.at
	modified := p.accept(pointModifiers)
	start := p.at
	pt, ok := p.compose((*parser).anyPart)
	for i := first; i < start; i++ {
		pt.stage = cmp.Or(pt.stage, stageWords[p.token(i).text])
	}
	if ok && modified && pt.support == doubtful && !p.sees("of") {
		pt.support = certain
	}
	if ok && modified && pt.support == fragment && p.at == start+1 && pt.month > 0 && p.token(start).capital {
		pt.support = certain
	}
	return expression{point: &pt, support: pt.support}, ok && pt.support != fragment
}

// simplePoint reads a point that is not itself an offset from another.
func (p *parser) simplePoint() (point, bool) { return p.compose((*parser).simplePart) }

func (p *parser) simplePart() (point, bool) {
	return longest(p, (*parser).numericDate, (*parser).glogStamp, (*parser).dayThenMonth, (*parser).rareDate, (*parser).monthThenDay, (*parser).month, (*parser).weekday,
		(*parser).holiday, (*parser).season, (*parser).spelledYearPart, (*parser).codedYearPart, (*parser).numberedWeek,
		(*parser).decade, (*parser).century, (*parser).ordinalDay, (*parser).nthInMonth, (*parser).clockPart, (*parser).year,
		(*parser).partOfDay, (*parser).relativeDay, (*parser).pointed, (*parser).definiteUnit)
}

func (p *parser) anyPart() (point, bool) {
	return longest(p, (*parser).simplePart, (*parser).beforeLast, (*parser).offset, (*parser).spanOfDay)
}

// clockPart keeps a number that is not much of a clock from hiding a year.
func (p *parser) clockPart() (point, bool) {
	first := p.at
	pt, ok := p.clockTime()
	pt.clock.bare = p.at == first+1 && pt.support == fragment || p.token(first+1).text == "." && pt.support == fragment
	pt.clock.cued = p.follows(first, clockCues)
	return pt, ok
}

const connectors list = ", at|, on|, in|at|on|of|in|,|' s|@|-|/"

// compose reads parts for as long as each fits with those before it.
func (p *parser) compose(part func(*parser) (point, bool)) (point, bool) {
	pt, ok := part(p)
	if !ok {
		return pt, false
	}
	for pt.support != ruledOut {
		end := p.at
		p.accept(connectors)
		link := ""
		if p.at > end {
			link = p.token(when(p.token(end).text == ",", p.at-1, end)).text
		}
		if link != "" && link != "," {
			p.accept(stages)
		}
		rough := p.accept(roughly)
		if rough && p.token(p.at+1).kind == digits {
			p.glue(".")
		}
		start := p.at
		next, ok := part(p)
		if ok && link == "at" && p.token(start).kind == digits {
			next.clock.bare = next.clock.bare && !p.endsBareClock(start) // "Saturday at 5"
		}
		if ok && !p.breaksLine(end, start, next) && (!rough || next.timed()) {
			if whole, ok := join(pt, next, link); ok && (p.endsClean() || next.timed()) && !p.countsNoun(link, next) {
				pt = whole
				continue
			}
		}
		p.at = end
		break
	}
	if pt.part == "WI" && pt.era == Year && p.opensYearRange(pt.year) { // "the winter of 1941-42"
		p.at++
		pt.year, _ = p.closingYear(pt.year)
	}
	return pt, true
}

// breaksLine reports whether the part at token start begins an entry of its
// own on a new line, as a log's clock does under a dated heading.
func (p *parser) breaksLine(end, start int, next point) bool {
	if !p.token(start).newLine || start > end {
		return false
	}
	return next.clock.grain != noUnit || next.grain() == Day && next.weekday == 0 && next.era != noUnit || p.sees(":|-|—")
}

// countsNoun reports whether the part just read counts the noun after it:
// "on 5 May, 2000 soldiers left", "on Tuesday the first bus left".
func (p *parser) countsNoun(link string, next point) bool {
	if next.slot() == Month && next.support == fragment && !p.sees("of") {
		return !p.endsPhrase() || ordinalWords[p.token(p.at-1).text] > 0 && p.peek().alphanumeric()
	}
	round := next.slot() == noUnit && next.era == Year && next.year%100 == 0
	return round && link == "," && (looksPlural(p.peek().text) || p.sees(measures))
}

// join combines two parts that were written with link between them.
func join(a, b point, link string) (point, bool) {
	if b.support == ruledOut {
		return a, false
	}
	switch {
	case a.timed() && b.timed():
		if !refinesTime(a, b, link) {
			return a, false
		}
	case a.timed() && a.grain() == noUnit:
		if b.grain() != Day || a.clock.bare || b.support == fragment && b.weekday == 0 || !list("on|of|,|-").has(link) && link != "" {
			return a, false
		}
	case b.timed() && b.grain() == noUnit:
		isCounted := a.slot() == Month && a.support == fragment && b.dayPart != "" // "the first night"
		if a.grain() != Day || isCounted || b.clock.bare || link == "of" || link == "on" || link == "/" || link == "'" || link == "," && b.dayPart != "" {
			return a, false
		}
	case !repeatsDay(a, b, link) && !nests(a, b, link, false) && !nests(b, a, link, true):
		return a, false
	}
	return merge(a, b), true
}

// refinesTime reports whether one part gives the clock and the other the part of the day.
func refinesTime(a, b point, link string) bool {
	if a.clock.grain == noUnit && b.clock.grain == noUnit { // "the early hours of Monday morning"
		return link == "" && a.grain() == Day && b.grain() == noUnit && a.dayPart == b.dayPart && b.support != certain && a.shift == nil
	}
	if a.clock.grain == noUnit {
		a, b = b, a
	} else if link == "," || link == "-" {
		return false
	}
	return a.clock.grain != noUnit && a.dayPart == "" && b.clock.grain == noUnit &&
		(a.grain() == noUnit || b.grain() == noUnit) && (!a.clock.bare || a.clock.cued)
}

// repeatsDay reports whether a weekday and a date name one day: "Monday, 3 March".
func repeatsDay(a, b point, link string) bool {
	if link != "" && link != "," {
		return false
	}
	if a.slot() == Week && a.shift == nil {
		return b.day > 0 && b.weekday == 0 && (b.support != fragment || link == "" || b.month > 0)
	}
	return b.slot() == Week && b.open() && (a.timed() || link == "" && a.support == certain) && a.weekday == 0 && a.day > 0
}

// nests reports whether outer is the frame that inner lacks: "the 3rd" of "last month".
func nests(inner, outer point, link string, outerFirst bool) bool {
	if !inner.open() || inner.slot() != outer.grain() || outer.timed() || inner.slot() <= Day {
		return false
	}
	relative := outer.shift != nil
	switch {
	case outerFirst:
		return link == "'" && inner.part != "" || link == "" && !relative && inner.part != "" && partUnit(inner.part) == quarter ||
			link == "" && relative && inner.month > 0 && inner.day > 0 || inner.slot() == Week && (link == "on" || link == "")
	case relative && outer.shift.from == either:
		return link == "of"
	case relative:
		return link == "of" || link == "" && inner.slot() != Month && (inner.support != fragment || inner.month > 0)
	case inner.slot() == Month:
		return (link == "of" || link == "in" && inner.nth != 0) && (outer.support != fragment || outer.month > 0)
	}
	return link == "" || link == "of" || link == "," && (inner.support != fragment || inner.month > 0) || link == "in" && inner.day > 0
}

func merge(a, b point) point {
	if b.era != noUnit {
		a.year, a.era, a.centuryless, a.explicitEra, a.pointer = b.year, b.era, b.centuryless, b.explicitEra, nil
	}
	a.part, a.dayPart = cmp.Or(a.part, b.part), cmp.Or(a.dayPart, b.dayPart)
	a.month, a.day, a.week = cmp.Or(a.month, b.month), cmp.Or(a.day, b.day), cmp.Or(a.week, b.week)
	a.weekday, a.nth, a.holiday = cmp.Or(a.weekday, b.weekday), cmp.Or(a.nth, b.nth), cmp.Or(a.holiday, b.holiday)
	a.order, a.clock = cmp.Or(a.order, b.order), cmp.Or(a.clock, b.clock)
	a.shift, a.pointer = cmp.Or(a.shift, b.shift), cmp.Or(a.pointer, b.pointer)
	a.clock.bare = false
	a.support = certain
	return a
}
