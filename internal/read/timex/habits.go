package timex

import "slices"

// habits are how a text writes its numbers, which settles the doubtful ones.
type habits struct {
	military              bool  // it has clock times such as 0830, and few years
	slashDates            bool  // it has a date such as 10/18 or 10-18-01
	decimals              bool  // it has an amount such as 4.87 or $4.35
	sport                 bool  // it tells of a game, in which a quarter is no part of a year
	american, bangladeshi bool  // it names a zone or a place of that country
	years                 []int // that it surely names
	codes                 []int // of four digits, that it labels as no years: "company code 1596"
}

// survey learns the text's habits from the numbers that can mean only one thing.
func (p *parser) survey() {
	var seen habits
	var openers []int // numbers that may be clocks, and open sentences
	var games []string
	clocks, years := 0, 0
	for i, t := range p.tokens {
		if t.kind == letters && list("touchdown|touchdowns|quarterback|halftime|yards|rebounds|kickoff|offense|game").has(t.text) && !slices.Contains(games, t.text) {
			games = append(games, t.text)
		}
		if t.capital {
			seen.american = seen.american || list("est|edt|cdt|mst|mdt|pst|pdt|central|houston|chicago|dallas|texas").has(t.text)
			seen.bangladeshi = seen.bangladeshi || t.text == "bangladesh" || t.text == "dhaka"
		}
		if t.kind != digits || !p.startsClean(i) {
			continue
		}
		if cents := p.token(i + 2); p.token(i+1).text == "." && cents.glued && cents.kind == digits && len(cents.text) == 2 {
			seen.decimals = seen.decimals || atoi(cents.text) >= 60 && p.token(i+3).text != "." || p.follows(i, currencies)
		}
		p.at = i
		if _, ok := p.militaryClock(); ok && p.endsClean() {
			clocks++
		} else if n := atoi(t.text); len(t.text) == 4 && plausibleYear(n) && p.isSurelyYear(i) {
			years++
			if !slices.Contains(seen.years, n) {
				seen.years = append(seen.years, n)
			}
		}
		if n := atoi(t.text); len(t.text) == 4 && n < 1900 && p.labelled(i) && !slices.Contains(seen.codes, n) {
			seen.codes = append(seen.codes, n)
		}
		if n := atoi(t.text); len(t.text) == 4 && n < 1500 && n%100 < 60 && p.startsSentence(i) && p.token(i+1).capital && !slices.Contains(openers, n) && (t.newLine || len(p.token(i-2).text) > 1) {
			openers = append(openers, n)
		}
		p.at = i
		if pt, ok := p.numericDate(); ok && pt.support == certain && pt.day > 0 && (p.token(i+1).text == "/" || p.token(i+1).text == "-" && pt.centuryless) {
			seen.slashDates = true
		}
	}
	seen.military = clocks > 0 && clocks*3 >= years
	seen.sport = len(games) > 2
	p.habits = seen
	// A nurse's notes: "1018 Dose given. 1031 Headache. 1033 Dizzy."
	if len(openers) >= 3 && slices.IsSorted(openers) && !slices.ContainsFunc(openers, p.nearItsYears) {
		p.habits.military = true
	}
}

func (p *parser) isSurelyYear(i int) bool {
	return p.follows(i, "in") || months[p.token(i-1).text] > 0 || p.follows(i, ",") && months[p.token(i-3).text] > 0
}

// isFarFromItsYears reports whether n lies centuries before each of several years that the text speaks of.
func (p *parser) isFarFromItsYears(n int) bool {
	return len(p.habits.years) > 2 && n < slices.Min(p.habits.years)-500
}

// nearItsYears reports whether n lies among the years that the text speaks of, or may.
func (p *parser) nearItsYears(n int) bool {
	return n >= 1990 && n <= 2050 || slices.ContainsFunc(p.habits.years, func(year int) bool { return max(year-n, n-year) <= 35 })
}
