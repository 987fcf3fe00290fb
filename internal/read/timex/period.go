package timex

import (
	"strconv"
	"strings"
	"time"
)

// A Unit is a size of time. Larger units compare greater.
type Unit int

// The units. A Period's finest unit is always one of the exported ones.
const (
	noUnit Unit = iota
	Second
	Minute
	Hour
	dayPart // morning, afternoon, evening, night
	Day
	weekend
	Week
	Month
	quarter
	season
	half
	Year
	decade
	century
	millennium
)

// A Period is a length of calendar time.
type Period struct {
	Months, Days int
	Clock        time.Duration
	// Finest is the smallest unit that was spelled out, and so the precision.
	Finest Unit
}

// AddTo returns t moved by the period: later if sign is 1, earlier if it is -1.
// A month after 31 January is the last day of February.
func (p Period) AddTo(t time.Time, sign int) time.Time {
	return addMonths(t, sign*p.Months).AddDate(0, 0, sign*p.Days).Add(time.Duration(sign) * p.Clock)
}

func addMonths(t time.Time, n int) time.Time {
	moved := t.AddDate(0, n, 0)
	if moved.Day() != t.Day() {
		return moved.AddDate(0, 0, -moved.Day())
	}
	return moved
}

var (
	dateDesignators  = map[string]Unit{"ML": millennium, "CE": century, "DE": decade, "Y": Year, "Q": quarter, "M": Month, "W": Week, "D": Day}
	clockDesignators = map[string]Unit{"H": Hour, "M": Minute, "S": Second}
)

// ParseDuration reads a TIMEX3 duration such as P3D, PT5M or P1Y6M.
// It reports false for any other value, and for an unknown amount such as PXY.
func ParseDuration(value string) (Period, bool) {
	rest, ok := strings.CutPrefix(value, "P")
	if !ok {
		return Period{}, false
	}
	date, clock, _ := strings.Cut(rest, "T")
	var p Period
	if !p.read(date, dateDesignators) || !p.read(clock, clockDesignators) || p.Finest == noUnit {
		return Period{}, false
	}
	return p, true
}

func (p *Period) read(s string, designators map[string]Unit) bool {
	for s != "" {
		letters := strings.TrimLeft(s, "0123456789.")
		rest := strings.TrimLeft(letters, "CDEHLMQSWY")
		n, err := strconv.ParseFloat(s[:len(s)-len(letters)], 64)
		u, known := designators[letters[:len(letters)-len(rest)]]
		if err != nil || !known || !p.add(n, u) {
			return false
		}
		s = rest
	}
	return true
}

// maxAmount keeps the arithmetic on periods from overflowing.
const maxAmount = 2e6

var monthsIn = map[Unit]int{Month: 1, quarter: 3, season: 3, half: 6, Year: 12, decade: 120, century: 1200, millennium: 12000}

// add lengthens p by n units, and reports false if n is absurdly large.
// A fraction of a unit makes the precision finer.
func (p *Period) add(n float64, u Unit) bool {
	if n > maxAmount {
		return false
	}
	whole := int(n)
	switch {
	case u >= Month:
		p.Months += whole * monthsIn[u]
	case u >= weekend:
		p.Days += whole * 7
	case u >= dayPart:
		p.Days += whole
	default:
		p.Clock += time.Duration(whole) * clockLength[u]
	}
	if finest := plainUnit(u); p.Finest == noUnit || finest < p.Finest {
		p.Finest = finest
	}
	if part, ok := subdivisions[u]; ok && n-float64(whole) > 1e-6 {
		return p.add((n-float64(whole))*part.count+1e-9, part.unit)
	}
	return true
}

var clockLength = map[Unit]time.Duration{Hour: time.Hour, Minute: time.Minute, Second: time.Second}

var subdivisions = map[Unit]struct {
	count float64
	unit  Unit
}{
	millennium: {1000, Year}, century: {100, Year}, decade: {10, Year}, Year: {12, Month}, quarter: {3, Month},
	Month: {30, Day}, Week: {7, Day}, Day: {24, Hour}, Hour: {60, Minute}, Minute: {60, Second},
}

// plainUnit returns the unit of ISO 8601 in which u is counted.
func plainUnit(u Unit) Unit {
	switch {
	case u > Year:
		return Year
	case u > Month && u < Year:
		return Month
	case u == weekend:
		return Week
	case u == dayPart:
		return Day
	}
	return u
}
