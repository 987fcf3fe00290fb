package lexicon

// Months numbers them from January, 1.
var Months = map[string]int{
	"january": 1, "february": 2, "march": 3, "april": 4, "may": 5, "june": 6, "july": 7, "august": 8,
	"september": 9, "october": 10, "november": 11, "december": 12,
	"jan": 1, "feb": 2, "mar": 3, "apr": 4, "jun": 6, "jul": 7, "aug": 8, "sep": 9, "sept": 9, "oct": 10, "nov": 11, "dec": 12,
}

// Weekdays numbers them from Monday, 1.
var Weekdays = map[string]int{
	"monday": 1, "tuesday": 2, "wednesday": 3, "thursday": 4, "friday": 5, "saturday": 6, "sunday": 7,
	"mon": 1, "tue": 2, "tues": 2, "wed": 3, "weds": 3, "thu": 4, "thur": 4, "thurs": 4, "fri": 5, "sat": 6, "sun": 7,
}

// Seasons gives their codes in TIMEX3.
var Seasons = map[string]string{
	"spring": "SP", "springtime": "SP", "summer": "SU", "summertime": "SU", "autumn": "FA", "fall": "FA", "winter": "WI", "wintertime": "WI",
}

// DayParts gives their codes in TIMEX3.
var DayParts = map[string]string{
	"morning": "MO", "dawn": "MO", "daybreak": "MO", "sunrise": "MO", "lunchtime": "MI", "afternoon": "AF",
	"evening": "EV", "dusk": "EV", "sunset": "EV", "nightfall": "EV", "night": "NI", "nighttime": "NI", "daytime": "DT",
}

// The words around times.
const (
	// BeforeTimes are the prepositions that may govern a time.
	BeforeTimes List = `on in at during over throughout circa of from since for to starting beginning effective until till through by
		before after following between than as with versus vs vs. against like unlike into toward towards`
	// TimeModifiers may stand between a preposition and its time.
	TimeModifiers List = `the early late mid mid- about around approximately approx. roughly exactly precisely nearly almost least ~
		very`
	// PartsOfTimes lie within a time: "the end of May".
	PartsOfTimes List = `start beginning middle end close half part course rest morning afternoon evening night hours day days week
		weeks weekend month months spring summer autumn fall winter`
	Later   List = `then later subsequently afterwards afterward thereafter eventually finally`
	Earlier List = `earlier previously beforehand`
	// InZoneNames occur in the name of a time zone: "Eastern", "Hong Kong time".
	InZoneNames List = `eastern central mountain pacific local time`
	// NumberedPeriods are numbered in a diary or a report: "Day 3".
	NumberedPeriods List = `day week month year`
	// NeedingTimes are words that hardly end an entry, and that a time often follows.
	NeedingTimes List = `at of from until till since between and to the`
	// TimeCues are words after which a word that may be a time usually is one.
	TimeCues List = `in since until till til during throughout through thru before after between by from around circa`
)
