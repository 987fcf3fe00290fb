package timex

import (
	"strings"

	"thence/internal/english/lexicon"
)

var months, weekdays, seasons, dayParts = lexicon.Months, lexicon.Weekdays, lexicon.Seasons, lexicon.DayParts

var units = map[string]Unit{
	"second": Second, "minute": Minute, "hour": Hour, "day": Day, "weekend": weekend, "week": Week, "month": Month,
	"quarter": quarter, "year": Year, "decade": decade, "century": century, "millennium": millennium,
}

var pluralUnits = map[string]Unit{
	"seconds": Second, "minutes": Minute, "hours": Hour, "days": Day, "nights": Day, "weeks": Week, "months": Month,
	"quarters": quarter, "years": Year, "decades": decade, "centuries": century, "millennia": millennium,
}

// shortUnits count only after digits.
var shortUnits = map[string]Unit{
	"s": Second, "sec": Second, "secs": Second, "m": Minute, "min": Minute, "mins": Minute, "h": Hour, "hr": Hour, "hrs": Hour,
	"d": Day, "wk": Week, "wks": Week, "mo": Month, "mos": Month, "mth": Month, "mths": Month, "yr": Year, "yrs": Year,
}

var (
	currencies    = listOf(lexicon.NumberSigns)
	possessives   = listOf(lexicon.Possessives)
	functionWords = listOf(lexicon.FunctionWords)
	timeCues      = listOf(lexicon.TimeCues)
	labels        = listOf(lexicon.NumberLabels)
	measures      = listOf(lexicon.Measures)
	streets       = listOf(lexicon.Streets)
	irregularPast = listOf(lexicon.IrregularPasts)
)

func listOf(words lexicon.List) list { return list(strings.Join(words.Words(), "|")) }

// looksPast guesses, from its spelling alone, whether word is a past form.
func looksPast(word string) bool {
	return len(word) > 3 && strings.HasSuffix(word, "ed") && !strings.HasSuffix(word, "eed") || irregularPast.has(word)
}

// looksPlural guesses, from its spelling alone, whether word is a plural noun.
func looksPlural(word string) bool {
	return len(word) > 3 && strings.HasSuffix(word, "s") && !list("ss|us|is").has(word[len(word)-2:]) && !functionWords.has(word)
}
