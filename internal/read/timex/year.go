package timex

import (
	"slices"

	"thence/internal/calendar"
)

var decadeWords = map[string]int{
	"twenties": 20, "thirties": 30, "forties": 40, "fifties": 50, "sixties": 60, "seventies": 70, "eighties": 80, "nineties": 90,
}

const (
	beforeChrist list = "b . c . e .|b . c .|b . c|bce|bc"
	annoDomini   list = "a . d .|a . d|c . e .|ad|ce"
)

// year reads a year in any of its forms.
func (p *parser) year() (point, bool) {
	return longest(p, (*parser).eraYear, (*parser).namedYear, (*parser).plainYear, (*parser).shortYear, (*parser).spokenYear)
}

// eraYear reads "480 BC" or "AD 79", and a bare "496" soon after one of those.
func (p *parser) eraYear() (point, bool) {
	first := p.at
	leading := p.peek().capital && p.accept(annoDomini)
	n, ok := p.integer(1, 4)
	if !ok || n == 0 {
		return point{}, false
	}
	pt := point{year: n, era: Year, explicitEra: true}
	switch {
	case leading || p.peek().capital && p.accept(annoDomini):
		return pt, true
	case p.peek().capital && p.accept(beforeChrist):
		pt.year = 1 - n
		return pt, true
	case p.ancient < 0:
		pt.year = 1 - n
	}
	if p.ancient == 0 && n >= 300 && n < 1000 && p.follows(first, "in") && p.startsSentence(first-1) && p.sees(",|the|he|she|it|they|a") && p.endsClean() {
		return pt, true // "In 927 the"
	}
	near := p.ancient != 0 && max(pt.year-p.ancient, p.ancient-pt.year) < 60
	return pt, near && n > 31 && n < 1000 && p.follows(first, timeCues+"|of|to") && p.endsPhrase()
}

// namedYear reads "the year 2000", "fiscal 1989" or "FY24".
func (p *parser) namedYear() (point, bool) {
	if p.accept("fy") {
		p.accept("'")
		return p.yearDigits()
	}
	p.accept("the")
	if !p.accept("fiscal year|financial year|calendar year|tax year|fiscal|year") {
		return point{}, false
	}
	if n, ok := attempt(p, (*parser).spelledNumber); ok {
		return point{year: n, era: Year}, plausibleYear(n)
	}
	n, ok := p.integer(3, 4)
	return point{year: n, era: Year}, ok && n <= 2199 && (n >= 1000 || p.endsPhrase()) && !p.follows(p.at-2, "last|next|this|that|a|each|per")
}

// plainYear reads four digits, and weighs whether they are a year or a number.
func (p *parser) plainYear() (point, bool) {
	first := p.at
	n, ok := p.integer(4, 4)
	if !ok || !plausibleYear(n) || p.sees(measures) && !p.follows(first, "in|since") || !p.endsClean() {
		return point{}, false
	}
	return point{year: n, era: Year, support: p.yearSupport(first, n)}, true
}

func (p *parser) yearSupport(first, year int) support {
	next := p.peek()
	if p.opensYearRange(year) && !p.labelled(first) && (!p.token(first).glued || p.follows(first, "(|[")) {
		return certain
	}
	modern := year >= 1900 && year < 2060
	counts := !next.newLine && (looksPlural(next.text) && !next.capital || p.sees(measures) || p.sees("-") && next.glued && p.token(p.at+1).kind == letters)
	switch {
	case p.labelled(first) || slices.Contains(p.habits.codes, year) || p.inCode(first) || p.addressFollows() || p.sees("x|×|block"):
		return fragment
	case p.token(first-1).kind == digits && !p.token(first).newLine, p.token(first).glued && p.token(first-1).glued && p.follows(first, "[|("):
		return fragment
	case p.measuresChange(first, year), p.habits.military && calendar.ValidClock(year/100, year%100, 0) && !p.nearItsYears(year):
		return fragment
	case p.follows(first, "of|to|and|for") && p.isFarFromItsYears(year): // "a ranking of 1062"
		return fragment
	case p.follows(first, "in|since|during|until|till|circa|early|late|mid|-|years"):
		return when(counts && year%100 == 0 && !p.startsSentence(first-1), doubtful, certain)
	case !modern && p.follows(first, "s") && p.sees(",") && p.token(p.at+1).kind == digits: // "co.'s 1202, 184"
		return fragment
	case p.follows(first, "the|a|an|s") || p.follows(first, possessives):
		return when(modern || year%50 != 0 && year < 1900, certain, doubtful)
	case year%100 == 0 && looksPast(next.text) && !p.follows(first, timeCues+"|of"):
		return fragment
	case counts:
		return when(p.follows(first, "by|from|before|after") && p.startsSentence(first-1), certain, fragment)
	case p.follows(first, "at|cost|costs|paid|weighed|totalled|totaled|about|approximately|nearly|than|over|only|some|reached|was|is|were"):
		return when(modern && year%100 != 0, doubtful, fragment)
	case p.follows(first, timeCues+"|of|to|and|for|(|,") || p.token(first).newLine:
		return when(modern || year%50 != 0 && year < 1900 || p.follows(first, timeCues) && p.endsPhrase() && year < 1900, certain, doubtful)
	}
	before := p.token(first - 1)
	if before.kind == letters && !before.capital && !functionWords.has(before.text) && !looksPast(before.text) && p.endsPhrase() {
		return when(p.follows(first, "end|like|copyright|vintage|toward|towards|past|beyond|beginning|starting|ending"), certain, fragment) // not "stall 2019"
	}
	return when(modern && p.endsPhrase() && year != 2000, certain, doubtful)
}

