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
	// Interval is what Value names. It is zero for a duration, a set and a value with open digits.
	Interval Interval
}

// SetValue sets Value and Interval.
func (t *Time) SetValue(value string) {
	t.Value, t.Interval = value, Interval{}
	if interval, known := ParseInterval(value); known {
		t.Interval = interval
	}
}

// Bounds returns t's Interval, and whether it has one.
func (t Time) Bounds() (Interval, bool) { return t.Interval, !t.Interval.IsZero() }

// A TimeType is the type attribute of a TIMEX3.
type TimeType string

// The TIMEX3 types.
const (
	Date      TimeType = "DATE"
	TimeOfDay TimeType = "TIME"
	Duration  TimeType = "DURATION"
	Set       TimeType = "SET"
)
