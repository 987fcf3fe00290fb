package timex

import (
	"fmt"
	"time"

	"thence/document"
	"thence/internal/calendar"
)

// A moment is a resolved date or time, with a record of what is not known.
type moment struct {
	t     time.Time // within the moment; digits that are not known hold placeholders
	grain Unit      // the finest unit of the calendar that is spelled
	// known is the finest unit whose digits are known, if that is coarser than
	// grain: Month for 1943-07-XX.
	known    Unit
	yearless bool // XXXX-07-04

	dayPart   string
	clock     clock
	openClock bool // there is a time of day, but it is not known
}

// nothing is the known unit of a moment with no known digit.
const nothing = millennium + 1

// unknownMoment lies in a leap year, so that 29 February can be yearless.
var unknownMoment = moment{t: calendar.Civil(2000, 7, 1), grain: Day, known: nothing}

// precision returns the finest unit of the calendar that m pins down.
func (m moment) precision() Unit { return max(m.grain, m.known) }

// dated reports whether m has a year and is known at least as finely as u.
func (m moment) dated(u Unit) bool { return !m.yearless && m.precision() <= u }

func (m moment) timed() bool { return m.dayPart != "" || m.clock.grain != noUnit || m.openClock }

func (m moment) kind() document.TimeType {
	return when(m.timed(), document.TimeOfDay, document.Date)
}

// date returns m without its time of day.
func (m moment) date() moment {
	return moment{t: calendar.Civil(m.t.Year(), int(m.t.Month()), m.t.Day()), grain: m.grain, known: m.known, yearless: m.yearless}
}

// reading returns the time since midnight on m's clock.
func (c clock) reading() time.Duration {
	return time.Duration(c.hour*3600+c.minute*60+c.second) * time.Second
}

// bounds returns the days that m covers, as if all its digits were known.
func (m moment) bounds() (start, end time.Time) {
	year, month := m.t.Year(), int(m.t.Month())
	switch u := min(m.precision(), millennium); u {
	case Week, weekend:
		start = m.t.AddDate(0, 0, when(u == Week, 1, 6)-calendar.Weekday(m.t))
		return start, start.AddDate(0, 0, when(u == Week, 7, 2))
	case season:
		start = calendar.Civil(year, month/3*3, 1)
	case Month, quarter, half, Year:
		start = calendar.Civil(year, month-(month-1)%monthsIn[u], 1)
	case decade, century, millennium:
		years := monthsIn[u] / 12
		start = calendar.Civil(year-(year%years+years)%years, 1, 1)
	default:
		return m.t, m.t.AddDate(0, 0, 1)
	}
	return start, start.AddDate(0, monthsIn[min(m.precision(), millennium)], 0)
}

// contains reports whether other starts within m.
func (m moment) contains(other moment) bool {
	start, end := m.bounds()
	return m.known != nothing && m.yearless == other.yearless && !other.t.Before(start) && other.t.Before(end)
}

// String spells m as a TIMEX3 value.
func (m moment) String() string {
	switch {
	case m.clock.grain != noUnit:
		at := m
		at.t = m.t.Add(m.clock.reading())
		zone := m.clock.zone.on(at)
		if m.clock.hour == 24 && zone != "" && m.dated(Day) { // few readers of instants take 24:00
			return at.calendar() + "T00:00" + zone
		}
		return m.calendar() + "T" + m.clock.String() + zone
	case m.dayPart != "":
		return m.calendar() + "T" + m.dayPart
	case m.openClock:
		return m.calendar() + "TXX:XX"
	}
	return m.calendar()
}

func (m moment) calendar() string {
	year, month := m.t.Year(), int(m.t.Month())
	switch m.grain {
	case millennium, century, decade:
		digits := m.yearDigits(year, m.grain)
		return digits[:len(digits)-int(m.grain-Year)]
	case Year:
		return m.yearDigits(year, Year)
	case half:
		return m.yearDigits(year, Year) + "-H" + m.digits("%d", (month+5)/6, half)
	case quarter:
		return m.yearDigits(year, Year) + "-Q" + m.digits("%d", (month+2)/3, quarter)
	case season:
		name := []string{"WI", "SP", "SU", "FA"}[month/3%4]
		return m.yearDigits(year+month/12, Year) + "-" + when(m.known > season, "XX", name)
	case Month:
		return m.yearDigits(year, Year) + "-" + m.digits("%02d", month, Month)
	case Week, weekend:
		suffix := when(m.grain == weekend, "-WE", "")
		if !m.dated(Week) {
			return m.yearDigits(year, Year) + "-WXX" + suffix
		}
		year, week := m.t.ISOWeek()
		return fmt.Sprintf("%s-W%02d%s", m.yearDigits(year, Year), week, suffix)
	}
	return m.yearDigits(year, Year) + "-" + m.digits("%02d", month, Month) + "-" + m.digits("%02d", m.t.Day(), Day)
}

