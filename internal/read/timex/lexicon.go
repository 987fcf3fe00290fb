package timex

import "strings"

var months = map[string]int{
	"january": 1, "february": 2, "march": 3, "april": 4, "may": 5, "june": 6, "july": 7, "august": 8,
	"september": 9, "october": 10, "november": 11, "december": 12,
	"jan": 1, "feb": 2, "mar": 3, "apr": 4, "jun": 6, "jul": 7, "aug": 8, "sep": 9, "sept": 9, "oct": 10, "nov": 11, "dec": 12,
}

var weekdays = map[string]int{
	"monday": 1, "tuesday": 2, "wednesday": 3, "thursday": 4, "friday": 5, "saturday": 6, "sunday": 7,
	"mon": 1, "tue": 2, "tues": 2, "wed": 3, "weds": 3, "thu": 4, "thur": 4, "thurs": 4, "fri": 5, "sat": 6, "sun": 7,
}

var seasons = map[string]string{
	"spring": "SP", "springtime": "SP", "summer": "SU", "summertime": "SU", "autumn": "FA", "fall": "FA", "winter": "WI", "wintertime": "WI",
}

var dayParts = map[string]string{
	"morning": "MO", "dawn": "MO", "daybreak": "MO", "sunrise": "MO", "lunchtime": "MI", "afternoon": "AF",
	"evening": "EV", "dusk": "EV", "sunset": "EV", "nightfall": "EV", "night": "NI", "nighttime": "NI", "daytime": "DT",
}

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

const (
	currencies  list = "$|£|€|¥|₹|#|§"
	possessives list = "his|her|their|my|your|our|its|whose"

	functionWords list = "the|a|an|and|or|but|of|in|on|at|to|by|for|from|with|without|as|when|while|after|before|until|till|through|" +
		"since|during|that|which|who|where|because|so|if|though|although|than|then|he|she|it|they|we|i|you|his|her|its|their|our|my|" +
		"this|these|there|is|are|was|were|has|have|had|will|would|could|should|can|did|does|do|not|also|only|alone|onwards|onward|" +
		"between|under|over|into|near|against|about|around|following|however|both|all|some|no|last|next|early|late|mid"

	// timeCues are words after which a word that may be a time usually is one.
	timeCues list = "in|since|until|till|til|during|throughout|through|thru|before|after|between|by|from|around|circa"

	// labels introduce a number that names something.
	labels list = "no|nos|number|num|nr|ref|reference|code|pin|room|suite|flat|apartment|apt|unit|box|flight|route|highway|bus|" +
		"port|page|pages|pp|line|row|section|article|rule|clause|chapter|verse|paragraph|resolution|version|v|ver|build|release|firmware|" +
		"model|serial|part|item|lot|batch|invoice|order|ticket|case|issue|bug|form|error|status|extension|ext|tel|phone|fax|call|dial|" +
		"account|badge|iso|rfc|pid|windows|office|usd|eur|gbp|rs|score|scored|exhibit|gate|platform|table|figure|locker|plot|bed|" +
		"sku|bib|zip|postcode|docket|claim|receipt|reg|id|cell|seat|stand|bay|channel|train|job|task|pr|commit|revision|rev"

	// measures follow a number that is a quantity.
	measures list = "%|percent|per|kg|g|mg|mcg|lb|lbs|oz|t|ton|tonne|km|m|cm|mm|ft|feet|mi|mile|metre|meter|ml|l|cc|iu|kcal|cal|" +
		"kw|mw|kwh|w|v|hz|khz|mhz|ghz|rpm|psi|mph|kph|kb|mb|gb|tb|ms|px|sq|square|cubic|hundred|thousand|million|billion|" +
		"usd|eur|gbp|yen|euro|dollar|people|men|women|children|staff|police|personnel|aircraft|cattle|sheep|more|other|fewer|strong"

	streets list = "street|st|avenue|ave|road|rd|lane|ln|drive|boulevard|blvd|way|place|terrace|crescent|parkway|highway|broadway"

	irregularPast list = "was|were|had|did|said|told|began|came|went|took|made|gave|got|left|met|ran|rose|fell|won|lost|sold|bought|paid|" +
		"held|sent|saw|found|broke|struck|spoke|wrote|became|built|fled|flew|drove|shot|sank|led|brought|caught|fought|kept|knew|" +
		"threw|withdrew|stood|spent|woke|felt|grew|drew|blew|ate|slept|stole|swore|chose|heard|underwent|born|seen|taken|given|sat"
)

// looksPast guesses, from its spelling alone, whether word is a past form.
func looksPast(word string) bool {
	return len(word) > 3 && strings.HasSuffix(word, "ed") && !strings.HasSuffix(word, "eed") || irregularPast.has(word)
}

// looksPlural guesses, from its spelling alone, whether word is a plural noun.
func looksPlural(word string) bool {
	return len(word) > 3 && strings.HasSuffix(word, "s") && !list("ss|us|is").has(word[len(word)-2:]) && !functionWords.has(word)
}
