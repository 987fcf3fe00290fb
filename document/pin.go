package document

import (
	"cmp"
	"fmt"
)

// A Pin is a correction that the result must obey. It has one of these forms,
// and its other fields are zero:
//
//	Pin{Event: a, Date: "2024-07"}        // any of the parts of a line, from Date to Group
//	Pin{Summary: "Ann rang", Date: "2024"} // a line that no text has, with any such parts
//	Pin{Time: a, Value: "2024-07-04"}     // what a time expression means
//	Pin{From: a, Type: Before, To: b}     // a relation between events or times
//	Pin{Add: a}                           // these words are an event
//	Pin{Remove: a}                        // these words are no event, or no time
//
// A span names the event that it overlaps, or else the time. Where Event, From
// or To names neither, the words become an event. The other pins of what is
// removed have no effect.
type Pin struct {
	From, To Span
	Type     RelationType

	Event Span
	// Date is the year, month, day or moment within which the event starts. What
	// "20 August" or "Thursday" leaves open comes from the date that it had.
	Date         string
	Summary      string
	Status       Status
	Worth        Worth
	AttributedTo *string // empty if the line is no one's claim
	// Group is any name. The events of one group have one line, even across
	// documents, and those of two groups never share one.
	Group string

	Time  Span
	Value string // spelled as Date is, or a duration such as "3 weeks"

	Add, Remove Span

	// Number is what errors call the pin. If it is zero, they count its place in the list.
	Number int
}

// Places returns the words that the pin names.
func (p Pin) Places() (places []Span) {
	for _, place := range []Span{p.From, p.To, p.Event, p.Time, p.Add, p.Remove} {
		if place != (Span{}) {
			places = append(places, place)
		}
	}
	return places
}

// Pinned says what pins have set of an event.
type Pinned struct {
	Date                                 string // as a TIMEX3 value
	Summary, Status, Worth, AttributedTo bool
	Group                                string
	// Added says that no text has the event. Its span is empty, at the end of the text.
	Added bool
}

// A PinError says why a pin cannot be obeyed, or why some cannot all be.
type PinError struct {
	Pins    []int // their numbers, rising
	Message string
}

func (e *PinError) Error() string { return e.Message }

// Refuse returns the error of a pin that has the given index in its list.
func (p Pin) Refuse(index int, cause error) error {
	number := cmp.Or(p.Number, index+1)
	return &PinError{[]int{number}, fmt.Sprintf("pin %d: %v", number, cause)}
}
