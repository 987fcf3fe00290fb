package timex

import (
	"net/mail"
	"strings"
	"time"

	"thence/internal/calendar"
)

// A Stamp is a time of day at the start of a line, perhaps with its date.
type Stamp struct {
	Length          int // in bytes
	HasDay, HasYear bool
}

// LeadingStamp reads the timestamp, or the range of two, that opens a line.
func LeadingStamp(line string) (Stamp, bool) {
	const longest = 80
	line, _, _ = strings.Cut(line[:min(len(line), longest)], "\n")
	p := newParser(line)
	pt, ok := p.simplePoint()
	if end := p.at; ok && pt.day > 0 && pt.clock.grain == noUnit { // The clock may have a cell of its own.
		for p.peek().text == "|" {
			p.at++
		}
		if later, found := p.simplePoint(); found && later.slot() == Day {
			pt.clock = later.clock
		} else {
			p.at = end
		}
	}
	if !ok || pt.clock.grain == noUnit || pt.clock.bare || pt.shift != nil || pt.pointer != nil || pt.support == fragment && pt.day == 0 {
		return Stamp{}, false
	}
	end := p.at
	if p.accept("-|to") {
		if until, ok := p.simplePoint(); ok && until.clock.grain != noUnit && !until.clock.bare {
			end = p.at
		}
	}
	// "10:30 on Tuesday" and "noon" are how a sentence says it.
	written := strings.ToLower(p.source(0, end))
	isSpoken := strings.Contains(written, " on ") || strings.Contains(written, " in ") || !strings.ContainsAny(written, "0123456789")
	return Stamp{Length: p.token(end - 1).End, HasDay: pt.day > 0, HasYear: pt.era == Year}, !isSpoken
}

// ParseMailDate is ParseDate for the head of a message, in which RFC 5322 allows
// comments and, from old programs, a year of two digits.
func ParseMailDate(s string, order DateOrder) (string, error) {
	s = strings.Join(strings.Fields(s), " ")
	bare := withoutComments(s)
	if iso, err := ParseDate(bare, order); err == nil {
		return iso, nil
	}
	if clock, name, ok := strings.Cut(bare, "M "); ok && len(name) == 3 && !strings.ContainsAny(name, "0123456789") && CheckZone(name) != nil {
		return ParseDate(clock+"M", order) // Notes has its own names for zones.
	}
	if clock, day, ok := strings.Cut(bare, "M "); ok { // Eudora: 10:30 AM 5/3/01 -0700
		day, offset, _ := strings.Cut(day, " ")
		if iso, err := ParseDate(strings.TrimSpace(day+" "+clock+"M "+offset), order); err == nil {
			return iso, nil
		}
	}
	t, err := mail.ParseDate(bare)
	if err != nil {
		return ParseDate(s, order)
	}
	// Go would give a zone's name the offset that it has on this machine.
	if iso, err := ParseDate(t.Format("2 Jan 2006 15:04:05 ")+bare[strings.LastIndex(bare, " ")+1:], order); err == nil {
		return iso, nil
	}
	return t.Format(time.DateOnly), nil
}

func withoutComments(s string) string {
	depth := 0
	return strings.Join(strings.Fields(strings.Map(func(r rune) rune {
		switch {
		case r == '(':
			depth++
		case r == ')' && depth > 0:
			depth--
		case depth == 0:
			return r
		}
		return ' '
	}, s)), " ")
}

// glogStamp reads the "E0305 14:10:07.123456" with which Kubernetes and other users of glog open a line.
func (p *parser) glogStamp() (point, bool) {
	if !p.peek().capital || !p.peek().newLine || !p.accept("i|w|e|f") || !p.peek().glued {
		return point{}, false
	}
	n, isDay := p.integer(4, 4)
	pt, ok := p.digitalClock()
	pt.month, pt.day, pt.support = n/100, n%100, certain
	return pt, isDay && ok && pt.clock.grain == Second && calendar.ValidDay(2000, pt.month, pt.day) && calendar.ValidClock(pt.clock.hour, pt.clock.minute, pt.clock.second)
}
