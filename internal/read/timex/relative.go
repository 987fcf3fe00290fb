package timex

// An anchor is the time from which a relative expression counts.
type anchor int

const (
	either  anchor = iota // whichever suits the kind of text
	writing               // "yesterday", "three years ago"
	story                 // "the next day", "three years earlier"
)

// A shift moves from an anchor, or from a stated point, by some period.
type shift struct {
	from   anchor
	base   *point
	period Period
	sign   int
	unit   Unit // the precision of the result
	exact  bool // a count of weeks that leads from one day to another
	vague  bool // "a few days later"
}

func step(from anchor, n int, u Unit) *shift {
	s := &shift{from: from, sign: n, unit: u}
	s.period.add(1, u)
	return s
}

var relativeDays = map[string]int{"yesterday": -1, "today": 0, "tonight": 0, "tomorrow": 1}

// relativeDay reads "yesterday", "today", "tonight" or "tomorrow".
func (p *parser) relativeDay() (point, bool) {
	first := p.at
	word := p.peek()
	if p.accept("overnight") {
		return point{shift: step(either, -1, Day), dayPart: "NI", support: doubtful}, true
	}
	n, ok := lookup(p, relativeDays)
	if !ok {
		return point{}, false
	}
	pt := point{shift: step(writing, n, Day), dayPart: when(word.text == "tonight", "NI", "")}
	if word.capital && !p.startsSentence(first) && p.nameWord(first-1) && p.source(first, p.at)[1] >= 'a' && !p.follows(first, "dc|washington") {
		pt.support = ruledOut // "USA Today"
	}
	return pt, true
}

// A pointer is a word such as "last" that picks one of many weeks or Tuesdays.
type pointer struct {
	from anchor
	sign int
}

var pointers = []struct {
	phrases list
	pointer
}{
	{"this past|last", pointer{writing, -1}},
	{"this coming|the coming|the upcoming|next", pointer{writing, 1}},
	{"this very|this|the current|the present", pointer{writing, 0}},
	{"the previous|the preceding|the prior|previous", pointer{story, -1}},
	{"the very next|the next|the following|the subsequent|the ensuing", pointer{story, 1}},
	{"that same|that very|the very same|the same|that|same", pointer{story, 0}},
}

// pointed reads a pointer and what it picks: "next week", "last Tuesday", "that night".
func (p *parser) pointed() (point, bool) {
	first := p.at
	for _, entry := range pointers {
		if !p.accept(entry.phrases) {
			continue
		}
		if p.follows(first, possessives+"|the|s|a") && list("last|next|previous|same").has(p.token(first).text) && !p.sees("week '|year '|month '") {
			break // "her last year at school"
		}
		if pt, ok := attempt(p, func(p *parser) (point, bool) { return p.pointedUnit(entry.pointer) }); ok {
			return pt, true
		}
		return p.pointedName(entry.pointer)
	}
	return point{}, false
}

func (p *parser) pointedUnit(to pointer) (point, bool) {
	p.accept("fiscal|financial|calendar|business|working|academic")
	if part, ok := lookup(p, dayParts); ok {
		if to.sign > 0 {
			to.from = story
		}
		return point{shift: step(to.from, to.sign, Day), dayPart: part}, true
	}
	u, ok := lookup(p, units)
	if u == Day && to.from == writing {
		to.from = when(to.sign == 0, either, story)
		ok = to.sign >= 0
	}
	if !ok || u < Day || to.sign != 0 && p.sees("and a half|or two|or so") {
		return point{}, false
	}
	return point{shift: step(to.from, to.sign, u)}, true
}

func (p *parser) pointedName(to pointer) (point, bool) {
	name := p.at
	pt, ok := longest(p, (*parser).weekday, (*parser).monthThenDay, (*parser).month, (*parser).season, (*parser).holiday)
	if !ok || p.token(name).text == "the" || p.plainWord(name) && (to.sign == 0 || !p.endsPhrase()) {
		return pt, false
	}
	// "That" is as often a conjunction: "said that March sales fell".
	if p.follows(name, "that") && (pt.weekday > 0 && pt.support == fragment || !p.endsPhrase() && !p.startsSentence(name-1) || pt.day > 0 || p.follows(name-1, "said|says|reported|announced")) {
		return pt, false
	}
	if to.sign == 0 && p.token(name).text == "fall" && p.sees("in|of|from|was|caused|left") || p.token(name).capital && p.nameWord(p.at) && pt.month > 0 && p.follows(name, "that") {
		return pt, false
	}
	pt.pointer, pt.support = &to, certain
	return pt, true
}

