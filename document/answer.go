package document

// An Answer is what a text says to one question.
type Answer struct {
	Question string
	Kind     AnswerKind
	// Text is the answer as one line for a person. It says what is only likely.
	Text string
	// Confidence is the chance that the answer is right or, in a list, that its
	// first event belongs there. For AnswerUnknown it is the chance that the text
	// lacks what was asked about, or zero if that is not the reason.
	Confidence float64
	// Events are the events asked for: those with a line first, and the nearest
	// to what the question names first among those. For a kind other than
	// AnswerEvents, they are the events that the answer is about.
	Events []Finding
	// Lines are the chronology's own lines for the Events, in its order.
	Lines []Line
	// Omitted counts the events, past the nearest 500, that Events leaves out.
	Omitted int
}

// MergedAnswers are what the merged chronology of some documents says. A
// Finding's Index, and a Source's, count among those Documents.
type MergedAnswers struct {
	Documents []*Document
	Answers   []Answer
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
	ID    string // as in the document's Events; empty for words that are no event there
	Index int    // of the document, among those that were merged
	Span
	Text     string
	Sentence Span // that holds it
	// Confidence is from 0 to 1. It is at most GuessConfidence if only a guess
	// puts the event in a list.
	Confidence float64
}

// GuessConfidence is the highest confidence of a Finding that is a guess, such
// as an order in the timeline that no chain of relations and dates bears out.
const GuessConfidence = 0.6
