package timex

import (
	"strconv"
	"strings"
)

// rareDate reads a day in a spelling that is a date only with both its month and
// its year: "twenty five January 1986", "October, 1st 2004", a scanned "March l7, 2019".
func (p *parser) rareDate() (point, bool) {
	first := p.at
	pt := point{order: spelledDayFirst}
	var hasDay, hasMonth bool
	if pt.month, hasMonth = attempt(p, (*parser).monthName); hasMonth {
		p.accept(",")
		pt.order = spelledMonthFirst
		pt.day, hasDay = p.rareDay()
	} else if pt.day, hasDay = p.rareDay(); hasDay {
		// "in one January 1986 letter"
		hasDay = p.token(first).text != "one" && p.token(first).text != "first" || p.follows(first, "on|dated")
		pt.month, hasMonth = p.monthName()
	}
	if !hasDay || !hasMonth || pt.day > 31 {
		return point{}, false
	}
	end := p.at
	p.accept(",")
	year, ok := p.integer(4, 4)
	ok = ok && plausibleYear(year) && p.endsPhrase()
	p.at = end
	return pt, ok
}

func (p *parser) rareDay() (int, bool) {
	return longest(p, (*parser).ordinal, (*parser).smallNumber, (*parser).scannedDay)
}

var lookalikes = strings.NewReplacer("l", "1", "I", "1", "O", "0")

// scannedDay reads two figures, of which OCR has made one a letter.
func (p *parser) scannedDay() (int, bool) {
	if !p.peek().alphanumeric() || !p.token(p.at+1).alphanumeric() || !p.token(p.at+1).glued {
		return 0, false
	}
	written := p.source(p.at, p.at+2)
	p.at += 2
	day, err := strconv.Atoi(lookalikes.Replace(written))
	return day, err == nil && len(written) == 2 && day > 0
}

// dottedMonth reads the "11.1996" of "in 11.1996".
func (p *parser) dottedMonth() (point, bool) {
	first := p.at
	month, ok := p.integer(2, 2)
	if !ok || month < 1 || month > 12 || !p.infix(".") {
		return point{}, false
	}
	year, ok := p.integer(4, 4)
	cued := p.follows(first, "in|since|until|till|during") || p.follows(first, "from|between") && p.sees(rangeWords+"|and") && len(p.token(p.at+3).text) == 4 ||
		p.follows(first, rangeWords+"|and") && p.follows(first-2, ".") && p.follows(first-4, "from|between")
	return point{year: year, era: Year, month: month}, ok && cued && year >= 1900 && year < 2060 && p.endsPhrase()
}
