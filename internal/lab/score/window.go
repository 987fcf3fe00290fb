package score

import (
	"regexp"
	"strings"

	"thence/internal/lab/labels"
)

// A window is inclusive bounds that compare as strings, by the clock's reading.
type window struct{ first, last string }

var afterClock = regexp.MustCompile(`(:\d\d)(\.\d+)?(Z|[+-]\d\d:?\d\d)?$`)

func newWindow(earliest, latest string) window {
	filled := func(value, rest string) string {
		value = afterClock.ReplaceAllString(value, "$1")
		return value + rest[min(len(value), len(rest)):]
	}
	return window{filled(earliest, "0001-01-01T00:00:00"), filled(latest, "9999-12-31T23:59:59")}
}

func (w window) within(outer window) bool { return outer.first <= w.first && w.last <= outer.last }

func (w window) apart(other window) bool { return w.last < other.first || other.last < w.first }

// A truth is when a happening is labelled to start.
type truth struct {
	window
	label string
	exact bool // it is one year, month, day or minute
}

const unbounded = ".."

// truthOf passes over a date whose year is unknown, which no bounds can meet.
func truthOf(h labels.Happening) truth {
	onCalendar := func(date string) string {
		if strings.Contains(date, "X") {
			return ""
		}
		return date
	}
	if on := onCalendar(h.On); on != "" {
		return truth{newWindow(on, on), on, true}
	}
	from, to := onCalendar(h.From), onCalendar(h.To)
	return truth{newWindow(from, to), from + unbounded + to, false}
}
