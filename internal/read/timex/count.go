package timex

import (
	"math"
	"strconv"

	"thence/document"
)

// A CountKind is a way of counting time from an event.
type CountKind int

// The kinds of count.
const (
	Numbered CountKind = iota // "day 3", "POD 1", "the fifth day of"
	Away                      // "two weeks before", "3 days post-"
	Step                      // "the next day", "two days later": from where the story stands
	Ago                       // "two years ago"
	History                   // "a 4-day history of"
	Age                       // "at age 12"
	Elapsed                   // "at the 6-month follow-up", "at 28 weeks", "after 15 days": from a start that may go unsaid
	Lasting                   // "for three days", "over the past month", "of 2 days' duration"
)

// The origins that a phrase can name by itself, as "POD 1" does.
const (
	Admission = "admission"
	Surgery   = "surgery"
	Birth     = "birth"
	Onset     = "illness"
	FollowUp  = "follow-up"
	Gestation = "gestation"
)

// A Count is a phrase that counts time from an event. It is no TIMEX3, and needs no calendar.
type Count struct {
	document.Span
	Kind CountKind
	Distance
	// Origin is one of those above, or empty. If Open, the words that follow name it.
	Origin string
	Open   bool
	// FromOne says that the origin's own day is day 1, as in "day 3 of", and not day 0.
	FromOne bool
	// UpToNow says of a Lasting count that it ends where the story stands.
	UpToNow bool
}

// A Distance is from Least to Most units, which is the number as written.
type Distance struct {
	Least, Most float64
	Unit        Unit
	Back, Rough bool
}

var unitNames = map[Unit]string{Second: "second", Minute: "minute", Hour: "hour", Day: "day", Week: "week", Month: "month", Year: "year"}

// Number spells the amount: "2", "3 to 4".
func (d Distance) Number() string {
	spell := func(n float64) string { return strconv.FormatFloat(math.Round(n*100)/100, 'f', -1, 64) }
	if d.Least == d.Most {
		return spell(d.Most)
	}
	return spell(d.Least) + " to " + spell(d.Most)
}

// String spells the length: "about 2 weeks".
func (d Distance) String() string {
	s := d.Number() + " " + unitNames[d.Unit]
	if d.Rough {
		s = "about " + s
	}
	if d.Most != 1 {
		s += "s"
	}
	return s
}

// Periods returns the earliest and the latest that the distance may mean, which are negative if it goes back.
func (d Distance) Periods() (earliest, latest Period) {
	const roughly = 0.2
	least, most := d.Least, d.Most
	if d.Rough {
		least, most = least*(1-roughly), most*(1+roughly)
	}
	if d.Back {
		return periodOf(most, d.Unit).Negated(), periodOf(least, d.Unit).Negated()
	}
	return periodOf(least, d.Unit), periodOf(most, d.Unit)
}

// periodOf keeps to whole days where the unit is no finer.
func periodOf(n float64, u Unit) (p Period) {
	if p.add(n, u); u >= Day {
		p.Days, p.Clock, p.Finest = p.Days+int(math.Round(p.Clock.Hours()/24)), 0, u
	}
	return p
}

// Negated returns the period that undoes p.
func (p Period) Negated() Period { return Period{-p.Months, -p.Days, -p.Clock, p.Finest} }

// FindCounts returns the counts within a part of a text, in order.
func FindCounts(text string, within document.Span) (counts []Count) {
	p := newParser(text[within.Start:within.End])
	for p.at < len(p.tokens) {
		first := p.at
		c, ok := longest(p, (*parser).numberedDay, (*parser).countedLength, (*parser).openingStep, (*parser).elapsed, (*parser).lasting, (*parser).nearDay, (*parser).age)
		if !ok || !p.startsClean(first) {
			p.at = max(p.at, first+1)
			continue
		}
		c.Span = document.Span{Start: within.Start + p.token(first).Start, End: within.Start + p.token(p.at-1).End}
		counts = append(counts, c)
	}
	return counts
}

const postoperative list = "postoperatively|post - operatively|post operatively|postoperative|post - operative|post operative|postop|post - op|post op"

// dayOrigin reads the word of "hospital day" that says what it counts from.
func (p *parser) dayOrigin() string {
	switch {
	case p.accept("hospital|hospitalization|hospitalisation|admission"):
		return Admission
	case p.accept(postoperative):
		return Surgery
	case p.accept("illness"):
		return Onset
	}
	return ""
}

// numberedDay reads "hospital day 3", "POD #1" and "the fifth day of".
func (p *parser) numberedDay() (Count, bool) {
	first := p.at
	c := Count{Kind: Numbered, Distance: Distance{Unit: Day}}
	p.accept("the")
	n, ok := attempt(p, (*parser).ordinal)
	if ok {
		c.Origin = p.dayOrigin()
		ok = p.accept("day") && !p.glue("-|'")
	} else {
		switch isShort := p.peek().capital; {
		case isShort && p.accept("pod"):
			c.Origin = Surgery
		case isShort && p.follows(first, "on|by") && p.accept("hd"):
			c.Origin = Admission
		case isShort && p.follows(first, "on|by") && p.token(p.at+1).glued && p.accept("d"): // "on D3"
		default:
			if c.Origin = p.dayOrigin(); !p.accept("day") {
				return c, false
			}
		}
		n, ok = p.dayCount()
		// In "the next day 2 men left" the number counts something else.
		ok = ok && (c.Origin != "" || p.startsSentence(first) || p.follows(first, "on|by|at|from|since|until|till|of|(|and|to|around|-|*|#"))
	}
	c.Least, c.Most, c.FromOne = float64(n), float64(n), c.Origin != Surgery && n > 0
	switch {
	case c.Origin != "":
	case p.accept("of"):
		c.Open = true
	case p.accept(postoperative):
		c.Origin, c.FromOne = Surgery, false
	case p.accept("after|following|post -|post"):
		c.Open, c.FromOne = true, false
	}
	return c, ok
}

