package timex

import (
	"slices"
	"strings"

	"thence/document"
	"thence/internal/calendar"
	"thence/internal/english/segment"
)

const (
	// A dateline is sought in this many bytes and lines from the top.
	datelineBytes = 2000
	datelineLines = 12
	outliveBytes  = 50_000

	dateLabels list = "date of report|date of letter|date written|report date|publication date|date|dated|sent|published on|published|" +
		"posted on|posted|written on|written|issued on|issued|filed"
)

// Dateline returns the date of writing that the top of a text states: on a
// "Date:" or "Published" line, in a news dateline ("LONDON, 5 May 2020
// (Reuters) -"), or alone on a line that is no heading, nor the first of several
// dated entries. A date that reads two ways needs an order. One that the text
// outlives is the date of its subject.
func Dateline(text string, order DateOrder) (iso string, ok bool) {
	if iso, ok = dateAtTop(text, order); !ok || outlives(text, iso, order) {
		return "", false
	}
	return iso, true
}

// outlives reports whether a text tells of a day after iso as past, or dates an
// entry by one.
func outlives(text, iso string, order DateOrder) bool {
	text = text[:min(len(text), outliveBytes)]
	p := newParser(text)
	found := p.scan(func(document.Span) bool { return false })
	p.settleOrder(found, order, writtenMoment(iso))
	r := &resolver{parser: p, sentences: segment.Split(text)}
	hasFrontMatter, tomorrow := strings.HasPrefix(text, "---"), writtenMoment(iso).t.AddDate(0, 0, 1) // It may be so in another zone.
	return slices.ContainsFunc(found, func(e expression) bool {
		if e.point == nil || e.point.era != Year || e.point.centuryless || e.point.day <= 0 || !calendar.Civil(e.point.year, e.point.month, e.point.day).After(tomorrow) {
			return false
		}
		t := r.tenseOf(e)
		isTold := t == past && p.follows(e.first, "on") && r.opensClause(e) && !r.saysWill(e)
		isEntry := p.opensLine(e.first) && e.point.clock.grain != noUnit || p.follows(e.first, "on") && p.token(e.end).text == ":"
		return isTold || hasFrontMatter && isEntry && t != future
	})
}

func dateAtTop(text string, order DateOrder) (iso string, ok bool) {
	p := newParser(text[:min(len(text), datelineBytes)])
	labelled := func(p *parser) (string, bool) { return p.labelledDate(order) }
	news := func(p *parser) (string, bool) { return p.newsDateline(order) }
	lines := 0
	for i := 0; i < len(p.tokens) && lines < datelineLines; i++ {
		if t := p.token(i); !t.newLine || t.kind == barrier {
			continue
		}
		lines++
		p.at = i
		if iso, ok := longest(p, labelled, news); ok {
			return iso, true
		}
		if iso, ok := p.loneDate(order); ok {
			if p.token(i).text == "#" || countLoneDates(text) > 1 {
				break
			}
			return iso, true
		}
		if p.isProse(i) {
			break
		}
	}
	return "", false
}

// fullDate reads a date that needs no context.
func (p *parser) fullDate(order DateOrder) (string, bool) {
	pt, ok := p.simplePoint()
	if !ok || pt.era != Year || pt.centuryless || pt.day <= 0 || pt.ambiguous() && order == DetectOrder {
		return "", false
	}
	return pt.inOrder(order).iso()
}

// iso spells a point that states its year, month and day.
func (pt point) iso() (string, bool) {
	if pt.clock.grain == noUnit {
		pt.dayPart = ""
	}
	m, ok := pt.within(moment{t: calendar.Civil(pt.year, 1, 1), grain: Year})
	return m.String(), ok && pt.year > 0
}

func (p *parser) endsLine() bool {
	p.skip("*|_|.")
	return p.at >= len(p.tokens) || p.peek().newLine
}

func (p *parser) labelledDate(order DateOrder) (string, bool) {
	p.skip("*|_|#")
	if !p.accept(dateLabels) {
		return "", false
	}
	p.skip(":|*|_")
	iso, ok := p.fullDate(order)
	return iso, ok && (p.endsLine() || p.sees("(|by|·") || p.peek().text == "|")
}

// newsDateline reads a place, a date, perhaps an agency, and a dash.
func (p *parser) newsDateline(order DateOrder) (string, bool) {
	first := p.at
	for p.at < first+10 && (p.nameWord(p.at) || p.sees(",|.|(|)|/")) && (p.at == first || !p.peek().newLine) {
		p.at++
	}
	if p.at == first || !p.follows(p.at, ",|(|)") {
		return "", false
	}
	bracketed := p.follows(p.at, "(")
	shouted := p.source(first, first+1) == strings.ToUpper(p.source(first, first+1))
	iso, ok := p.fullDate(order)
	if !ok || !p.accept(")") && bracketed { // "ANN WOLD (3 May 1911 - 2 June 1998)" is a life.
		return "", false
	}
	agency := p.accept("(|/")
	for end := p.at + 4; agency && p.at < end && !p.accept(")|/"); {
		p.at++
	}
	return iso, (shouted || agency) && p.sees("-|—|:|_") || shouted && p.endsLine()
}

func (p *parser) loneDate(order DateOrder) (string, bool) {
	start := p.at
	defer func() { p.at = start }()
	p.skip("*|_|#")
	iso, ok := p.fullDate(order)
	return iso, ok && p.endsLine()
}

// countLoneDates counts the lines that start with a date, as a diary's entries do.
func countLoneDates(text string) int {
	n := 0
	for line := range strings.Lines(text) {
		p := newParser(line[:min(len(line), 80)])
		p.skip("*|_|#")
		if pt, ok := p.simplePoint(); ok && pt.day > 0 && pt.month > 0 && (p.endsLine() || p.sees(":|-|—")) {
			n++
		}
	}
	return n
}

// isProse reports whether the line at token i is running text, which ends the top matter.
func (p *parser) isProse(i int) bool {
	end := i + 1
	for end < len(p.tokens) && !p.token(end).newLine {
		end++
	}
	return end-i > 5 && p.follows(end, ".") && p.token(i+1).text != ":"
}