// yearDigits spells a year that must be known to the unit u.
func (m moment) yearDigits(year int, u Unit) string {
	switch {
	case m.yearless || m.known > u || year > 9999 || year < -9998:
		return "XXXX"
	case year <= 0:
		return fmt.Sprintf("BC%04d", 1-year)
	}
	return fmt.Sprintf("%04d", year)
}

func (m moment) digits(format string, n int, u Unit) string {
	s := fmt.Sprintf(format, n)
	if m.known > u {
		return "XX"[:len(s)]
	}
	return s
}

// within places the stated fields of pt in a frame: "6 May" in 2019. It reports
// false, and leaves the day open, if there is no such day.
func (pt point) within(frame moment) (moment, bool) {
	slot := pt.slot()
	if slot == noUnit {
		return frame, true
	}
	m := frame.date()
	m.known = when(frame.precision() > slot, frame.precision(), noUnit)
	if slot == Year && !frame.dated(Year) {
		m = moment{t: unknownMoment.t, yearless: true}
	}
	m.grain = when(slot == Day, Day, pt.grain())
	possible := pt.place(&m)
	m.dayPart, m.clock = pt.dayPart, pt.clock.during(pt.dayPart)
	// One in the morning on Friday night is on Saturday.
	if pt.dayPart == "NI" && pt.clock.grain != noUnit && m.clock.hour < 5 && pt.grain() == Day {
		m.t = m.t.AddDate(0, 0, 1)
	}
	return m, possible
}

// place sets the day of m, whose year, month or week is the frame.
func (pt point) place(m *moment) (possible bool) {
	year, month := m.t.Year(), when(pt.month > 0, pt.month, int(m.t.Month()))
	movable := false // the day depends on the year
	switch {
	case pt.holiday != nil:
		m.t, movable = pt.holiday.date(year), !pt.holiday.fixed
	case pt.part != "":
		m.t = calendar.Civil(year, calendar.YearParts[pt.part][0]+1, 15)
	case pt.week > 0:
		m.t, movable = calendar.WeekStart(year, pt.week).AddDate(0, 0, 3), true
	case pt.nth != 0: // a week belongs to the month of its Thursday
		m.t, movable = nthWeekday(year, month, when(pt.weekday > 0, pt.weekday, 4), pt.nth), true
	case pt.day == lastOne:
		m.t, movable = calendar.Civil(year, month+1, 0), month == 2
	case month > 12:
		m.known = Year
		return false
	case pt.day > 0 && !calendar.ValidDay(year, month, pt.day):
		m.t, m.known = calendar.Civil(year, month, 28), max(m.known, Month)
		return false
	case pt.day > 0:
		m.t = calendar.Civil(year, month, pt.day)
	case pt.month > 0:
		m.t = calendar.Civil(year, month, 15)
	case pt.weekday > 0:
		m.t, movable = m.t.AddDate(0, 0, pt.weekday-calendar.Weekday(m.t)), true
	}
	if movable && m.yearless {
		m.known = when(pt.month > 0, Month, nothing)
	}
	return true
}

// apply moves from ref. The result is never more precise than ref allows.
func (s shift) apply(ref moment) moment {
	if s.unit <= Hour {
		return s.applyToClock(ref)
	}
	m := ref.date()
	m.grain, m.known = s.unit, noUnit
	if s.unit == Week && s.exact && ref.precision() == Day {
		m.grain = Day
	}
	m.t = s.period.AddTo(m.t, s.sign)
	switch {
	case s.vague:
		m.known = nothing
	case ref.precision() > s.unit && (ref.precision() != Week || s.unit != weekend):
		// Days after some time in May are still in May, more or less; weeks are not.
		m.known = when(ref.precision() >= Month && ref.contains(m) && s.period.Months == 0 || s.sign == 0, ref.precision(), nothing)
	case ref.yearless && s.unit <= Week && s.period.AddTo(ref.t.AddDate(1, 0, 0), s.sign).Day() != m.t.Day():
		m.known = Month // it depends on whether the year is a leap year
	}
	return m
}

func (s shift) applyToClock(ref moment) moment {
	m := ref.date()
	if ref.clock.grain == noUnit || s.vague {
		m.grain, m.known, m.openClock = Day, ref.precision(), true
		if s.period.Days > 0 || s.period.Clock >= 24*time.Hour {
			m.t, m.openClock = s.period.AddTo(m.t.Add(12*time.Hour), s.sign), false
			return m.date()
		}
		return m
	}
	m.t = s.period.AddTo(m.t.Add(ref.clock.reading()), s.sign)
	c := clock{grain: min(ref.clock.grain, s.unit), zone: ref.clock.zone, meridiem: ref.clock.meridiem}
	c.hour, c.minute, c.second = m.t.Clock()
	if ref.clock.grain > s.unit { // seconds after 14:05 say nothing about the second
		c.grain = ref.clock.grain
	}
	m = m.date()
	m.clock = c
	return m
}
