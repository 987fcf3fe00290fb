package timex

import "strconv"

var numberWords = map[string]int{
	"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9, "ten": 10,
	"eleven": 11, "twelve": 12, "thirteen": 13, "fourteen": 14, "fifteen": 15, "sixteen": 16, "seventeen": 17, "eighteen": 18,
	"nineteen": 19, "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "seventy": 70, "eighty": 80, "ninety": 90,
}

var ordinalWords = map[string]int{
	"first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5, "sixth": 6, "seventh": 7, "eighth": 8, "ninth": 9, "tenth": 10,
	"eleventh": 11, "twelfth": 12, "thirteenth": 13, "fourteenth": 14, "fifteenth": 15, "sixteenth": 16, "seventeenth": 17,
	"eighteenth": 18, "nineteenth": 19, "twentieth": 20, "thirtieth": 30,
}

var multipliers = map[string]int{"dozen": 12, "hundred": 100, "thousand": 1000}

// smallNumber reads a number below 100 in words.
func (p *parser) smallNumber() (int, bool) {
	n, ok := lookup(p, numberWords)
	if n < 20 {
		return n, ok
	}
	end := p.at
	p.infix("-")
	if ones, ok := lookup(p, numberWords); ok && ones < 10 {
		return n + ones, true
	}
	p.at = end
	return n, true
}

// spelledNumber reads "forty-two", "a dozen" or "two hundred and fifty".
func (p *parser) spelledNumber() (int, bool) {
	n, ok := p.smallNumber()
	if !ok {
		n = 1
		p.accept("a")
	}
	times, multiplied := lookup(p, multipliers)
	if !multiplied {
		return n, ok
	}
	end := p.at
	p.accept("and")
	rest, ok := p.smallNumber()
	if !ok {
		p.at = end
	}
	return n*times + rest, true
}

// decimal reads "12", "1,200" or "2.5".
func (p *parser) decimal() (float64, bool) {
	if _, ok := p.integer(1, 6); !ok {
		return 0, false
	}
	text := p.token(p.at - 1).text
	if next := p.token(p.at + 1); next.kind == digits && len(next.text) == 3 && p.infix(",") {
		text += next.text
		p.at++
	}
	if next := p.token(p.at + 1); next.kind == digits && p.infix(".") {
		text += "." + next.text
		p.at++
	}
	n, err := strconv.ParseFloat(text, 64)
	return n, err == nil && n < maxAmount
}

// cardinal reads a number in digits or words, with any fraction after it.
func (p *parser) cardinal() (float64, bool) {
	n, ok := attempt(p, (*parser).decimal)
	if !ok {
		whole, spelled := attempt(p, (*parser).spelledNumber)
		if !spelled {
			return 0, false
		}
		n = float64(whole)
	}
	return n + p.fraction(), true
}

func (p *parser) fraction() float64 {
	switch {
	case p.accept("and a half|and one half|and one - half|and half|- and - a - half|1 / 2|- 1 / 2|½"):
		return 0.5
	case p.accept("and a quarter|1 / 4|¼"):
		return 0.25
	case p.accept("and three quarters|3 / 4|¾"):
		return 0.75
	}
	return 0
}

// ordinal reads "3rd", "third" or "twenty-third".
func (p *parser) ordinal() (int, bool) {
	if n, ok := p.integer(1, 2); ok {
		return n, (p.glue("st|nd|rd|th") || p.sees("d day") && p.glue("d")) && n > 0
	}
	tens := 0
	if p.sees("twenty|thirty") {
		tens, _ = lookup(p, numberWords)
		p.infix("-")
	}
	n, ok := lookup(p, ordinalWords)
	return tens + n, ok && (tens == 0 || n < 10)
}

// dayNumber reads what may be a day of a month. It lets a few numbers above
// 31 through, so that "32 May 2020" is reported as impossible.
func (p *parser) dayNumber() (int, bool) {
	if n, ok := attempt(p, (*parser).ordinal); ok {
		return n, n <= 39
	}
	n, ok := p.integer(1, 2)
	return n, ok && n >= 1 && n <= 39
}
