package document

// A Time is a time expression: a TimeML TIMEX3.
type Time struct {
	ID string // "t1", "t2", ...
	Span
	Text string
	Type TimeType
	// Value is spelled as in TempEval-3: "2024-09-11", "2024-W37", "195",
	// "P10Y". An X stands for a digit that the text leaves open.
	Value string
}

// A TimeType is the type attribute of a TIMEX3.
type TimeType string

// The TIMEX3 types.
const (
	Date      TimeType = "DATE"
	TimeOfDay TimeType = "TIME"
	Duration  TimeType = "DURATION"
	Set       TimeType = "SET"
)
