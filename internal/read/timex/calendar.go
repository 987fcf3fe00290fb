package timex

import (
	"strconv"
	"strings"

	"thence/internal/calendar"
)

// stages narrow a time without changing its value.
const stages list = "early to mid -|mid - to - late|mid to late|early -|late -|mid -|early|late|mid"

// monthName reads a month, and the point after its abbreviation if a number follows.
func (p *parser) monthName() (int, bool) {
	word := p.peek().text
	month, ok := lookup(p, months)
	if ok && abbreviatesMonth(word) && (p.token(p.at+1).kind == digits || list("'|,").has(p.token(p.at+1).text)) {
		p.glue(".")
	}
	return month, ok
}

func abbreviatesMonth(word string) bool {
	return len(word) == 3 && word != "may" || word == "sept"
}

// plainWord reports whether the month at token i is more likely a verb: "may", "march".
func (p *parser) plainWord(i int) bool {
	return !p.token(i).capital && list("may|march|mar|august|dec|sep").has(p.token(i).text)
}

// dayThenMonth reads "6 May" or "the 25th of August".
func (p *parser) dayThenMonth() (point, bool) {
	first := p.at
	definite := p.accept("the")
	start := p.at
	day, ok := p.dayNumber()
	if !ok {
		return point{}, false
	}
	cardinal := p.token(p.at-1).kind == digits
	of := p.accept("of|day of")
	name := p.at
	month, ok := p.monthName()
	pt := point{month: month, day: day, order: spelledDayFirst}
	if p.plainWord(name) && !p.follows(first, "on") || day > 31 {
		pt.support = fragment
	}
	switch {
	case !ok, definite && cardinal, !of && p.token(start).kind == letters, p.token(name).newLine && !p.follows(first, timeCues+"|on"):
		return pt, false
	case cardinal && p.peek().kind == digits && len(p.peek().text) <= 2 && p.token(p.at+1).text == "," && p.labelled(first):
		return pt, false
	}
	return p.withShortYear(pt), true
}

// withShortYear reads the "97" of "21 Jan 97", where it can be no count or hour.
func (p *parser) withShortYear(pt point) point {
	end := p.at
	p.accept(",")
	year, ok := p.integer(2, 2)
	closes := p.sees(".|,|(|)|;|i|he|she|we|they|the|at") || p.at == len(p.tokens)
	if ok && closes && p.endsClean() && !p.token(p.at-1).newLine && (year >= 60 || year < 10) && pt.support == certain && (p.token(end).text != "," || !p.sees(",")) {
		pt.year, pt.era, pt.centuryless = year, Year, true
	} else {
		p.at = end
	}
	return pt
}

// monthThenDay reads "Sept. 4" or "March the eighth".
func (p *parser) monthThenDay() (point, bool) {
	first := p.at
	month, ok := p.monthName()
	if !ok {
		return point{}, false
	}
	definite := p.accept("the")
	spelled := p.peek().kind == letters
	day, ok := p.dayNumber()
	if !ok || !p.endsClean() || definite && p.token(p.at-1).kind == digits {
		return point{}, false
	}
	_, counted := pluralUnits[p.peek().text]
	if counted || (spelled || definite || p.follows(first, "in")) && !p.endsPhrase() && p.peek().kind != digits || p.sees("%|percent|million|billion") {
		return point{}, false
	}
	pt := point{month: month, day: day, order: spelledMonthFirst}
	if p.plainWord(first) && !p.follows(first, "on") || day > 31 {
		pt.support = fragment
	}
	return p.withShortYear(pt), true
}

// month reads a month alone, which may also be a verb or somebody's name.
func (p *parser) month() (point, bool) {
	first := p.at
	word := p.peek()
	month, ok := p.monthName()
	if !ok {
		return point{}, false
	}
	pt := point{month: month, support: p.monthSupport(first, word)}
	if p.follows(first, "in|since") && p.peek().kind == digits && p.peek().text >= "60" { // "in November 91"
		pt = p.withShortYear(pt)
	}
	return pt, true
}

const personWords list = "mr|mrs|ms|miss|dr|prof|aunt|sister|daughter|wife|mother|friend|colleague|neighbour|neighbor|niece|cousin|partner|" +
	"nurse|manager|assistant|named|called|dear|hi|hello|thanks|thanked|told|asked|met|with|married|phoned|emailed"

