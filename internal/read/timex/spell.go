package timex

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"time"
)

var (
	dayPartNames  = map[string]string{"MO": "morning", "MI": "midday", "AF": "afternoon", "EV": "evening", "NI": "night", "DT": "daytime"}
	yearPartNames = map[string]string{"SP": "spring", "SU": "summer", "FA": "autumn", "WI": "winter"}
	refNames      = map[string]string{pastRef: "the past", "PRESENT_REF": "the present", futureRef: "the future"}
	unitsByCode   = map[string]string{"Y": "year", "M": "month", "W": "week", "D": "day", "TH": "hour", "TM": "minute", "TS": "second", "Q": "quarter", "DE": "decade", "CE": "century"}
	durationTerm  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`([\d.]+|X+)([A-SU-WYZ]+)`) })
)

// Spell says a TIMEX3 value without its codes: "2020-01-26 morning", "3 days".
func Spell(value string) string {
	if name, ok := refNames[value]; ok {
		return name
	}
	date, clock, hasClock := strings.Cut(value, "T")
	if strings.HasPrefix(value, "P") {
		return spellDuration(date, clock)
	}
	if !hasClock || strings.HasPrefix(clock, "X") {
		return cmp.Or(spellDate(date), "no known date")
	}
	if utc, ok := strings.CutSuffix(clock, "Z"); ok {
		clock = utc + " UTC"
	}
	return strings.TrimSpace(spellDate(date) + " " + cmp.Or(dayPartNames[clock], clock))
}

// spellDate is empty if nothing is known.
func spellDate(date string) string {
	for strings.HasSuffix(date, "XX") && strings.Contains(date, "-") {
		date = date[:strings.LastIndex(date, "-")]
	}
	year, rest, _ := strings.Cut(date, "-")
	interval, known := Bounds(date)
	switch {
	case year == "XXXX":
		return spellYearless(rest)
	case strings.HasPrefix(year, "FY"):
		return strings.TrimSpace("fiscal " + year[2:] + " " + rest)
	case strings.HasPrefix(year, "BC"):
		return strings.TrimLeft(year[2:], "0") + strings.Repeat("0", max(0, 6-len(year))) + " BC"
	case !known:
		return date
	case yearPartNames[rest] != "":
		return yearPartNames[rest] + " " + year
	case strings.HasSuffix(rest, "-WE"):
		return "weekend of " + interval.Start.Format(time.DateOnly)
	case strings.HasPrefix(rest, "W") && len(rest) == 3:
		return "week of " + interval.Start.Format(time.DateOnly)
	case strings.HasPrefix(rest, "W"):
		return interval.Start.Format(time.DateOnly)
	case strings.HasPrefix(rest, "Q"), strings.HasPrefix(rest, "H"):
		return year + " " + rest
	case len(strings.TrimRight(year, "X")) < 4:
		return interval.Start.Format("2006") + "s"
	}
	return date
}

func spellYearless(rest string) string {
	for layout, spelling := range map[string]string{"01-02": "2 January", "01": "January"} {
		if t, err := time.Parse(layout, rest); err == nil {
			return t.Format(spelling)
		}
	}
	if day, ok := strings.CutPrefix(rest, "WXX-"); ok {
		return when(day == "WE", "a weekend", time.Weekday(atoi(day)%7).String())
	}
	if day, ok := strings.CutPrefix(rest, "XX-"); ok {
		return "day " + day + " of a month"
	}
	return cmp.Or(yearPartNames[rest], rest)
}

func spellDuration(date, clock string) string {
	var terms []string
	for i, part := range []string{date, clock} {
		for _, term := range durationTerm().FindAllStringSubmatch(part, -1) {
			count, unit := when(term[1][0] == 'X', "some", term[1]), cmp.Or(unitsByCode[when(i == 0, "", "T")+term[2]], "period")
			if count != "1" {
				unit = strings.Replace(unit+"s", "rys", "ries", 1)
			}
			terms = append(terms, fmt.Sprint(count, " ", unit))
		}
	}
	return cmp.Or(strings.Join(terms, " "), "some time")
}
