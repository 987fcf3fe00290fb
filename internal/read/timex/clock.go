package timex

import (
	"fmt"

	"thence/internal/calendar"
)

// A clock is a time of day as it was written.
type clock struct {
	hour, minute, second int
	grain                Unit   // Minute or Second; noUnit if there is no clock
	fraction             string // of a second, with its point
	zone                 zone
	// twelve is set when nothing says which half of the day is meant.
	twelve bool
	// meridiem is set when a.m. or p.m. was written.
	meridiem bool
	// bare marks a plain number, such as the "six" of "at six in the morning",
	// and cued one that comes after a word such as "at".
	bare, cued bool
}

func (c clock) String() string {
	if c.grain == Second {
		return fmt.Sprintf("%02d:%02d:%02d%s", c.hour, c.minute, c.second, c.fraction)
	}
	return fmt.Sprintf("%02d:%02d", c.hour, c.minute)
}

// during returns the clock as read in a part of the day: "six in the evening".
func (c clock) during(part string) clock {
	if !c.twelve || part == "" {
		return c
	}
	c.twelve = false
	switch {
	case part == "MO":
		c.hour %= 12
	case part == "NI" && c.hour == 12 && c.minute == 0:
		c.hour = 24
	case part == "NI" && c.hour%12 < 5:
		c.hour %= 12
	default:
		c.hour = c.hour%12 + 12
	}
	return c
}

const clockCues list = "at|by|until|till|from|to|before|after|around|about|approximately|since|between|and|for|@|~"

// clockTime reads a time of day with its zone.
func (p *parser) clockTime() (point, bool) {
	first := p.at
	pt, ok := longest(p, (*parser).digitalClock, (*parser).militaryClock, (*parser).spokenClock, (*parser).namedClock)
	if !ok {
		return pt, false
	}
	c := &pt.clock
	if c.hour <= 12 && p.meridiem(c) || c.hour > 12 && !p.peek().newLine && p.accept("pm|p . m .") {
		pt.support = certain
	}
	if pt.support != fragment || p.at > first+1 || p.follows(first, "at") && p.token(first).kind == digits {
		if z, ok := attempt(p, func(p *parser) (zone, bool) { return p.zone(c.grain == Second) }); ok {
			c.zone, pt.support = z, certain
		}
	}
	return pt, calendar.ValidClock(c.hour, c.minute, c.second)
}

func (p *parser) meridiem(c *clock) bool {
	switch {
	case p.peek().newLine && p.token(p.at+1).text != "." && (!p.follows(p.at-1, ":") || !p.peek().capital):
		return false
	case p.accept("a . m .|a . m|am"), p.shortMeridiem("a"):
		c.hour %= 12
	case p.accept("p . m .|p . m|pm|noon"), p.shortMeridiem("p"):
		c.hour = c.hour%12 + 12
	default:
		return false
	}
	c.twelve, c.meridiem = false, true
	return true
}

// shortMeridiem reads the letter of "9:45p" or "until 7p".
func (p *parser) shortMeridiem(letter list) bool {
	return (p.follows(p.at-1, ":") || p.follows(p.at-1, "at|until|till|by|around")) && p.glue(letter)
}

// digitalClock reads "14:05", "02:17:44.120", or the "7.30" of "7.30pm".
func (p *parser) digitalClock() (point, bool) {
	first := p.at
	hour, ok := p.integer(1, 2)
	dotted := p.sees(".")
	if !ok || !p.infix(":|.|h") {
		return point{}, false
	}
	padded := len(p.token(first).text) == 2
	c := clock{hour: hour, grain: Minute, twelve: hour >= 1 && hour <= 12 && p.token(first).text[0] != '0'}
	if c.minute, ok = p.integer(2, 2); !ok {
		return point{}, false
	}
	if next := p.token(p.at + 1); !dotted && next.kind == digits && len(next.text) == 2 && p.infix(":") {
		c.second, _ = p.integer(2, 2)
		c.grain, c.twelve = Second, false
		if next := p.token(p.at + 1); next.kind == digits && len(next.text) <= 9 && p.infix(".|,") {
			c.fraction = "." + next.text
			p.at++
		}
	}
	pt := point{clock: c}
	switch {
	case p.accept("hrs|hours|hr") || p.glue("h"):
		pt.clock.twelve = false
		pt.support = when(!dotted || p.follows(first, "at"), certain, fragment)
	case dotted && p.follows(first, "at") && c.minute%5 == 0 && p.endsBareClock(first):
	case dotted, p.sees("ratio|dilution|scale|odds|split|mix|solution"), p.namesRatio(first):
		pt.support = fragment
	case !p.follows(first, clockCues) && !p.opensLine(first) && (!padded && c.grain != Second || p.citesVerse(first)):
		pt.support = fragment
	}
	return pt, true
}