func (p *parser) monthSupport(first int, word *token) support {
	strong := p.follows(first, "in|since|until|till|during|throughout|through|early|late|mid|-|last|next")
	weak := p.follows(first, timeCues+"|of|to|for|the|and")
	surname := p.nameWord(p.at) && !p.peek().newLine
	acts := list("said|says|told|asked|who|wrote|replied|smiled|thanked").has(p.peek().text)
	switch {
	case p.plainWord(first):
		return when(p.follows(first, "in|since|until") && p.endsPhrase(), certain, fragment)
	case strong && (!surname || !p.follows(first, "through|-")):
		return certain
	case abbreviatesMonth(word.text):
		return when(weak && p.endsPhrase() && word.text != "jan" && word.capital, certain, fragment)
	case !list("march|april|may|june|august").has(word.text):
		return when(surname && !weak, doubtful, certain)
	case p.inName(first) || acts || p.follows(first, personWords) || p.follows(first, ".") && p.follows(first-1, "mr|mrs|ms|dr"):
		return fragment
	case p.follows(first, "the") && word.text == "march" && p.endsPhrase():
		return fragment
	case p.follows(first, "to") && !p.follows(first-1, delays+"|back|forward|up|prior"),
		p.follows(first, "from|for|by") && p.follows(first-1, "letter|message|email|call|gift|present|note|written|signed|made"):
		return when(p.inVerbFrame(first), fragment, doubtful)
	case weak && !p.sees("'") && !p.follows(first, "and"):
		return certain
	case p.startsSentence(first) && list("may|march").has(word.text):
		return fragment
	}
	return doubtful
}

// inVerbFrame reports whether a verb that takes a person comes shortly before token i.
func (p *parser) inVerbFrame(i int) bool {
	for j := i - 1; j > i-7 && p.token(j).alphanumeric(); j-- {
		if list("gave|give|handed|sent|send|spoke|speak|talked|talk|wrote|said|lent|sold|showed|introduced|got|received").has(p.token(j).text) {
			return true
		}
	}
	return false
}

// ordinalDay reads "the 3rd", which stands alone only as in "on the 3rd".
func (p *parser) ordinalDay() (point, bool) {
	first := p.at
	definite := p.accept("the")
	numeric := p.peek().kind == digits
	day, ok := attempt(p, (*parser).ordinal)
	if !ok {
		if !p.accept("last day") {
			return point{}, false
		}
		return point{day: lastOne, support: fragment}, true
	}
	whole := p.sees("day of") && p.accept("day")
	alone := definite && !whole && p.endsPhrase() && !p.sees("of|and|or") && (numeric || !looksPast(p.peek().text)) &&
		(p.follows(first, "on") && (numeric || day > 3) || numeric && p.follows(first, "by|until|since|before|after|from"))
	return point{day: day, support: when(alone, certain, fragment)}, day <= 31 && (definite || numeric)
}

// weekday reads "Tuesday" or "Tue.".
func (p *parser) weekday() (point, bool) {
	first := p.at
	word := p.peek()
	day, ok := lookup(p, weekdays)
	if !ok {
		return point{}, false
	}
	pt := point{weekday: day}
	if strings.HasSuffix(word.text, "day") {
		if p.sees("times|telegraph|mirror|herald|express|school|post") && (p.peek().capital || p.sees("school")) ||
			p.follows(first, "black|cyber|bloody|super") && p.token(first-1).capital {
			pt.support = ruledOut
		}
		if p.follows(first, "on") {
			pt.day, _ = attempt(p, (*parser).dayAfterWeekday)
		}
		return pt, true
	}
	if next := p.token(p.at + 1); next.kind == digits || next.text == "," || months[next.text] > 0 {
		p.glue(".")
	}
	common := list("sat|sun|wed|mon").has(word.text)
	pt.support = when(p.follows(first, "on|by|until|till|since|last|next|this") && !p.nameWord(p.at), certain, fragment)
	return pt, word.capital || !common
}

// dayAfterWeekday reads the 21 of "on Monday 21", where it can be no count or hour.
func (p *parser) dayAfterWeekday() (int, bool) {
	day, ok := p.integer(2, 2)
	if !ok || day <= 12 || day > 31 || !p.endsClean() || !p.sees(".|,|at") && p.at < len(p.tokens) || p.token(p.at-1).newLine {
		return 0, false
	}
	return day, true
}

