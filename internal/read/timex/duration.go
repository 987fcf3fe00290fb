package timex

import (
	"math"
	"strconv"
	"strings"

	"thence/document"
)

// A term is an amount of one unit. An amount of zero is unknown: "several days".
type term struct {
	amount float64
	unit   Unit
}

// A length is a duration as it was written, with its largest unit first.
type length struct {
	terms   []term
	rough   bool // "about three weeks"
	framed  bool // "the past three weeks", which cannot be an offset
	support support
}

func (l length) vague() bool  { return l.terms[0].amount == 0 }
func (l length) finest() Unit { return l.terms[len(l.terms)-1].unit }

func (l length) period() Period {
	var p Period
	for _, t := range l.terms {
		p.add(t.amount, t.unit)
	}
	return p
}

var designators = map[Unit]string{Year: "Y", Month: "M", Week: "W", Day: "D", Hour: "H", Minute: "M", Second: "S"}

// String spells the length in whole years, months and so on: P2Y6M.
func (l length) String() string {
	var amounts [Year + 1]float64
	for _, t := range l.terms {
		u := plainUnit(t.unit)
		if u >= Month {
			t.amount *= float64(monthsIn[t.unit] / monthsIn[u])
		}
		amounts[u] += t.amount
	}
	var date, clock strings.Builder
	for u := Year; u >= Second; u-- {
		n := math.Round(amounts[u]*1000) / 1000
		if part, ok := subdivisions[u]; ok {
			amounts[part.unit] += math.Round((n - math.Floor(n)) * part.count)
			n = math.Floor(n)
		}
		out := &date
		if u <= Hour {
			out = &clock
		}
		if n > 0 {
			out.WriteString(strconv.FormatFloat(n, 'f', -1, 64) + designators[u])
		} else if l.vague() && u == plainUnit(l.finest()) {
			out.WriteString("X" + designators[u])
		}
	}
	return strings.TrimSuffix("P"+date.String()+"T"+clock.String(), "T")
}

const (
	approximators list = "about|around|approximately|approx .|approx|roughly|nearly|almost|some|more than|less than|fewer than|no more than|" +
		"no less than|at least|at most|up to|close to|just over|just under|a little over|a little more than|well over|barely|a mere|~"
	framers     list = "past|last|next|first|previous|preceding|following|coming|final|latest|same|subsequent|ensuing|intervening|remaining|prior"
	vagueCounts list = "a few|few|several|many|a number of|a handful of|dozens of|hundreds of|thousands of|millions of"
	unitFillers list = "single|more|additional|further|extra|full|whole|consecutive|straight|successive|long|short|business|working|trading|calendar|fiscal"
	lengthCues  list = "for|within|after|in|over|took|take|takes|taken|lasted|last|lasts|spent|spend|waited|wait|every|x"
	offsetWords list = "ago|later|earlier|after|before|afterwards|afterward|previously|prior"
)

// duration reads a length that stands by itself.
func (p *parser) duration() (expression, bool) {
	first := p.at
	l, ok := p.length()
	if !ok {
		return expression{}, false
	}
	if p.sees("old|olds|- old|- olds|of age|young") || p.follows(first, "aged|age") {
		l.support = ruledOut
	}
	if p.match(first, "a|an") == p.at-1 && p.isRate(first) {
		return expression{kind: document.Set, value: l.String(), support: doubtful}, true
	}
	p.accept("- long|or so|or more|or less|or two")
	return expression{kind: document.Duration, value: l.String(), length: l, support: l.support}, true
}

// isRate reports whether a quantity comes before token i: "four flights a week".
func (p *parser) isRate(i int) bool {
	number := func(i int) bool { return p.token(i).kind == digits || numberWords[p.token(i).text] > 0 }
	return number(i-1) || number(i-2) && p.token(i-1).alphanumeric() && !functionWords.has(p.token(i-1).text) && !looksPast(p.token(i-1).text)
}

// length reads "ten-day", "about two and a half years" or "the past 3 hours and 20 minutes".
func (p *parser) length() (length, bool) {
	first := p.at
	l := length{rough: p.accept(approximators)}
	if !l.rough && p.sees("over|under") && p.follows(first, "for|in|of|lasted|took|after") {
		p.at++
	}
	definite := p.accept("the|another|an additional|a further")
	l.framed = (definite || p.token(p.at+1).kind == digits || numberWords[p.token(p.at+1).text] > 0 || p.sees("past|coming")) &&
		!p.follows(p.at, "to|will|would|may|can|could|should") && p.accept(framers)
	counted := p.at
	t, ok := longest(p, (*parser).term, (*parser).fractionOfUnit, (*parser).uncounted)
	if !ok {
		return l, false
	}
	l.terms = []term{t}
	for more := !l.vague(); more; {
		more = p.smallerTerm(&l)
	}
	l.support = p.lengthSupport(l, first, counted)
	return l, l.support != fragment
}

func (p *parser) smallerTerm(l *length) bool {
	end := p.at
	p.accept(", and|,|and")
	start := p.at
	t, ok := p.term()
	last := l.finest()
	if !ok || t.amount == 0 || t.unit >= last || last > Week && t.unit < Day || p.token(start).newLine || p.token(start).text == "a" && !p.endsPhrase() {
		p.at = end
		return false
	}
	l.terms = append(l.terms, t)
	return true
}