// endsBareClock reports whether the number just read, which starts at the token
// first and follows "at", is a clock for all that its neighbours show.
func (p *parser) endsBareClock(first int) bool {
	const amounts list = "stood|stands|priced|price|prices|valued|estimated|peaked|closed|settled|finished|ended|capped|traded|trading|quoted|rated|ranked|" +
		"bought|sold|buy|sell|bid|offered|level|levels|rate|index|ratio|score|up|down|unchanged|steady|stable|elevated|low|high|normal|remained|measured|id|supra"
	for i := first - 2; i > first-8 && p.token(i).kind != barrier; i-- {
		if amounts.has(p.token(i).text) {
			return false
		}
	}
	return !p.habits.decimals && p.endsPhrase() && !p.sees("of|/|%|:|+|, up|, down") && (!p.sees("to|-|and|or") || p.token(p.at+1).kind != digits)
}

// namesRatio reports whether the words before token i announce a ratio or a race time.
func (p *parser) namesRatio(i int) bool {
	const words list = "ratio|scale|odds|score|titre|titer|dilution|diluted|won|lost|pace|record|mixed"
	return p.follows(i, "in") || p.follows(i, words) && !p.token(i).newLine || p.follows(i, "of|was|is") && p.follows(i-1, words+"|time")
}

func (p *parser) citesVerse(i int) bool {
	return p.follows(i, "genesis|exodus|psalm|psalms|proverbs|isaiah|matthew|mark|luke|john|acts|romans|corinthians|revelation|verse|chapter")
}

// spokenClock reads "half past six", "ten to five" or "six o'clock". An hour
// alone is a fragment that waits for "p.m." or "in the morning".
func (p *parser) spokenClock() (point, bool) {
	first := p.at
	offset, relative := attempt(p, (*parser).minutesFromHour)
	hour, ok := p.hourNumber()
	if !ok {
		return point{}, false
	}
	pt := point{clock: clock{hour: hour, grain: Minute, twelve: true}, support: fragment}
	if relative {
		pt.clock.minute = (offset + 60) % 60
		if offset < 0 {
			pt.clock.hour = (hour+10)%12 + 1
		}
		if offset > 0 && p.endsPhrase() || p.match(first, "a quarter|quarter") > first {
			pt.support = certain
		}
	} else if end := p.at; p.token(first).kind == letters {
		p.infix("-")
		if pt.clock.minute, _ = p.smallNumber(); pt.clock.minute < 10 {
			pt.clock.minute, p.at = 0, end
		}
	}
	if p.accept("o ' clock|oclock") {
		pt.support = certain
	}
	return pt, true
}

func (p *parser) hourNumber() (int, bool) {
	hour, ok := p.integer(1, 2)
	if !ok {
		hour, ok = lookup(p, numberWords)
	}
	return hour, ok && hour >= 1 && hour <= 12
}

func (p *parser) minutesFromHour() (int, bool) {
	first := p.at
	n := 30
	if p.accept("a quarter|quarter") {
		n = 15
	} else if !p.accept("half") {
		if n, _ = p.smallNumber(); n == 0 {
			n, _ = p.integer(1, 2)
		}
		p.accept("minutes")
	}
	if p.accept("past|- past") {
		return n, n > 0 && n <= 30
	}
	// Without "at", "ten to five" is more likely a range.
	return -n, n > 0 && n < 30 && n%5 == 0 && (p.match(first, "a quarter|quarter") > first || p.follows(first, "at")) && (p.accept("to") || n == 15 && p.accept("before|till"))
}

func (p *parser) namedClock() (point, bool) {
	first := p.at
	p.accept("12 : 00|12|twelve")
	switch {
	case p.accept("noon|midday|mid - day"):
		return point{clock: clock{hour: 12, grain: Minute}}, true
	case !p.accept("midnight"):
		return point{}, false
	case p.follows(first, "after|past"):
		return point{clock: clock{grain: Minute}}, true
	}
	return point{clock: clock{hour: 24, grain: Minute}, support: when(p.peek().capital && p.nameWord(p.at), fragment, certain)}, true
}

// partOfDay reads "morning", "the night" or "the early hours".
func (p *parser) partOfDay() (point, bool) {
	first := p.at
	definite := p.accept("the")
	if p.accept("early morning hours|early hours|small hours") {
		return point{dayPart: "MO"}, true
	}
	p.accept("early|late|mid -")
	word := p.peek().text
	part, ok := lookup(p, dayParts)
	pt := point{dayPart: part, support: doubtful}
	switch {
	case p.follows(first, "good") || p.token(p.at-1).capital && p.nameWord(p.at):
		pt.support = fragment
	case !p.endsPhrase() || p.sees("of") || word == "night" && !definite:
	case p.follows(first, timeCues+"|at|into"):
		pt.support = certain
	}
	return pt, ok
}
