package timex

import "thence/internal/calendar"

const (
	roughly     list = "about|around|approximately|approx|aprox|appx|apx|roughly|~"
	hoursWords  list = "hours|hrs|hour|hr|h"
	amountVerbs list = "stood|stands|priced|valued|estimated|peaked|closed|set|capped|put|was|is|were|are|trading|rated|ranked"
	flightHours list = "had|logged|accumulated|accrued|flown|with|total|totaling|worked|over|than|every"
)

// militaryClock reads "0830", "1500 hours", "1500Z", "2048:24" or the "720" of "720pm".
func (p *parser) militaryClock() (point, bool) {
	first := p.at
	n, ok := p.integer(3, 4)
	pt := point{clock: clock{hour: n / 100, minute: n % 100, grain: Minute}}
	switch {
	case !ok || !calendar.ValidClock(n/100, n%100, 0):
		return pt, false
	case p.sees("am|pm|a . m|p . m"):
		return pt, pt.clock.hour <= 12 || p.sees("pm|p . m .")
	case len(p.token(first).text) == 3, p.labelled(first) && !p.follows(first, ":"), currencies.has(p.token(first - 1).text):
		return pt, false
	case p.token(first).glued && p.follows(first, "+|-|.") && !p.token(first-1).glued && !p.token(first-1).newLine: // a zone's offset, or a decimal
		return pt, false
	}
	lead := first // of the number with its "about"
	if p.follows(lead, ".") && p.follows(lead-1, "approx|aprox|appx|apx") {
		lead--
	}
	if p.follows(lead, roughly) {
		lead--
	}
	at := p.follows(lead, "at|@")
	if next := p.token(p.at + 1); next.kind == digits && len(next.text) == 2 && p.infix(":") {
		pt.clock.second, _ = p.integer(2, 2)
		pt.clock.grain = Second
		return pt, at || lead < first || p.habits.military && !p.nearItsYears(n)
	}
	if !p.peek().newLine && p.accept(hoursWords) {
		cued := at || n < 1000 || p.follows(lead, "by|until|from|to|and|between") || p.startsSentence(lead) || p.habits.military && !p.follows(lead, flightHours)
		return pt, cued && !p.sees("of|total|flight|flying") || n < 1000
	}
	end := p.at
	_, zoned := p.namedZone()
	zoned = zoned && (at || lead < first || p.at > end+1 || !p.nearItsYears(n) || p.follows(p.at, "z|utc|gmt|zulu"))
	p.at = end
	return pt, zoned || !p.countsSomething() && p.isBareClock(first, lead, n)
}

// hedgesClock reports whether the cursor is at the "about" of "at about 2226 hours",
// which must not be read as a length of time.
func (p *parser) hedgesClock() bool {
	start := p.at
	defer func() { p.at = start }()
	if !p.accept(roughly) {
		return false
	}
	_, ok := p.militaryClock()
	return ok
}

// isBareClock weighs four digits that nothing after them marks as a clock. They
// are the token first, and any "about" before them starts at the token lead.
func (p *parser) isBareClock(first, lead, n int) bool {
	year, opens := p.nearItsYears(n), p.startsSentence(lead)
	switch {
	case p.follows(lead, "at|@"):
		// "Id. at 1118" and "646 F.2d at 1118" are pages.
		before := p.token(lead - 2)
		plain := !before.capital && len(before.text) > 2 && !amountVerbs.has(before.text) && before.text != "supra" || p.follows(lead, "@")
		return p.habits.military || n < 1000 || lead < first && p.endsPhrase() || p.token(lead-1).capital && !p.nameWord(p.at) ||
			p.sees("on|today|yesterday|tomorrow|that|this") || plain && !year && n%100 != 0 && p.endsPhrase()
	case n < 1000 && (p.follows(first, clockCues) && !p.follows(first, "for") || lead < first || p.token(first).newLine && p.sees("-|:|—") && (p.token(p.at+1).kind != digits || len(p.token(p.at+1).text) == 4)):
		return true
	case !p.habits.military || year && lead == first && (!p.token(first).newLine || !p.sees("-|:|—") && (!p.peek().capital || p.peek().newLine)):
		return false
	case p.token(first).glued && p.follows(first, "-"): // "1100-1600"
		return len(p.token(first-2).text) == 4 && p.token(first-2).kind == digits && p.token(first - 2).text[0] <= '2' && !p.sees("-")
	}
	afterDay := p.token(first-1).kind == digits && p.follows(first-1, "/") || p.follows(first, "st|nd|rd|th") || weekdays[p.token(first-1).text] > 0
	return lead < first || opens || afterDay || p.follows(first, clockCues+"|through|thru|(") && !p.follows(first, "for") || n < 1000 && !p.inCode(first)
}

// countsSomething reports whether the number just read is an amount or a house's.
func (p *parser) countsSomething() bool {
	next := p.peek()
	if p.sees("-") && next.glued && p.token(p.at+1).glued {
		next = p.token(p.at + 1) // "1500-ft"
	}
	return !next.newLine && (measures.has(next.text) || looksPlural(next.text) && !next.capital || p.sees("/|msl|agl") || p.addressFollows())
}