// lengthSupport weighs a length whose count, if any, starts at token counted.
func (p *parser) lengthSupport(l length, first, counted int) support {
	word := p.token(p.at - 1).text
	cued := p.follows(first, lengthCues) || p.sees(offsetWords)
	bare := p.at == counted+1
	_, singular := units[word]
	switch {
	case bare && p.sees("- long"), len(l.terms) > 1:
		return certain
	case bare && singular && word != "fortnight":
		return p.bareUnitSupport(l, counted)
	case word == "second" && p.token(counted).kind != digits:
		return when(p.follows(first, "for|within") && p.endsPhrase() && l.terms[0].amount == 1 || p.sees("later|earlier|ago"), certain, fragment)
	case word == "second" && p.sees("quarter|- quarter|half"), word == "minutes" && p.token(p.at-1).capital && p.token(counted).text == "60" && !cued:
		return fragment
	case word == "m" || word == "d" && !cued || word == "s" && (!cued || counted > first):
		return fragment
	case l.finest() == quarter:
		return when(l.framed && !bare, certain, when(p.sees("of") || word == "quarter", fragment, doubtful))
	case bare:
		return when(cued || l.framed || p.sees("of") && counted == first && l.finest() >= Day, certain, doubtful)
	case p.match(counted, "one day|one night|a night") == p.at:
		return when(cued, certain, doubtful)
	}
	return certain
}

// bareUnitSupport weighs a singular unit without a count: "the past year".
func (p *parser) bareUnitSupport(l length, counted int) support {
	switch {
	case p.sees("ended|ending") && p.follows(counted, "the") && l.finest() >= Week && p.token(p.at+1).capital: // "the year ended 31 March"
		return certain
	case !l.framed || l.finest() == Second || l.finest() == quarter:
		return fragment
	case p.follows(counted, "past"):
		return certain
	case p.follows(counted, "last"):
		return when(l.finest() > Minute && l.finest() != Day, certain, fragment)
	case p.follows(counted, "first|final|next"):
		return when(l.finest() >= Hour && p.sees("of") || l.finest() == Hour, certain, doubtful)
	}
	return fragment
}

// term reads a count and its unit.
func (p *parser) term() (term, bool) {
	numeric := p.peek().kind == digits
	n, ok := p.count()
	if !ok {
		return term{}, false
	}
	article := p.follows(p.at, "a|an")
	if !p.accept(unitFillers) && n >= 2 && n < 1000 && p.describesUnit() {
		p.at++
	}
	p.infix("-")
	if article && pluralUnits[p.peek().text] != noUnit {
		return term{}, false
	}
	if p.accept("fortnight|fortnights") {
		return term{2 * n, Week}, true
	}
	u, ok := p.unit()
	if !ok && numeric && (len(p.peek().text) > 1 || p.peek().glued || p.sees("h")) && (!p.peek().capital || len(p.peek().text) > 2) {
		u, ok = lookup(p, shortUnits)
	}
	if end := p.at; ok && n > 0 && p.accept("and a half|- and - a - half") {
		if _, another := p.unit(); another {
			p.at = end
		} else {
			n += 0.5
		}
	}
	return term{n, u}, ok
}

// describesUnit reports whether an adjective and a unit come next: "ten brutal months".
func (p *parser) describesUnit() bool {
	t := p.peek()
	_, unit := units[t.text]
	return t.kind == letters && !t.capital && !t.glued && !unit && pluralUnits[p.token(p.at+1).text] >= Hour &&
		!p.endsPhrase() && !looksPlural(t.text) && !measures.has(t.text) && p.match(p.at+2, offsetWords) == p.at+2
}

// count reads how many, and gives zero for "several".
func (p *parser) count() (float64, bool) {
	if n, ok := p.cardinal(); ok {
		return n, n >= 0.01
	}
	switch {
	case p.accept("a couple of|a couple|couple of"):
		return 2, true
	case p.accept(vagueCounts):
		return 0, true
	}
	return 1, p.accept("a|an")
}

func (p *parser) unit() (Unit, bool) {
	if u, ok := lookup(p, pluralUnits); ok {
		return u, true
	}
	if p.accept("night") {
		return Day, true
	}
	u, ok := lookup(p, units)
	return u, ok && u != weekend
}

// fractionOfUnit reads "half an hour" or "three quarters of an hour".
func (p *parser) fractionOfUnit() (term, bool) {
	var n float64
	switch {
	case p.accept("half an|half a|a half -|a half|half -|half"):
		n = 0.5
	case p.accept("a quarter of an|a quarter of a|quarter of an|quarter of a|a quarter -|a quarter|quarter -"):
		n = 0.25
	case p.accept("three quarters of an|three quarters of a|three - quarters of an|three - quarters of a"):
		n = 0.75
	default:
		return term{}, false
	}
	u, ok := lookup(p, units)
	return term{n, u}, ok && u != weekend && u != quarter
}

// uncounted reads a unit alone: one of it if singular, else an unknown number.
func (p *parser) uncounted() (term, bool) {
	if p.accept("fortnight") {
		return term{2, Week}, true
	}
	if u, ok := lookup(p, pluralUnits); ok {
		return term{0, u}, true
	}
	u, ok := lookup(p, units)
	return term{1, u}, ok && u != weekend
}
