package timex

// habits are how a text writes its numbers, which settles the doubtful ones.
type habits struct {
	military              bool  // it has a clock time such as 0830
	slashDates            bool  // it has a date such as 10/18 or 10/18/01
	american, bangladeshi bool  // it names a zone or a place of that country
	decades               []int // in which it names a year, from 0 for the years 0 to 9
}

// survey learns the text's habits from the numbers that can mean only one thing.
func (p *parser) survey() {
	var seen habits
	decades := map[int]bool{}
	for i, t := range p.tokens {
		if t.capital {
			seen.american = seen.american || list("est|edt|cdt|mst|mdt|pst|pdt|central|houston|chicago|dallas|texas").has(t.text)
			seen.bangladeshi = seen.bangladeshi || t.text == "bangladesh" || t.text == "dhaka"
		}
		if t.kind != digits || !p.startsClean(i) {
			continue
		}
		p.at = i
		if _, ok := p.militaryClock(); ok && p.endsClean() {
			seen.military = true
		} else if n := atoi(t.text); len(t.text) == 4 && plausibleYear(n) && p.isSurelyYear(i) && !decades[n/10] {
			decades[n/10], seen.decades = true, append(seen.decades, n/10)
		}
		p.at = i
		if pt, ok := p.numericDate(); ok && pt.support == certain && pt.day > 0 && p.token(i+1).text == "/" {
			seen.slashDates = true
		}
	}
	p.habits = seen
}

func (p *parser) isSurelyYear(i int) bool {
	return p.follows(i, "in") || months[p.token(i-1).text] > 0 || p.follows(i, ",") && months[p.token(i-3).text] > 0
}

// nearItsYears reports whether n lies among the years that the text speaks of, or may.
func (p *parser) nearItsYears(n int) bool {
	for _, decade := range p.habits.decades {
		if max(decade-n/10, n/10-decade) <= 3 {
			return true
		}
	}
	return n >= 1990 && n <= 2050
}
