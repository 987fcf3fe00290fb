package ask

// These are added to the matcher's logits. They were chosen on the dev split.
const (
	// The matcher learned from happenings, and an event with no line is seldom one. People seldom ask about a minor one.
	unlinedLogit, minorLogit = -1.5, -0.4
	// It also learned from questions that avoid the text's words, and people do not.
	quotedLogit  = 0.3
	strangeLogit = 1.0 // for none, if the phrase has a name that the text lacks
	// People ask when of what they do not know to have happened, but they compare
	// and count from what they do.
	doubtedLogit, presumedLogit, endLogit = 0.5, -3.5, -1.0
	// Nothing is presumed if what fits best is of a contrary kind, or about someone else.
	contraryLogit = 0.0
	foreignLogit  = -1.5 // and little if the text has no word of the phrase
)

// opposed is the least by which the matcher must oppose two kinds of happening.
const opposed = 0.6

// The odds that people ask so, against asking otherwise, chosen likewise.
const (
	undatedOdds   = 0.25 // when of what has no date
	uncountedOdds = 0.5  // how long, from or to what has none
	backwardOdds  = 0.1  // how long from the later to the earlier
	sameDateOdds  = 0.5  // how long between two that have one date
	vagueOdds     = 0.15 // how long from or to a vague date, where there is an exact one
	tiedOdds      = 0.5  // which came first, of two that the chronology does not part
)
