package timex

import (
	"slices"

	"thence/internal/calendar"
)

const (
	dayCues    list = "on|since|until|till|thru|through|dated|due|by"
	looseCues  list = "for|from|to|of|before|after|between|and|&|date|effective|starting|started|beginning|ending|(|-"
	ratioWords list = "odds|score|scored|grade|strength|power|pain|acuity|vision|bp|pressure|apgar|apgars|plan|directive|ratio|rated|split"
	ratioNouns list = "of|favourite|favorite|outsider|vote|majority|split|mile|acre|hour|inch|tank|cup|mmhg|strength|pain|systolic|diastolic|murmur|rate|blood"
)

// twoPartDate reads 09/2024, and 3/14 or 7/99 where it is no fraction or score.
func (p *parser) twoPartDate() (point, bool) {
	first := p.at
	a, ok := p.integer(1, 2)
	if !ok || !p.infix("/") {
		return point{}, false
	}
	if year, ok := p.integer(4, 4); ok {
		cued := p.follows(first, timeCues+"|on|to|of|expires|exp") || len(p.token(first).text) == 2 || looksPast(p.token(first-1).text) || p.habits.slashDates && !p.token(first-1).capital
		return point{year: year, era: Year, month: a}, a >= 1 && a <= 12 && year >= 1900 && plausibleYear(year) && cued && !p.labelled(first)
	}
	b, ok := p.integer(1, 2)
	if !ok || p.sees("/|of") {
		return point{}, false
	}
	if b >= 70 || p.follows(p.at, "00") {
		cued := p.follows(first, "in|for|since|from|to|after|before|until|through|thru|date") && p.endsPhrase() && !p.sees("(")
		return point{year: b, era: Year, centuryless: true, month: a}, a >= 1 && a <= 12 && cued && p.habits.slashDates
	}
	if p.token(first + 2).text[0] == '0' && a >= 1 && a <= 12 && !p.follows(first, "on") && slices.Contains(p.habits.years, 2000+b) { // "for 6/01", in 2001
		return point{year: 2000 + b, era: Year, month: a, support: when(p.follows(first, "in|for") && p.endsPhrase(), certain, fragment)}, true
	}
	var pt point
	if !pt.setDayAndMonth(a, b) || !calendar.ValidDay(2000, pt.month, pt.day) {
		return pt, false
	}
	pt.support = when(p.isDayInFigures(first, a, b), certain, fragment)
	return pt, true
}

// isDayInFigures weighs the a/b that starts at the token first and has just been read.
func (p *parser) isDayInFigures(first, a, b int) bool {
	padded := p.token(first).text[0] == '0' || p.token(first + 2).text[0] == '0'
	fraction := !padded && (a <= b && (b <= 6 || b == 8 || b == 10 || b == 12))
	counts := !p.peek().newLine && (p.sees(ratioNouns) || p.countsSomething())
	heads := p.opensLine(first) && p.sees(":|-|—") && !p.token(p.at+1).glued
	switch {
	case a == 24 && b == 7, a == 9 && b == 11 && !p.habits.slashDates, counts, p.labelled(first), p.follows(first, ratioWords), p.follows(first-1, ratioWords):
		return false
	case p.follows(first, dayCues) && (!fraction || !p.follows(first, "by|through") && (p.endsPhrase() || p.habits.slashDates)), heads && (!fraction || p.habits.slashDates):
		return true
	case p.follows(first, "for") && p.follows(first-1, "scheduled|rescheduled|planned"), p.follows(first, "(") && weekdays[p.token(first-2).text] > 0:
		return true
	case p.token(first).glued && p.follows(first, "-"): // "6/1-6/11"
		return p.follows(first-2, "/") && (!fraction || p.habits.slashDates)
	case fraction:
		return p.habits.slashDates && (b >= 10 && p.follows(first, "admitted|discharged|seen") || p.match(p.at, "at|@") > p.at && p.token(p.at+1).kind == digits || p.sees("-") && p.token(p.at+2).text == "/")
	}
	return p.habits.slashDates && !p.inCode(first) || p.follows(first, looseCues) && !p.follows(first, "of|(") && (b > 12 || padded) && a <= 12 && p.endsPhrase() ||
		p.sees("-") && p.token(p.at+2).text == "/"
}

// opensLine reports whether only a bullet comes before token i on its line.
func (p *parser) opensLine(i int) bool {
	for first := i; first > i-6; first-- {
		if p.token(first).newLine {
			return true
		}
		if !p.follows(first, bullets) && p.token(first-1).text != "|" {
			break
		}
	}
	return false
}

// closesLine reports whether only the marks of a heading lie between token i and the end of its line.
func (p *parser) closesLine(i int) bool {
	for end := i + 6; i < end && !p.token(i).newLine && list("=|*|#|_|:|-|]").has(p.token(i).text); {
		i++
	}
	return p.token(i).newLine
}