// measuresChange reports whether the number at token i is an amount, as in "fell to 1950".
func (p *parser) measuresChange(i, n int) bool {
	const changes list = "rose|risen|fell|fallen|grew|grown|dropped|climbed|increased|decreased|jumped|shrank|cut|reduced|raised|up|down"
	if p.follows(i, "to") && p.follows(i-2, "from") && p.token(i-2).kind == digits {
		return n%100 == 0 && p.follows(i-3, changes)
	}
	return p.follows(i-1, changes) && (p.follows(i, "to") && !p.follows(i-1, "up|down") || p.follows(i, "from|by") && n%100 == 0)
}

// opensYearRange reports whether "-45" or "-1945" comes next.
func (p *parser) opensYearRange(year int) bool {
	end := p.at
	defer func() { p.at = end }()
	if !p.infix("-|/") {
		return false
	}
	_, ok := p.closingYear(year)
	return ok
}

// closingYear reads the "45" or "1945" that ends a range from year.
func (p *parser) closingYear(year int) (int, bool) {
	n, ok := p.integer(4, 4)
	if !ok {
		if n, ok = p.integer(1, 1); ok { // "1835-6"
			return year/10*10 + n, n > year%10 && year < 1950 && p.follows(p.at-1, "-") && p.endsClean() && p.endsPhrase() && !p.sees("-|/")
		}
		if n, ok = p.integer(2, 2); n == 0 {
			n = 100
		}
		n += year / 100 * 100
	}
	runsOn := p.peek().glued && p.sees("-|/") && p.token(p.at+1).kind == digits
	return n, ok && n > year && n-year < 150 && p.endsClean() && !runsOn && !p.sees(measures)
}

// addressFollows reports whether a street's name comes next.
func (p *parser) addressFollows() bool {
	for i := p.at; i < p.at+4 && p.token(i).capital && !functionWords.has(p.token(i).text); i++ {
		if streets.has(p.token(i).text) {
			return true
		}
	}
	return false
}

// shortYear reads '99.
func (p *parser) shortYear() (point, bool) {
	if p.peek().glued && p.token(p.at-1).kind == digits && !p.follows(p.at-1, "q|h") || !p.accept("'") || !p.peek().glued {
		return point{}, false
	}
	n, ok := p.integer(2, 2)
	return point{year: n, era: Year, centuryless: true}, ok && !p.sees("'")
}

// spokenYear reads "nineteen ninety-six".
func (p *parser) spokenYear() (point, bool) {
	first := p.at
	if !p.sees("seventeen|eighteen|nineteen|twenty") {
		return point{}, false
	}
	hundreds, _ := lookup(p, numberWords)
	p.infix("-")
	n, _ := p.smallNumber()
	return point{year: hundreds*100 + n, era: Year, support: when(p.follows(first, timeCues+"|of"), certain, doubtful)}, n >= 10
}

// decade reads "the late 1960s", "the '80s" or "the sixties". "The 1800s" is a century.
func (p *parser) decade() (point, bool) {
	first := p.at
	definite := p.accept("the")
	p.accept(stages)
	if n, ok := lookup(p, decadeWords); ok {
		return point{year: n, era: decade, centuryless: true}, definite && !p.describesWeather(first)
	}
	quoted := p.accept("'")
	n, ok := p.integer(2, 4)
	if !ok || n%10 != 0 || !p.glue("s|' s") {
		return point{}, false
	}
	pt := point{year: n, era: decade}
	switch {
	case p.accept(beforeChrist):
		pt.year = 1 - (n + 5)
	case n < 100:
		pt.centuryless = true
		return pt, (definite || quoted) && !p.describesWeather(first) && !p.sees("timeout|delay|interval|window|limit")
	case n%100 == 0 && n < 1900:
		pt.era = century
	}
	return pt, (pt.year < 0 || plausibleYear(n)) && !p.sees("of")
}

func (p *parser) describesWeather(i int) bool {
	for j := i - 6; j < i; j++ {
		if list("temperature|temperatures|highs|lows|rate|pressure|saturation|sats|scores|pulse").has(p.token(j).text) {
			return true
		}
	}
	return false
}

// century reads "the 14th century" or "fourth-century BC".
func (p *parser) century() (point, bool) {
	p.accept("the")
	p.accept(stages)
	n, ok := p.ordinal()
	if !ok {
		return point{}, false
	}
	p.infix("-")
	if !p.accept("century|centuries") || p.sees("fox") {
		return point{}, false
	}
	if p.accept(beforeChrist) {
		return point{year: 50 - n*100, era: century}, true
	}
	p.accept(annoDomini)
	return point{year: (n - 1) * 100, era: century}, true
}
