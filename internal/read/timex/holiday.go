package timex

import (
	"time"

	"thence/internal/calendar"
)

// lastOne counts from the end: the last day or the last Monday of a month.
const lastOne = -1

// A holiday is a day with a name.
type holiday struct {
	names list
	date  func(year int) time.Time
	fixed bool // it has the same date every year
}

func fixedHoliday(names list, month, day int) holiday {
	return holiday{names, func(year int) time.Time { return calendar.Civil(year, month, day) }, true}
}

func weekdayHoliday(names list, month, weekday, nth int) holiday {
	return holiday{names, func(year int) time.Time { return nthWeekday(year, month, weekday, nth) }, false}
}

func easterHoliday(names list, days int) holiday {
	return holiday{names, func(year int) time.Time { return easter(year).AddDate(0, 0, days) }, false}
}

// holidays leaves out names whose day depends on the country, such as
// Independence Day, except those that are mostly American.
var holidays = []holiday{
	fixedHoliday("new year ' s eve|new years eve|hogmanay", 12, 31),
	fixedHoliday("new year ' s day|new years day", 1, 1),
	fixedHoliday("valentine ' s day|valentines day", 2, 14),
	fixedHoliday("st . patrick ' s day|st patrick ' s day|saint patrick ' s day", 3, 17),
	fixedHoliday("anzac day", 4, 25),
	fixedHoliday("may day", 5, 1),
	fixedHoliday("juneteenth", 6, 19),
	fixedHoliday("canada day", 7, 1),
	fixedHoliday("bastille day", 7, 14),
	fixedHoliday("halloween", 10, 31),
	fixedHoliday("veterans day|armistice day|remembrance day", 11, 11),
	fixedHoliday("christmas eve", 12, 24),
	fixedHoliday("christmas day|christmas|xmas", 12, 25),
	fixedHoliday("boxing day", 12, 26),
	weekdayHoliday("memorial day", 5, 1, lastOne),
	weekdayHoliday("labor day", 9, 1, 1),
	weekdayHoliday("columbus day", 10, 1, 2),
	weekdayHoliday("thanksgiving day|thanksgiving", 11, 4, 4),
	easterHoliday("ash wednesday", -46),
	easterHoliday("palm sunday", -7),
	easterHoliday("good friday", -2),
	easterHoliday("easter monday", 1),
	easterHoliday("easter sunday|easter day|easter", 0),
}

func (p *parser) holiday() (point, bool) {
	if !p.peek().capital {
		return point{}, false
	}
	first := p.at
	for i := range holidays {
		if !p.accept(holidays[i].names) {
			continue
		}
		pt := point{holiday: &holidays[i]}
		if p.at == first+1 && (!p.endsPhrase() || p.inName(first)) { // "Christmas Island", "a Halloween mask"
			pt.support = fragment
		}
		return pt, true
	}
	return point{}, false
}

// nthWeekday returns the nth, or the last, such weekday of a month.
func nthWeekday(year, month, weekday, nth int) time.Time {
	if nth == lastOne {
		return nthWeekday(year, month+1, weekday, 1).AddDate(0, 0, -7)
	}
	first := calendar.Civil(year, month, 1)
	return first.AddDate(0, 0, (weekday-calendar.Weekday(first)+7)%7+7*(nth-1))
}

// easter returns Western Easter Sunday, by the anonymous Gregorian algorithm.
func easter(year int) time.Time {
	golden, hundreds, rest := year%19, year/100, year%100
	moon := (19*golden + hundreds - hundreds/4 - (hundreds-(hundreds+8)/25+1)/3 + 15) % 30
	toSunday := (32 + 2*(hundreds%4) + 2*(rest/4) - moon - rest%4) % 7
	late := (golden + 11*moon + 22*toSunday) / 451
	return calendar.Civil(year, 3, 22+moon+toSunday-7*late)
}
