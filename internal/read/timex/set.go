package timex

import (
	"fmt"
	"strings"

	"thence/document"
)

var frequencies = map[string]string{
	"hourly": "PT1H", "daily": "P1D", "nightly": "XXXX-XX-XXTNI", "weekly": "P1W", "fortnightly": "P2W", "biweekly": "P2W",
	"monthly": "P1M", "bimonthly": "P2M", "quarterly": "P3M", "semiannually": "P6M", "annually": "P1Y", "yearly": "P1Y", "annual": "P1Y",
}

// set reads a recurrence.
func (p *parser) set() (expression, bool) {
	e, ok := longest(p, (*parser).everyLength, (*parser).everyPoint, (*parser).pluralDays, (*parser).dayOfEveryMonth, (*parser).frequency)
	e.kind = document.Set
	return e, ok
}

// everyLength reads "every day", "every other week" or "every 6 hours".
func (p *parser) everyLength() (expression, bool) {
	if p.accept("q") { // a prescription's q6h
		t, ok := p.term()
		return expression{value: length{terms: []term{t}}.String()}, ok && t.unit == Hour
	}
	p.accept("once")
	if !p.accept("every|each|alternate") {
		return expression{}, false
	}
	if t, ok := longest(p, (*parser).term, (*parser).fractionOfUnit, (*parser).termRange); ok {
		return expression{value: length{terms: []term{t}}.String()}, true
	}
	times := 1
	if p.follows(p.at, "alternate") || p.accept("other") {
		times = 2
	} else if _, counts := units[p.token(p.at+1).text]; counts {
		n, _ := attempt(p, (*parser).ordinal)
		times = max(n, 1)
	}
	p.accept(unitFillers)
	t, ok := p.uncounted()
	t.amount = max(t.amount, 1) * float64(times)
	value := length{terms: []term{t}}.String()
	if value == "P1D" {
		value = p.withTimeOfDay("XXXX-XX-XX", value)
	} else if pt, ok := attempt(p, (*parser).anniversary); ok {
		m, _ := pt.within(unknownMoment)
		value = m.String()
	}
	return expression{value: value}, ok && (t.unit != Second || p.endsPhrase())
}

// termRange reads "4 to 6 hours", whose amount is left open.
func (p *parser) termRange() (term, bool) {
	if _, ok := p.cardinal(); !ok || !p.accept("-|to|or") {
		return term{}, false
	}
	t, ok := p.term()
	return term{unit: t.unit}, ok
}

// anniversary reads the "on 5 May" of "every year on 5 May".
func (p *parser) anniversary() (point, bool) {
	if !p.follows(p.at, "year") || !p.accept("on|in") {
		return point{}, false
	}
	pt, ok := p.simplePoint()
	return pt, ok && pt.open() && pt.month > 0
}

// everyPoint reads "every Thursday", "each July" or "every morning at six".
func (p *parser) everyPoint() (expression, bool) {
	if !p.accept("every|each") {
		return expression{}, false
	}
	if p.accept("other|second") {
		_, ok := lookup(p, weekdays)
		return expression{value: "P2W"}, ok
	}
	if p.accept("weekend") {
		return expression{value: "XXXX-WXX-WE"}, true
	}
	if p.accept("weekday") {
		return expression{value: p.withTimeOfDay("XXXX-XX-XX", "P1D")}, true
	}
	pt, ok := p.simplePoint()
	if !ok || !pt.open() || pt.clock.bare || pt.slot() == Month && pt.support == fragment {
		return expression{}, false
	}
	if pt.weekday > 0 && pt.slot() == Week {
		return expression{value: pt.weekly()}, true
	}
	m, _ := pt.within(unknownMoment)
	return expression{value: m.String()}, true
}

// weekly spells a weekday as a recurrence.
func (pt point) weekly() string {
	return fmt.Sprintf("XXXX-WXX-%d%s", pt.weekday, pt.timeOfDay())
}

// dayOfEveryMonth reads "the 15th of each month" or "the first Monday of every month".
func (p *parser) dayOfEveryMonth() (expression, bool) {
	pt, ok := longest(p, (*parser).ordinalDay, (*parser).nthInMonth)
	return expression{value: when(pt.day > 0, fmt.Sprintf("XXXX-XX-%02d", pt.day), "P1M")}, ok && p.accept("of every month|of each month")
}

// pluralDays reads "Tuesdays", "Tuesday nights" or "at weekends".
func (p *parser) pluralDays() (expression, bool) {
	first := p.at
	word, plural := strings.CutSuffix(p.peek().text, "s")
	day := weekdays[word]
	p.at++
	switch {
	case word == "weekend" && plural:
		return expression{value: "XXXX-WXX-WE"}, true
	case dayParts[word] != "" && word != "night" && plural:
		return expression{value: "XXXX-XX-XXT" + dayParts[word], support: when(p.follows(first, "the|most"), certain, doubtful)}, true
	case day == 0 || !strings.HasSuffix(word, "day"):
		return expression{}, false
	}
	date := point{weekday: day}.weekly()
	if plural {
		return expression{value: p.withTimeOfDay(date, date)}, true
	}
	word, plural = strings.CutSuffix(p.peek().text, "s")
	p.at++
	return expression{value: date + "T" + dayParts[word]}, plural && dayParts[word] != ""
}

// withTimeOfDay returns date with the time of day that comes next, or else plain.
func (p *parser) withTimeOfDay(date, plain string) string {
	end := p.at
	p.accept("at")
	if pt, ok := p.clockTime(); ok && pt.support == certain {
		return date + pt.timeOfDay()
	}
	p.at = end
	return plain
}

// frequency reads "weekly", "twice daily", "three times a day" or "per month".
func (p *parser) frequency() (expression, bool) {
	first := p.at
	counted := p.accept("once|twice|thrice")
	if !counted {
		_, counted = attempt(p, func(p *parser) (float64, bool) {
			n, ok := p.count()
			return n, ok && p.accept("times|x|days|nights|hours")
		})
	}
	if counted {
		p.infix("-")
	}
	word := p.peek()
	if value, ok := lookup(p, frequencies); ok {
		e := expression{value: value}
		switch {
		case word.capital && p.inName(first), p.follows(first, "the|a") && p.endsPhrase(), p.sees("magazine|newspaper|paper"):
			e.support = ruledOut
		case word.text == "annual", word.text == "quarterly" && !p.endsPhrase():
			e.support = doubtful
		case value == "P1D":
			e.value = p.withTimeOfDay("XXXX-XX-XX", value)
		}
		return e, true
	}
	if !p.accept("per") && (!counted || !p.accept("a|an|each|every")) {
		return expression{}, false
	}
	t, ok := p.uncounted()
	e := expression{value: length{terms: []term{t}}.String()}
	if !counted && t.unit <= Hour { // a speed
		e.support = ruledOut
	}
	return e, ok && t.amount > 0
}