// definiteUnit reads "the weekend", and the "the year" of "the end of the year".
func (p *parser) definiteUnit() (point, bool) {
	first := p.at
	if p.accept("year - end|year end|yearend|year ' s end") {
		return point{shift: step(either, 0, Year)}, true
	}
	if p.accept("month - end|month ' s end") {
		return point{shift: step(either, 0, Month)}, true
	}
	if p.accept("the last quarter|the latest quarter|the most recent quarter") {
		return point{shift: step(either, -1, quarter), support: when(p.sees("of|- century|century"), fragment, certain)}, true
	}
	if p.accept("the new year") {
		return point{shift: step(either, 1, Year), support: doubtful}, true
	}
	if !p.accept("the") {
		return point{}, false
	}
	p.accept("latest|full|entire|whole")
	p.accept("fiscal")
	u, ok := lookup(p, units)
	pt := point{shift: step(either, 0, u), support: doubtful}
	if u == weekend && p.follows(first, "over|at|during|on|for|by|until|after|before") {
		pt.support = certain
	}
	return pt, ok && u >= Day && !p.sees("ended|ending|before|after|- long|- old")
}

// spanOfDay reads "the week of 6 March" or "the weekend of May 4".
func (p *parser) spanOfDay() (point, bool) {
	p.accept("the")
	u, _ := lookup(p, units)
	if u != Week && u != weekend || !p.accept("of|beginning|commencing|starting") {
		return point{}, false
	}
	base, ok := p.simplePoint()
	s := step(either, 0, u)
	s.base = &base
	return point{shift: s}, ok && base.grain() == Day && base.support == certain
}

// offset reads a length and its direction: "three days later", "a year ago",
// "the day before yesterday", "two weeks from Friday".
func (p *parser) offset() (point, bool) {
	first := p.at
	pt, ok := longest(p, (*parser).countedOffset, (*parser).singleOffset)
	if !ok {
		return pt, false
	}
	s := pt.shift
	switch {
	case p.accept("ago|- ago"), p.sees("back") && !p.token(p.at+1).alphanumeric() && p.accept("back"):
		s.from, s.sign = when(p.follows(p.at-1, "-"), story, writing), -1 // "the year-ago quarter"
	case p.accept("from now|hence"), p.follows(first, "in") && p.accept("' time|' s time|time"):
		s.from, s.sign = writing, 1
	case p.accept("earlier|- earlier|previously|beforehand"):
		s.sign = -1
	case p.accept("later|afterwards|afterward|thereafter"):
		s.sign = 1
	default:
		return pt, p.offsetFrom(first, s)
	}
	if s.unit == Year && p.follows(p.at-1, "-") && p.accept("quarter") { // "the year-earlier quarter"
		s.unit = quarter
	}
	s.exact = s.exact && s.from == story
	return pt, !p.sees("than")
}

// offsetFrom reads "before" or "after" and what follows. An offset from an
// event is not a point: it stays a duration.
func (p *parser) offsetFrom(first int, s *shift) bool {
	word := p.peek().text
	if !p.accept("before|prior to|prior|after|following|from|on") {
		return false
	}
	s.sign = when(word == "before" || word == "prior", -1, 1)
	if word == "from" && p.follows(first, "for") {
		return false
	}
	if word != "from" && !p.peek().alphanumeric() && !p.sees(`"|$|'|(`) {
		return true
	}
	if word == "on" {
		return false
	}
	if p.accept("that|this|then") {
		return p.endsPhrase() || p.startsSentence(first)
	}
	base, ok := p.simplePoint()
	if !ok || base.support != certain || p.sees("'") || !p.endsPhrase() || word == "from" && (p.sees("to|until|through|-") || base.day > 0) {
		return false
	}
	s.base = &base
	if s.unit <= Hour {
		return base.clock.grain != noUnit
	}
	return base.grain() == Day
}

func (p *parser) countedOffset() (point, bool) {
	l, ok := p.length()
	if !ok || l.framed || p.token(p.at-1).text == "night" {
		return point{}, false
	}
	rough := p.accept("or so|or two") || l.rough
	s := &shift{from: story, period: l.period(), vague: l.vague(), exact: !rough}
	s.unit = when(l.finest() == decade && l.vague() || l.finest() == quarter, l.finest(), plainUnit(l.finest()))
	if !s.vague && s.period.Finest < plainUnit(s.unit) && s.unit <= Hour {
		s.unit = s.period.Finest
	}
	return point{shift: s}, true
}

// singleOffset reads the "the day" of "the day after", or "the night" of "the night before".
func (p *parser) singleOffset() (point, bool) {
	definite := p.accept("the")
	if part, ok := lookup(p, dayParts); ok {
		return point{shift: step(story, 0, Day), dayPart: part}, definite && p.sees("before|after")
	}
	u, ok := lookup(p, units)
	return point{shift: step(story, 0, u)}, ok && u >= Day && (p.sees("before|after|following|prior") && (definite || u == Day) || p.sees("- ago|- earlier"))
}

// beforeLast reads "the week before last" or "the year after next".
func (p *parser) beforeLast() (point, bool) {
	if !p.accept("the") {
		return point{}, false
	}
	night := p.sees("night")
	u, ok := p.unit()
	n := when(p.sees("before"), -2, 2)
	ok = ok && u >= Day && p.accept("before last|after next") && p.endsPhrase()
	return point{shift: step(writing, n, u), dayPart: when(night, "NI", "")}, ok
}