func (p *parser) dayCount() (int, bool) {
	p.accept("( pod )")
	p.accept("#|no .|number")
	p.infix("-")
	p.accept("+")
	n, ok := p.integer(1, 3)
	if !ok {
		n, ok = p.smallNumber()
	}
	_, isUnit := pluralUnits[p.peek().text]
	isRange := p.sees("-|/|to|and|through") && p.token(p.at+1).kind == digits
	return n, ok && p.endsClean() && !isUnit && !isRange && !measures.has(p.peek().text)
}

// distance reads "about two weeks" or "3-4 days".
func (p *parser) distance() (d Distance, ok bool) {
	d.Rough = p.accept("about|around|approximately|approx .|approx|roughly|nearly|almost|some|~")
	least, isRange := attempt(p, func(p *parser) (float64, bool) {
		n, ok := p.cardinal()
		return n, ok && p.accept("-|to|or") && (p.peek().kind == digits || numberWords[p.peek().text] > 0)
	})
	t, ok := longest(p, (*parser).term, (*parser).fractionOfUnit)
	l := length{terms: []term{t}}
	if ok && t.amount > 0 && p.smallerTerm(&l) {
		last := l.terms[1]
		t, ok = term{t.amount*subdivisions[t.unit].count + last.amount, last.unit}, subdivisions[t.unit].unit == last.unit
	}
	if d.Least, d.Most, d.Unit = t.amount, t.amount, t.unit; isRange {
		d.Least = least
	}
	const longestCount = 10000
	return d, ok && unitNames[t.unit] != "" && 0 < d.Least && d.Least <= d.Most && d.Most < longestCount
}

// countedLength reads a distance with the word that says which way it goes.
func (p *parser) countedLength() (Count, bool) {
	if p.sees("a|an") && (p.token(p.at+1).kind == digits || numberWords[p.token(p.at+1).text] > 0) {
		p.at++
	}
	d, ok := p.distance()
	c := Count{Kind: Away, Distance: d}
	switch {
	case !ok:
	case p.accept("history of|' history of|' s history of"):
		c.Kind, c.Back = History, true
	case p.accept("of age|old|of life"):
		c.Kind, c.Origin = Age, Birth
	case p.accept(postoperative):
		c.Origin = Surgery
	case p.accept("ago"):
		c.Kind, c.Back = Ago, true
	case p.accept("later|afterwards|afterward|thereafter|after that|after this ,"):
		c.Kind, ok = Step, !p.sees("than")
	case p.accept("prior to|before|preceding|pre -"):
		c.Open, c.Back = true, true
	case p.accept("earlier|previously|prior|beforehand"):
		c.Kind, c.Back, ok = Step, true, !p.sees("than")
	case p.accept("after|following|post -|post"):
		c.Open = true
	default:
		ok = false
	}
	return p.closed(c), ok
}

// openingStep reads the "After 15 days," that opens a sentence.
func (p *parser) openingStep() (Count, bool) {
	if p.at > 0 || !p.accept("after") {
		return Count{}, false
	}
	d, ok := p.distance()
	return Count{Kind: Step, Distance: d}, ok && p.sees(",|he|she|i|the")
}

// closed makes a step of "two days before," which names nothing.
func (p *parser) closed(c Count) Count {
	if c.Open && !p.peek().alphanumeric() {
		c.Kind, c.Open = Step, false
	}
	return c
}

// nearDay reads "the next day", "the same day" and "the day before".
func (p *parser) nearDay() (Count, bool) {
	c := Count{Kind: Step, Distance: Distance{Least: 1, Most: 1, Unit: Day}}
	switch {
	case p.accept("the next|the following|next") && p.accept("day|morning|afternoon|evening"):
	case p.follows(p.at, "next|following"):
		return c, false
	case p.accept("the previous day|the previous evening|the preceding day"):
		c.Back = true
	case p.accept("the same day|that same day"):
		c.Least, c.Most = 0, 0
		return c, !p.sees("as|that|of")
	case p.accept("the day after|the day following|the morning after"):
		c.Kind, c.Open = Away, true
	case p.accept("the day before|the day prior to|the evening before|the night before"):
		c.Kind, c.Open, c.Back = Away, true, true
	case p.accept("the day of"):
		c.Kind, c.Open, c.Least, c.Most = Away, true, 0, 0
	default:
		return c, false
	}
	return p.closed(c), !p.sees("yesterday|tomorrow|'")
}

// age reads "age 12", "the age of 7 months", "aged 80" and "when she was 12 years old".
func (p *parser) age() (Count, bool) {
	c := Count{Kind: Age, Origin: Birth}
	isClause := p.accept("when he was|when she was|when i was")
	if !isClause && !p.accept("the age of|age of|age|aged") {
		return c, false
	}
	var ok bool
	if c.Distance, ok = attempt(p, (*parser).distance); ok {
		return c, p.accept("old|- old|of age") || !isClause
	}
	n, ok := p.cardinal()
	c.Distance = Distance{Least: n, Most: n, Unit: Year}
	const oldest = 125
	isRange := p.sees("-|to|and|or") && (p.token(p.at+1).kind == digits || p.match(p.at+1, "over|older|above|under") > p.at+1)
	return c, ok && n < oldest && p.endsClean() && !isRange && (!isClause || p.endsPhrase())
}
