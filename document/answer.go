package document

// An Answer is what a text says to one question.
type Answer struct {
	Question string
	Kind     AnswerKind
	// Text is the answer as one line for a person. It says what is only likely.
	Text string
	// Events are the events asked for, in the order of the timeline. For a kind
	// other than AnswerEvents, they are the events that the answer is about.
	Events []Finding
	// Omitted counts the events, past the nearest 500, that Events leaves out.
	Omitted int
}

// An AnswerKind says what sort of answer a question got.
type AnswerKind string

// The kinds of answer.
const (
	AnswerEvents AnswerKind = "events" // one or more events
	AnswerDate   AnswerKind = "date"   // a date, or a length of time
	AnswerYes    AnswerKind = "yes"
	AnswerNo     AnswerKind = "no"
	// AnswerUnknown means that the text does not say, or that the question is
	// not one about its events and their times.
	AnswerUnknown AnswerKind = "unknown"
)

// A Finding is an event in an answer.
type Finding struct {
	ID string // as in the document's Events; empty for words that are no event there
	Span
	Text     string
	Sentence Span // that holds it
	// Confidence is from 0 to 1. It is at most GuessConfidence if only a guess
	// puts the event in the answer.
	Confidence float64
}

// GuessConfidence is the highest confidence of a Finding that is a guess, such
// as an order in the timeline that no chain of relations and dates bears out.
const GuessConfidence = 0.6
