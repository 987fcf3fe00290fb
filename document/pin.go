package document

// A Pin is a correction that the result must obey. It has one of four forms,
// and its other fields are zero:
//
//	Pin{From: a, Type: Before, To: b}  // a relation between events or times
//	Pin{Event: a, Date: "2024-07"}     // the event starts within the date
//	Pin{Add: a}                        // these words are an event
//	Pin{Remove: a}                     // these words are no event, or no time
//
// A span names the event that it overlaps, or else the time. Where a relation
// or a date names neither, the words become an event.
type Pin struct {
	From, To Span
	Type     RelationType

	Event Span
	Date  string // a year, a month, a day or a moment, as in ISO 8601

	Add, Remove Span
}
