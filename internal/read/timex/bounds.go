// Package timex finds time expressions in English text and gives them TIMEX3
// values. It also reads the dates that people type.
package timex

import (
	"strconv"

	"thence/document"
)

// An Interval is the stretch of time that a value names.
type Interval = document.Interval

// Bounds is document.ParseInterval.
func Bounds(value string) (Interval, bool) { return document.ParseInterval(value) }

// atoi reads digits that have been checked already. No digits are zero.
func atoi(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}