// nthInMonth reads "the first Monday" or "the last week", which need a month.
func (p *parser) nthInMonth() (point, bool) {
	if !p.accept("the") {
		return point{}, false
	}
	pt := point{nth: lastOne, support: fragment}
	if !p.accept("last|final") {
		var ok bool
		if pt.nth, ok = p.ordinal(); !ok || pt.nth > 5 {
			return pt, false
		}
	}
	if !p.accept("week") {
		if pt.weekday, _ = lookup(p, weekdays); pt.weekday == 0 {
			return pt, false
		}
	}
	return pt, p.sees("of|in")
}

// numberedWeek reads "week 37", which needs a year.
func (p *parser) numberedWeek() (point, bool) {
	if !p.accept("week") {
		return point{}, false
	}
	week, ok := p.integer(1, 2)
	return point{week: week, support: fragment}, ok && week >= 1 && week <= 53
}

// season reads "the summer" or "early spring". "Fall" and "spring" need a cue.
func (p *parser) season() (point, bool) {
	first := p.at
	definite := p.accept("the")
	staged := p.accept(stages)
	word := p.peek()
	part, ok := lookup(p, seasons)
	if !ok {
		return point{}, false
	}
	pt := point{part: part}
	cued := staged || p.follows(first, "in|during|by|until|since|through|throughout|over")
	switch {
	case word.capital && p.inName(p.at-1):
		pt.support = fragment
	case !definite && (p.follows(first, someOne) || !cued && p.follows(first-1, someOne) && !functionWords.has(p.token(first-1).text)):
		pt.support = fragment // "one summer", "a hard winter"
	case word.text == "fall" || word.text == "spring":
		pt.support = when((cued || definite && word.text == "spring" && p.sees("and")) && !p.sees("of|in|from") && p.endsPhrase(), certain, when(word.text == "fall", fragment, doubtful))
	case !cued && !p.endsPhrase() || word.capital && !cued:
		pt.support = doubtful
	}
	return pt, true
}

// spelledYearPart reads "the third quarter", "fourth-quarter" or "the first half".
func (p *parser) spelledYearPart() (point, bool) {
	definite := p.accept("the")
	p.accept("fiscal -|fiscal")
	n, ok := attempt(p, (*parser).ordinal)
	if !ok && (!definite || !p.sees("last half|latter half|final quarter|last quarter of")) {
		return point{}, false
	}
	if !ok {
		p.at++
	}
	p.accept("fiscal")
	p.infix("-")
	if p.accept("half") {
		return point{part: "H" + strconv.Itoa(when(ok, n, 2)), support: fragment}, n <= 2
	}
	pt := point{part: "Q" + strconv.Itoa(when(ok, n, 4))}
	if !p.accept("quarter") || n > 4 || p.sees("- final|- finals|final|finals") {
		return pt, false
	}
	if p.habits.sport || p.sees("of") && !currencies.has(p.token(p.at+1).text) {
		pt.support = fragment
	}
	return pt, true
}

// codedYearPart reads "Q3", "H1 2021", "3Q22" or "2022-Q3".
func (p *parser) codedYearPart() (point, bool) {
	var pt point
	if year, ok := p.integer(4, 4); ok {
		pt.year, pt.era = year, Year
		if p.infix("-"); !plausibleYear(year) {
			return pt, false
		}
	}
	n, leads := p.integer(1, 1)
	letter := p.peek()
	if leads && !letter.glued || !p.accept("q|h") {
		return pt, false
	}
	if !leads && p.peek().glued {
		n, _ = p.integer(1, 1)
	}
	if end := p.at; pt.era == noUnit && (p.infix("-|/|'") || p.peek().glued) {
		var ok bool
		if pt, ok = p.yearDigits(); !ok {
			pt, p.at = point{}, end
		}
	}
	pt.part = strings.ToUpper(letter.text) + strconv.Itoa(n)
	if pt.era == noUnit && (letter.text == "h" || leads || !letter.capital || p.sees(":|.") && p.token(p.at-2).newLine) {
		pt.support = fragment
	}
	_, ok := calendar.YearParts[pt.part]
	return pt, ok && (letter.capital || !leads)
}

// someOne are the words that leave open which season is meant.
const someOne list = "a|an|one|any|another|single"
