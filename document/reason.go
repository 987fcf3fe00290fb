package document

// A Reason is one sentence on why an event is where it is.
type Reason struct {
	Basis Basis
	Text  string
	// Confidence is from 0 to 1. It is zero where nothing speaks for a guess.
	Confidence float64
	// Mentions are the ids of the other events and the times that Text names.
	Mentions []string
	Span     // the words that it rests on; zero for a pin
}

// The bases that only a reason has.
const (
	ByWording Basis = "wording" // words such as "after" or "a week before"
	ByTense   Basis = "tense"   // the event's status, against the date of writing
	ByGuess   Basis = "guess"   // nothing firm
)
