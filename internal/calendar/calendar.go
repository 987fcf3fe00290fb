// Package calendar has the days, weeks and seasons that TIMEX3 values name.
package calendar

import "time"

// PartHours gives the hours that each part of a day may cover.
var PartHours = map[string][2]int{"MO": {0, 12}, "MI": {11, 14}, "AF": {12, 18}, "EV": {17, 24}, "NI": {18, 24}, "DT": {6, 18}}

// YearParts gives the first month and the length of each named part of a year.
// A winter belongs to the year of its January.
var YearParts = map[string][2]int{
	"Q1": {1, 3}, "Q2": {4, 3}, "Q3": {7, 3}, "Q4": {10, 3}, "H1": {1, 6}, "H2": {7, 6},
	"WI": {0, 3}, "SP": {3, 3}, "SU": {6, 3}, "FA": {9, 3},
}

// Civil returns the start of a day, with no zone.
func Civil(year, month, day int) time.Time {
	return time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
}

// ValidDay reports whether the calendar has the day.
func ValidDay(year, month, day int) bool {
	return month >= 1 && month <= 12 && day >= 1 && Civil(year, month, day).Day() == day
}

// ValidClock allows 24:00, the end of a day, and leap seconds.
func ValidClock(hour, minute, second int) bool {
	return hour < 24 && minute < 60 && second <= 60 || hour == 24 && minute+second == 0
}

// Weekday numbers the days from Monday, 1, to Sunday, 7.
func Weekday(t time.Time) int {
	return (int(t.Weekday())+6)%7 + 1
}

// WeekStart returns the Monday of an ISO week.
func WeekStart(year, week int) time.Time {
	fourth := Civil(year, 1, 4)
	return fourth.AddDate(0, 0, 7*(week-1)+1-Weekday(fourth))
}
